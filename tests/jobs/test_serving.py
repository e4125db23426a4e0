"""The real server and workers, stopped and killed."""

import re
import signal
import socket
import subprocess
import sys
import time

import psutil
import pytest
import requests
from playwright.sync_api import expect

from compressweb.jobs.models import Queue
from compressweb.jobs.supervisor import USUAL_PROCESSES
from engine.sampling import sample
from tests.support.server import COMPRESSWEB, PATIENCE_SECONDS, import_in_browser, query, wait_until
from tests.support.texts import articles


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_stopping_the_server_stops_everything(start_server, stop):
    server = start_server()
    wait_until(lambda: len(server.descendants()) >= 6)  # two workers and their pools
    processes = server.descendants()
    server.stop(stop)
    wait_until(lambda: all(map(is_gone, processes)))
    assert server.process.returncode == (0 if stop == signal.SIGINT else -stop)
    assert server.home.stat().st_mode & 0o077 == 0


def test_jobs_still_run_after_idle_processes_and_then_whole_workers_are_killed(
    start_server, monkeypatch, tmp_path
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "select.py").write_text("raise SystemExit('Not the library of that name')")
    monkeypatch.setattr("tests.support.server.COMPRESSWEB", [sys.executable, "-Pm", "compressweb"])
    server = start_server()
    browser = requests.Session()
    browser.get(server.link)
    wait_until(lambda: len(server.descendants()) >= 6)
    workers = psutil.Process(server.process.pid).children()
    for victims in (set(server.descendants()) - set(workers), workers):
        stress_a_file(server, browser)
        for process in victims:
            process.kill()
    stress_a_file(server, browser)


@pytest.mark.parametrize(("large", "retired"), [(1, 1), (10**7, 0)])
def test_only_a_process_that_grew_large_retires_when_idle(
    start_server, monkeypatch, large, retired
):
    script = f"""from compressweb.jobs import retiring as r; from compressweb.cli import main
r.IDLE_SECONDS, r.LARGE_KILOBYTES = 1, {large}; main()"""
    monkeypatch.setattr("tests.support.server.COMPRESSWEB", [sys.executable, "-c", script])
    server = start_server()
    browser = requests.Session()
    browser.get(server.link)
    wait_until(lambda: len(server.descendants()) >= 4 + USUAL_PROCESSES[Queue.LONG])
    processes = server.descendants()
    preview_a_file(server, browser)
    wait_until(lambda: sum(map(is_gone, processes)) >= retired)
    time.sleep(0 if retired else 1.5)
    assert sum(map(is_gone, processes)) == retired
    preview_a_file(server, browser)
    assert query(server.environment, "SELECT DISTINCT attempt FROM jobs_job") == [(1,)]


def preview_a_file(server, browser):
    """A short job."""
    post_file(f"{server.address}/", browser)
    wait_until(lambda: not query(server.environment, "SELECT 1 FROM jobs_job WHERE state<>'done'"))


def post_file(url, browser):
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)', browser.get(url).text)[1]
    return browser.post(url, {"csrfmiddlewaretoken": token}, files={"upload": ("a.txt", "miza")})


def stress_a_file(server, browser):
    made = post_file(f"{server.address}/stress/files/", browser)
    wait_until(lambda: "míza" in browser.get(made.url).text)


def test_a_busy_port_gets_one_clear_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        command = [*COMPRESSWEB, "--port", str(port)]
        result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_SECONDS)
    assert result.returncode == 1
    assert result.stderr.startswith(f"compressweb: Port {port} is in use.")
    assert result.stderr.count("\n") == 1


def test_a_job_killed_midway_finishes_once_after_a_restart(start_server, open_page):
    rows = articles(1100, length=60)
    server = start_server(COMPRESSWEB_LEASE_SECONDS="3")
    page = open_page(server.link)
    import_in_browser(page, rows)
    page.get_by_label("How many more").fill("275")
    page.get_by_role("button", name="Pick more").click(no_wait_after=True)
    begun = "SELECT 1 FROM explore_samplepick WHERE rank > 25"
    wait_until(lambda: query(server.environment, begun), every=0.02)
    for process in [*server.descendants(), server.process]:
        process.kill()
    job = "SELECT state, attempt FROM jobs_job ORDER BY created DESC LIMIT 1"
    assert query(server.environment, job) == [("running", 1)]

    server = start_server()
    page = open_page(server.link)
    page.get_by_role("link", name="news").click()
    expect(page.locator(".ranked > li:visible")).to_have_count(300)
    assert query(server.environment, job) == [("done", 2)]
    undisturbed = sample([row["text"] for row in rows], 300)
    picks = query(server.environment, "SELECT number FROM explore_samplepick ORDER BY rank")
    assert picks == [(pick.index,) for pick in undisturbed]

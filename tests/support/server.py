"""Fixtures for the whole product: `compressweb serve` with its workers, and Chromium."""

import os
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import psutil
import psycopg
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.programs import CHROMIUM
from tests.support.services import database_for
from tests.support.texts import as_csv

PATIENCE_SECONDS = 60
COMPRESSWEB = [sys.executable, "-m", "compressweb"]


def environment_for(home):
    """A data folder, and a database of its own if the suite is running on PostgreSQL."""
    variables = {"COMPRESSWEB_HOME": str(home), "DJANGO_SETTINGS_MODULE": "compressweb.settings"}
    if url := os.environ.get("TEST_DATABASE_URL"):
        variables["DATABASE_URL"] = database_for(url, home)
    return os.environ | variables


def query(environment, sql):
    """Rows from an installation's database, whichever kind it is."""
    if url := environment.get("DATABASE_URL"):
        connection = psycopg.connect(url)
    else:
        connection = sqlite3.connect(f"{environment['COMPRESSWEB_HOME']}/compressweb.sqlite3")
    with closing(connection):
        return connection.execute(sql).fetchall()


def run_command(environment, *words):
    command = [*COMPRESSWEB, *map(str, words)]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)


class Server:
    def __init__(self, home, *options, **variables):
        self.home, self.environment = home, environment_for(home) | variables
        self.process = subprocess.Popen(
            [*COMPRESSWEB, "serve", "--no-browser", "--port", "0", *options],
            env=self.environment,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.link = next(line.strip() for line in self.process.stdout if "://" in line)
        self.address = self.link.partition("/sign-in")[0]

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def stop(self, with_signal=signal.SIGINT):
        if self.process.poll() is None:
            self.process.send_signal(with_signal)
        self.process.wait(PATIENCE_SECONDS)
        self.process.stdout.close()


def wait_until(condition, every=0.1):
    """Asking often takes a core from what is being waited for."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(every)
    return result


@pytest.fixture
def start_server(tmp_path):
    """Starts servers of the test's own, all on one data folder."""
    servers = []

    def start(*options, **variables):
        servers.append(Server(tmp_path / "home", *options, **variables))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server that the browser tests share."""
    running = Server(tmp_path_factory.mktemp("home"))
    yield running
    running.stop()


@pytest.fixture(scope="module")
def browser(program):
    path = program(*CHROMIUM)
    expect.set_options(timeout=1000 * PATIENCE_SECONDS)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Playwright runs an event loop here
        yield playwright.chromium.launch(executable_path=path, args=["--disable-quic"])


@pytest.fixture
def open_page(browser):
    """Opens a link in a new browser profile. A script error or a foreign request fails the test."""
    contexts, faults = [], []

    def open_link(link):
        contexts.append(browser.new_context())
        page = contexts[-1].new_page()
        page.set_default_timeout(1000 * PATIENCE_SECONDS)
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "console", lambda said: "Content Security" in said.text and faults.append(said.text)
        )
        page.goto(link)
        return page

    yield open_link
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(open_page, server):
    """The home page of the shared server, signed in."""
    return open_page(server.link)


def import_in_browser(page, rows, name="news"):
    """From the home page to the new corpus's first page."""
    file = {"name": f"{name}.csv", "mimeType": "text/csv", "buffer": as_csv(rows)}
    page.set_input_files("input[type=file]", file)
    page.get_by_role("button", name="Import").click()
    page.wait_for_url("**/samples/*/")

"""A job that cannot succeed fails with its reason, and the next one runs."""

import os
import resource
import signal
import sys

import psutil
import pytest

from tests.support.server import wait_until
from tests.support.team import send
from tests.support.texts import articles

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit and /dev/full")


@pytest.fixture
def reason_of(team, api):
    def wait_for_failure(job):
        wait_until(lambda: team.job(job) == ("failed",))
        assert api.get(f"corpora/{api.make_corpus(articles(8))}")["count"] == 8
        return api.get(f"jobs/{job['id']}")["error"]

    team.wait_for_rest()
    return wait_for_failure


def test_a_job_that_always_crashes(team, api, reason_of):
    path = api.upload(articles())
    (file,) = team.home.glob("files/corpora.upload/*/*")
    file.unlink()
    os.mkfifo(file)  # the import waits on it until it is killed
    job = api.post(path)
    for attempt in (1, 2, 3):
        wait_until(lambda n=attempt: team.job(job, "state, attempt") == ("running", n))
        send(team.pool(), signal.SIGKILL)
    assert "died 3 times" in reason_of(job)


def test_a_job_that_runs_out_of_memory(team, api, reason_of):
    path = api.upload(b"text\n" + b"word " * 3_900_000)
    pool = team.pool()
    for process in pool:
        room = process.memory_info().data + 40 * 2**20
        process.rlimit(psutil.RLIMIT_DATA, (room, resource.RLIM_INFINITY))
    job = api.post(path)
    wait_until(lambda: team.job(job) == ("failed",))
    for process in pool:
        process.rlimit(psutil.RLIMIT_DATA, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
    assert "out of memory" in reason_of(job)


def test_a_job_that_fills_the_disk(team, api, reason_of):
    path = api.upload(articles())
    with team.frozen():
        job = api.post(path)
        drafts = team.home / "scratch" / job["id"] / f"{job['id']}-1"
        drafts.mkdir(parents=True)
        (drafts / "documents-1").symlink_to("/dev/full")
    assert "disk is full" in reason_of(job)

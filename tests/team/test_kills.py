"""kill -9 of a worker, the web process or Redis, in the middle of each kind of work."""

import signal
import threading
from contextlib import suppress
from uuid import uuid4

import pytest
import requests

from tests.support.server import query, wait_until
from tests.support.texts import articles

ROWS = articles(400, length=150)
VICTIMS = ["worker", "web", "redis"]


def importing(api, corpus):
    def result(made):
        count = api.get(f"corpora/{made}")["count"]
        return count, api.get(f"corpora/{made}/documents", offset=7990)

    return api.post(api.upload(ROWS * 20)), result


def timeline(api, corpus):
    job = api.post(f"corpora/{corpus}/timelines", by="week")
    return job, lambda made: api.get(f"timelines/{made}")["periods"]


def training(api, corpus):
    def result(made):
        verdict = api.post(f"categorisers/{made}/categorise", text="wheat in orbit")
        return api.get(f"categorisers/{made}/report"), verdict

    return api.post(f"corpora/{corpus}/categorisers"), result


@pytest.fixture(scope="module")
def corpus(api):
    return api.make_corpus(ROWS)


@pytest.fixture(scope="module", params=[importing, timeline, training])
def activity(request, api, corpus):
    """A function that starts the work, and the result of an undisturbed run."""
    job, result = request.param(api, corpus)
    return request.param, result(api.finish(job))


@pytest.mark.parametrize("victim", VICTIMS)
def test_a_job_ends_once_with_the_undisturbed_result(team, api, corpus, activity, victim):
    start, expected = activity
    for _ in range(5):
        team.wait_for_rest()
        corpora = len(api.get("corpora"))
        with team.frozen():
            job, result = start(api, corpus)
        if team.kill_midway(victim, job):
            break
    else:
        pytest.fail("the job always ended before it could be disturbed")
    team.start(victim)
    assert result(api.finish(job)) == expected
    assert len(api.get("corpora")) == corpora + (start is importing)


def test_a_job_asked_for_while_redis_is_down_runs_when_it_is_back(team, api, corpus):
    team.kill("redis")
    job = api.post(f"corpora/{corpus}/samples", count=2)
    team.start("redis")
    assert len(api.get(f"samples/{api.finish(job)}")["picks"]) == 2


def test_a_redis_that_hangs_does_not_hang_a_request(team, api, corpus):
    team.redis.process.send_signal(signal.SIGSTOP)
    try:
        job = api.post(f"corpora/{corpus}/samples", count=2)
    finally:
        team.redis.process.send_signal(signal.SIGCONT)
    assert len(api.get(f"samples/{api.finish(job)}")["picks"]) == 2


@pytest.mark.parametrize("victim", VICTIMS)
def test_no_acknowledged_label_is_lost(team, api, corpus, victim):
    project = api.post(f"corpora/{corpus}/projects", labels=["even", "odd"], held_out=0)
    path, saved, enough = f"projects/{project['id']}", {}, threading.Event()

    def label():
        answers = []
        while not enough.wait(0.02):
            with suppress(requests.RequestException):  # then the same answer is sent again
                reply = api.post(f"{path}/questions", answers=answers)
                assert not reply["refused"]
                saved.update({f"a{a['number']}": ["even", "odd"][a["number"] % 2] for a in answers})
                answers = [
                    {"token": str(uuid4()), "number": n, "label": project["labels"][n % 2]["id"]}
                    for n in [question["number"] for question in reply["questions"][:1]]
                ]

    labeller = threading.Thread(target=label)
    labeller.start()
    try:
        wait_until(lambda: len(saved) >= 5)
        team.kill(victim)
        team.start(victim)
        before = len(saved)
        wait_until(lambda: len(saved) >= before + 5)
    finally:
        enough.set()
        labeller.join()
    votes = api.get(f"{path}/results/votes", limit=1000)
    assert sorted((vote["id"], vote["label"]) for vote in votes) == sorted(saved.items())
    wait_until(lambda: api.get(f"{path}/progress")["current"])
    assert not query(team.environment, "SELECT error FROM jobs_job WHERE state = 'failed'")

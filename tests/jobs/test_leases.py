import errno
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from compressweb.jobs import lifecycle, presence, runner, sweeper
from compressweb.jobs.attempt import Attempt
from compressweb.jobs.models import Job, Queue, State
from engine.errors import CancelledError, InputError
from tests.support.server import wait_until
from tests.support.site import stored_files
from worker.registry import register

ran = []
register("test.note", lambda attempt: ran.append(attempt.job.arguments.get("name")))
register("test.merge", lambda attempt: ran.append("merge"))
register(
    "test.split",
    lambda attempt: attempt.fan_out(
        "test.note", [{"name": "a"}, {"name": "b"}], merge="test.merge"
    ),
)


@pytest.fixture
def start(owner):
    ran.clear()
    presence.announce(Queue.values)
    return lambda task="test.note": lifecycle.start(task, owner.user, "A test")


def expire():
    Job.objects.update(due=timezone.now() - timedelta(seconds=1))
    sweeper.sweep()


def state_of(job):
    job.refresh_from_db()
    return job.state


def test_a_message_delivered_twice_runs_once(start, work):
    job = start()
    lifecycle.send(job)
    work()
    assert (len(ran), state_of(job)) == (1, State.DONE)


def test_a_job_whose_worker_died_is_run_again_and_the_old_attempt_cannot_write(start, work):
    job = start()
    lost = Attempt.claim(job.pk, job.task, "dead")
    work()
    assert not ran
    expire()
    successor = Attempt.claim(job.pk, job.task, "alive")
    with pytest.raises(CancelledError), lost.writing():
        pass
    with successor.finishing():
        pass
    assert (state_of(job), job.attempt) == (State.DONE, 2)


def test_a_lost_message_is_sent_again_without_counting_as_a_claim(start, work, settings):
    job = start()
    for _ in range(sweeper.MOST_CLAIMS + 1):
        for message in (settings.HOME / "queue").glob("*.msg"):
            message.unlink()
        expire()
    work()
    assert state_of(job) == State.DONE


def test_a_job_that_always_kills_its_worker_fails(start):
    job = start()
    for _ in range(sweeper.MOST_CLAIMS):
        Attempt.claim(job.pk, job.task, "doomed").draft("half").touch()
        expire()
    assert state_of(job) == State.FAILED
    assert "died 3 times" in job.error
    assert not stored_files()


def test_a_running_job_keeps_its_lease_and_shows_its_progress(start, settings):
    settings.JOB_LEASE_SECONDS = 1
    job = start()

    def slow(attempt):
        attempt.progress.report("Halfway", 0.5)
        renewed = Job.objects.filter(due__gt=attempt.job.due + timedelta(seconds=0.4))
        wait_until(renewed.filter(stage="Halfway", fraction=0.5).exists)

    runner.run(job.pk, job.task, slow)
    assert state_of(job) == State.DONE


def test_cancelling_raises_the_flag_that_c_loops_read(start, owner):
    job = start()

    def cancelled(attempt):
        owner.post(f"/jobs/{job.pk}/cancel/")
        ran.append(wait_until(lambda: attempt.progress.stop_flag[0]))

    runner.run(job.pk, job.task, cancelled)
    assert (ran, state_of(job)) == ([1], State.CANCELLED)


@pytest.mark.parametrize(
    ("error", "reason"),
    [
        (InputError("Row 3 is bad."), "Row 3 is bad."),
        (InputError("Row a\0\ud800 is bad."), "Row a? is bad."),
        (MemoryError(), "out of memory"),
        (OSError(errno.ENOSPC, "No space"), "disk is full"),
        (KeyError("private"), "A fault in Compressweb (KeyError)"),
    ],
)
def test_a_failure_is_shown_with_its_reason(start, owner, error, reason):
    job = start()

    def failing(attempt):
        raise error

    runner.run(job.pk, job.task, failing)
    assert reason in owner.get(job.get_absolute_url()).text


def test_a_full_database_is_named_as_a_full_disk(start):
    if connection.vendor != "sqlite":
        pytest.skip("only SQLite can be given a size")
    job = start()

    def filling(attempt):
        connection.cursor().execute("PRAGMA max_page_count = 1")  # no more than it has
        Job.objects.update(stage="x" * 2**25)

    runner.run(job.pk, job.task, filling)
    assert "disk is full" in Job.objects.get().error


def test_a_job_that_loses_the_database_is_run_again(start, work):
    job = start()

    def disconnected(attempt):
        cut = {"postgresql": "SELECT pg_terminate_backend(pg_backend_pid())"}
        with attempt.finishing():
            connection.cursor().execute(cut.get(connection.vendor, "BEGIN"))  # SQLite refuses this

    runner.run(job.pk, job.task, disconnected)
    expire()
    work()
    assert (state_of(job), job.attempt) == (State.DONE, 2)


def test_the_last_child_queues_the_merge(start, work):
    job = start("test.split")
    work(most=2)
    assert (state_of(job), job.progress()) == (State.WAITING, 0.5)
    work()
    assert (ran, state_of(job)) == (["a", "b", "merge"], State.DONE)


def test_cancelling_a_parent_cancels_its_children(start, work):
    job = start("test.split")
    work(most=1)
    lifecycle.cancel(job)
    work()
    assert (ran, set(Job.objects.values_list("state", flat=True))) == ([], {State.CANCELLED})


def test_the_page_says_when_no_worker_is_running(owner):
    job = lifecycle.start("test.note", owner.user, "A test")
    assert "No worker is running" in owner.get(job.get_absolute_url()).text
    presence.announce([job.queue])
    assert "No worker is running" not in owner.get(job.get_absolute_url()).text


def test_the_list_follows_jobs_only_while_one_is_active(start, owner, work):
    start()
    assert "hx-trigger" in owner.get("/jobs/").text
    work()
    assert "hx-trigger" not in owner.get("/jobs/").text


def test_time_left_follows_the_pace_so_far():
    job = Job(state=State.RUNNING, started=timezone.now() - timedelta(hours=1), fraction=0.25)
    assert job.time_left().total_seconds() == pytest.approx(3 * 3600, rel=0.01)

"""A worker locks its job and then the job's subject, so everyone else must too."""

from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from compressweb.corpora.models import Corpus
from compressweb.jobs import lifecycle
from compressweb.jobs.attempt import Attempt
from compressweb.jobs.models import Job
from tests.support.server import wait_until


def someone_waits():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
        return cursor.fetchone()


def test_deleting_something_waits_for_the_job_that_is_storing_into_it(owner, corpus):
    job = lifecycle.start("test.store", owner.user, "A test", subject=corpus)
    attempt = Attempt.claim(job.pk, job.task, "worker")

    def delete():
        try:
            Corpus.objects.get(pk=corpus.pk).delete()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as elsewhere, attempt.finishing():
        deletion = elsewhere.submit(delete)
        if connection.vendor == "postgresql":  # SQLite has one lock for all rows
            wait_until(someone_waits)
        assert Corpus.objects.filter(pk=corpus.pk).update(name="Stored")
    deletion.result()
    assert not Job.objects.filter(pk=job.pk).exists()

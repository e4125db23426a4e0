"""Makes documents a new corpus, or the next revision of one."""

from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import asdict

from django.dispatch import Signal
from django.urls import reverse

from compressweb.corpora import identity, indexing
from compressweb.corpora.models import Corpus, Import, Upload
from compressweb.corpora.report import Report, read_report
from compressweb.corpora.writing import write_documents
from compressweb.jobs.attempt import Attempt, publish
from compressweb.jobs.models import Job
from compressweb.readers import Document, Problem
from engine.errors import InputError

Reading = Callable[[Callable[[Problem], None]], Iterable[Document]]  # given where problems go

imported = Signal()  # sent with `corpus` in the transaction that creates it


class OvertakenError(Exception):
    """Another import added to the corpus meanwhile, so this one must start again."""


def add_documents(attempt: Attempt, corpus: Corpus, part: Import, reading: Reading) -> None:
    """Write the documents outside any transaction, then publish them and end the job.

    A corpus that is yet to be made has revision 0.
    """
    part.revision = corpus.revision + 1
    draft = attempt.draft(f"documents-{part.revision}")
    with closing(Report(attempt.draft(f"report-{part.revision}"))) as report:
        documents = reading(report.add)
        if corpus.revision:
            documents = identity.new_documents(documents, corpus.store(), report, part.source)
        checked = identity.report_repeated_ids(documents, report, part.source)
        totals = write_documents(draft, checked, corpus.count)
        report.save()
    if not totals.documents:
        raise _nothing_new(report)
    part.totals, part.known_count = asdict(totals), report.known
    part.problem_count, part.rejected_count = report.count, report.rejected
    url = reverse("corpora:about" if corpus.revision else "corpora:detail", args=[corpus.pk])
    with attempt.finishing(url=url):
        _advance(corpus, totals.documents)
        part.corpus = corpus
        publish(draft, part.path)
        publish(report.path, part.report_path)
        if part.revision == 1:
            imported.send(Corpus, corpus=corpus)
        indexing.start(part)
        Upload.objects.filter(job=attempt.job).delete()
        Job.objects.filter(pk=attempt.job.pk).update(subject=corpus.pk)


def new_corpus(attempt: Attempt, name: str, credit: str = "") -> Corpus:
    """It has its job's id, so a retry reuses the folder."""
    job = attempt.job
    return Corpus(id=job.pk, owner=job.owner, name=name, credit=credit, revision=0, count=0)


def _advance(corpus: Corpus, added: int) -> None:
    unchanged = Corpus.objects.filter(pk=corpus.pk, revision=corpus.revision)
    corpus.revision, corpus.count = corpus.revision + 1, corpus.count + added
    if corpus.revision == 1:
        corpus.save()
    elif not unchanged.update(revision=corpus.revision, count=corpus.count):
        raise OvertakenError


def _nothing_new(report: Report) -> InputError:
    message = f"Nothing was added. The corpus already has {report.known:,} of these documents."
    if report.count:
        first = " ".join(f"{problem}." for problem in read_report(report.path, limit=3))
        message += f" Problems: {report.count:,}. {first}"
    if report.rejected:
        message += " To add them all as new documents, upload them again with no id column."
    return InputError(message)

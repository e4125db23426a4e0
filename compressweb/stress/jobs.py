"""Training on a lexicon, and stressing a whole file or corpus, as jobs."""

import shutil
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import orjson
from django.db import transaction

from compressweb.accounts.models import User
from compressweb.corpora.importing import Problems
from compressweb.corpora.models import Corpus
from compressweb.jobs import lifecycle
from compressweb.jobs.attempt import Attempt, publish
from compressweb.jobs.models import Job
from compressweb.readers import Columns, Document, ReadOptions, read
from compressweb.readers.lexicon import read_lexicon
from compressweb.stress.files import is_plain_text, stress_documents, text_blocks
from compressweb.stress.marking import fixes_of
from compressweb.stress.models import Lexicon, Marking, Work, model_of
from compressweb.ui.uploads import Files, describe_files, receiving, stored_path
from engine.errors import InputError
from engine.progress import Progress
from engine.stress.evaluation import evaluate_stress
from engine.stress.method import StressMethod
from engine.stress.model import StressModel

_OPENING = 3000  # characters


def start_training(
    user: User, files: Files, method: StressMethod, clitics: str, encoding: str = ""
) -> Lexicon:
    lexicon = Lexicon(owner=user, method=asdict(method), clitics=clitics, encoding=encoding)
    lexicon.name = describe_files(files)[:200]
    with receiving(files, lexicon.upload_folder):
        _start("stress.train", lexicon, f"Learning stress from {lexicon.name}")
    return lexicon


def start_marking(
    user: User, lexicon: Lexicon | None, source: Files | Corpus, encoding: str = ""
) -> Marking:
    marking = Marking(owner=user, lexicon=lexicon, model_name=lexicon.name if lexicon else "")
    if isinstance(source, Corpus):
        marking.name, marking.corpus, marking.revision = source.name, source, source.revision
    else:
        marking.name, marking.encoding = describe_files(source)[:200], encoding
    with receiving([] if isinstance(source, Corpus) else source, marking.upload_folder):
        _start("stress.mark", marking, f"Stressing {marking.name}")
    return marking


def train(attempt: Attempt) -> None:
    """The model is published first, so that it can be used while it is being tested."""
    lexicon, progress, problems = attempt.subject(Lexicon), attempt.progress, Problems()
    entries = read_lexicon(
        stored_path(lexicon.upload_folder),
        encoding=lexicon.encoding or None,
        on_problem=problems.add,
        progress=progress.part(0, 0.05),
    )
    method, clitics = StressMethod(**lexicon.method), lexicon.clitics.replace(",", " ").split()
    if not lexicon.words:
        model = StressModel.train(
            entries, method, clitics=clitics, progress=progress.part(0.05, 0.35)
        )
        model.save(draft := attempt.draft("model"))
        lexicon.words = len(model.known)
        lexicon.problem_count, lexicon.problems = problems.count, problems.first
        with attempt.writing():
            publish(draft, lexicon.model_path)
            lexicon.save()
    testing = Progress(
        lambda _, done: progress.report("Testing on unseen words", 0.35 + 0.65 * done)
    )
    testing.stop_flag = progress.stop_flag
    try:
        report, mistakes = evaluate_stress(entries, method, progress=testing)
        lexicon.report = asdict(report)
    except InputError as error:
        lexicon.untested, mistakes = str(error), []
    _write_lines(draft := attempt.draft("mistakes"), map(tuple, mistakes))
    _finish(attempt, lexicon, draft, lexicon.mistakes_path)


def mark(attempt: Attempt) -> None:
    marking, progress, problems = attempt.subject(Marking), attempt.progress, Problems()
    if marking.model_name and not marking.lexicon:
        raise InputError(f"The model {marking.model_name} has been deleted.")
    model, fixes = model_of(marking.lexicon), fixes_of(marking.owner, marking.lexicon)
    draft, encoding = attempt.draft("stressed"), marking.encoding or None
    if marking.corpus:
        documents = _corpus_documents(marking.corpus, marking.revision, progress)
    elif is_plain_text(path := stored_path(marking.upload_folder)):
        documents = None
    else:
        options = ReadOptions(Columns(date=""), encoding)
        documents = read(path, options, on_problem=problems.add, progress=progress)
    if documents is None:
        with draft.open("w+", encoding="utf-8", newline="") as file:
            file.writelines(
                model.mark(text, fixes) for text in text_blocks(path, encoding, progress)
            )
            file.seek(0)
            marking.opening = file.read(_OPENING).replace("\0", "")
    else:
        marking.documents = _write_lines(draft, stress_documents(model, documents, fixes))
        marking.opening = next(stored_documents(draft)).content[:_OPENING]
    marking.problem_count, marking.problems = problems.count, problems.first
    _finish(attempt, marking, draft, marking.result_path)


def stored_lines(path: Path) -> Iterator[Any]:
    with path.open("rb") as file:
        yield from map(orjson.loads, file)


def stored_documents(path: Path) -> Iterator[Document]:
    return (Document(**values) for values in stored_lines(path))


def discard_upload(job: Job, **_: object) -> None:
    for kind in (Lexicon, Marking):
        if job.task.startswith("stress.") and (work := kind.objects.filter(job=job).first()):
            _remove_upload(work)


def _start(task: str, work: Lexicon | Marking, title: str) -> None:
    work.job = lifecycle.start(task, work.owner, title, subject=work, url=work.get_absolute_url())
    work.save()


def _finish(attempt: Attempt, work: Work, draft: Path, path: Path) -> None:
    with attempt.finishing():
        publish(draft, path)
        work.save(update_fields=work.results)
        _remove_upload(work)


def _remove_upload(work: Work) -> None:
    transaction.on_commit(partial(shutil.rmtree, work.upload_folder, ignore_errors=True))


def _corpus_documents(
    corpus: Corpus, revision: int | None, progress: Progress
) -> Iterator[Document]:
    store = corpus.store(revision)
    for number, document in enumerate(store.documents()):
        progress.report("Stressing the documents", number / store.count)
        yield document


def _write_lines(path: Path, values: Iterable[object]) -> int:
    with path.open("wb") as file:
        lines = (orjson.dumps(value, option=orjson.OPT_APPEND_NEWLINE) for value in values)
        return sum(1 for line in lines if file.write(line))

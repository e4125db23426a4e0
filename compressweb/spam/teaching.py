"""Changing a filter. Its file is a function of two others, and is made again if it falls behind:
FILTER.base, what it knew before its first lesson here, and FILTER.log, the lessons since."""

import glob
import os
import shutil
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from compressweb.spam.log import Head, Lesson, Log, locked_log
from engine.errors import InputError
from engine.modelfile import replacing
from engine.parallel import thread_stream
from engine.progress import Progress
from engine.spam.message import Label, Message
from engine.spam.recipe import Recipe
from engine.spam.recount import Recount
from engine.spam.regression import Learner
from engine.spam.state import Learned, State


@dataclass(frozen=True)
class Changes:
    """Counts of distinct messages."""

    learned: int = 0
    corrected: int = 0
    forgotten: int = 0
    unchanged: int = 0  # known with that label already or, if to be forgotten, never taught


class RebuiltWarning(UserWarning):
    """Whoever deleted a filter to start afresh must hear that it has its old lessons back."""


def files(path: str | Path) -> tuple[Path, Path, Path]:
    """The filter, its base and its log. Deleting a filter means deleting all three."""
    real = Path(path).resolve()
    return real, Path(f"{real}.base"), Path(f"{real}.log")


def has_lessons(log_path: Path) -> bool:
    if not log_path.exists():
        return False
    with locked_log(str(log_path)) as log:
        return bool(log.head.revision)


def teach(
    path: str, recipe: Recipe, lessons: Iterable[tuple[Message, Label | None]], progress: Progress
) -> Changes:
    """`recipe` is for a filter that does not exist yet."""
    with _changing(path, recipe, progress) as (log, state):
        keyed = (
            (message.key, Lesson.of(message, label, state.recipe) if label else None)
            for message, label in lessons
        )
        return _record(path, log, state, keyed, progress)


def revise(path: str, recipe: Recipe, key: bytes, label: Label | None) -> Changes:
    """Correct or forget a lesson by its key, since the log keeps too little to work that out."""
    with _changing(path, recipe, Progress()) as (log, state):
        if not (lesson := log.get(key)):
            raise InputError("That message is not in the log. It may have been forgotten already.")
        revised = replace(lesson, label=label) if label else None
        return _record(path, log, state, [(key, revised)], Progress())


def set_threshold(path: str, threshold: float | None) -> None:
    with _changing(path, State.load(path).recipe, Progress()) as (log, state):
        _publish(path, log, state._replace(threshold=threshold))


@contextmanager
def _changing(path: str, recipe: Recipe, progress: Progress) -> Iterator[tuple[Log, State]]:
    """The locked log, and the filter as that log says it should be."""
    model, base, log_path = files(path)
    if model.exists() and not log_path.exists():
        State.load(path)  # leave nothing beside a file that is no filter
    with locked_log(str(log_path)) as log:
        for stem in model, base:
            for leftover in model.parent.glob(f"{glob.escape(stem.name)}.????????.unfinished"):
                leftover.unlink()
        state = _stored(model, log.head)
        if not log.head.revision and not (state and state.log and state.log == log.head.name):
            _start(model, base, log, state or State.empty(recipe))
            state = _stored(model, log.head)
        head = log.head
        if state and head.revision and state.log != head.name:
            raise InputError(
                f"{log_path} is the log of another filter than {path}. Move it away to teach this "
                "filter, or delete the filter to have it made again from the log."
            )
        if head.revision and not state:
            warnings.warn(
                f"{path} was missing or damaged, so it is made again with all that its log holds. "
                f"To start afresh, delete it together with {log_path} and {base}.",
                RebuiltWarning,
                stacklevel=1,
            )
        if not state or state.revision != head.revision or state.log != head.name:
            state = State.load(base)._replace(threshold=head.threshold)
            if head.revision:
                with _recounting(state, progress) as counts:
                    for lesson in log.lessons():
                        counts[lesson.label].add(lesson.excerpt)
                    state = _updated(path, log, state, counts, progress)
            if head.revision or model.exists():
                state._replace(log=head.name, revision=head.revision).save(path)
        yield log, state


def _stored(model: Path, head: Head) -> State | None:
    """The filter's file, or None if it is missing, or is damaged and can be made again."""
    with suppress(FileNotFoundError, *[InputError] * bool(head.revision)):
        return State.load(model)
    return None


def _start(model: Path, base: Path, log: Log, state: State) -> None:
    """Tie a log with no lessons to the filter as it stands."""
    if model.exists():
        with model.open("rb") as source, replacing(base) as copy:
            shutil.copyfileobj(source, copy)
    else:
        state._replace(regression=None).save(base)
    log.head = Head(os.urandom(16).hex(), "", state.threshold)
    log.commit()


def _record(
    path: str,
    log: Log,
    state: State,
    lessons: Iterable[tuple[bytes, Lesson | None]],
    progress: Progress,
) -> Changes:
    """Where a key comes more than once, its last lesson stands."""
    before: dict[bytes, Label | None] = {}
    after: dict[bytes, Label | None] = {}
    altered = False
    with _recounting(state, progress) as counts:
        for key, lesson in lessons:
            progress.check()
            old = log.exchange(key, lesson)
            before.setdefault(key, old.label if old else None)
            after[key] = lesson.label if lesson else None
            if old != lesson:
                if old:
                    counts[old.label].remove(old.excerpt)
                if lesson:
                    counts[lesson.label].add(lesson.excerpt)
                altered = True
        if altered:
            progress.report("Learning", 0.7)
            _publish(path, log, _updated(path, log, state, counts, progress))
    kinds = Counter((bool(was), bool(after[k])) for k, was in before.items() if was != after[k])
    changed = kinds[False, True], kinds[True, True], kinds[True, False]
    return Changes(*changed, unchanged=len(after) - sum(changed))


@contextmanager
def _recounting(state: State, progress: Progress) -> Iterator[dict[Label, Recount]]:
    with (
        closing(Recount(state.ham, progress)) as ham,
        closing(Recount(state.spam, progress)) as spam,
    ):
        yield {Label.HAM: ham, Label.SPAM: spam}


def _updated(
    path: str, log: Log, state: State, counts: dict[Label, Recount], progress: Progress
) -> State:
    """Counts change by the difference. The linear part cannot, so it is fitted again meanwhile."""
    for count in counts.values():
        count.flush()
    if state.recipe.fused:
        learner = Learner(State.load(files(path)[1]).regression)
        # One thread keeps the order, and learns a batch while the next is fetched.
        for _ in thread_stream(lambda b: learner.learn(*b, progress), log.batches(), threads=1):
            pass
        state = state._replace(regression=learner)
    for count in counts.values():
        count.finish()
    ham, spam = state.learned
    gained = Learned(ham + counts[Label.HAM].gain, spam + counts[Label.SPAM].gain)
    return state._replace(learned=gained)


def _publish(path: str, log: Log, state: State) -> None:
    """The filter is replaced before the log commits. If the process dies between the two, the
    revisions differ, and the next change starts by making the filter again."""
    head = log.head = Head(log.head.name, os.urandom(16).hex(), state.threshold)
    state._replace(log=head.name, revision=head.revision).save(path)

"""Training on documents, and applying the result to more."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from compressweb.categories.dataset import Dataset, categories_of, notes_on_scarcity, truth_of
from compressweb.categories.notes import Note, Topic, counted
from compressweb.readers import Document
from engine.categories.categoriser import Categoriser
from engine.categories.settings import Settings
from engine.errors import InputError
from engine.progress import Progress

_CHARACTERS_AT_ONCE = 4_000_000
_DOCUMENTS_AT_ONCE = 5000


@dataclass(frozen=True)
class Trained:
    categoriser: Categoriser
    documents: int
    notes: tuple[Note, ...]


@dataclass(frozen=True)
class Prediction:
    """A document with no text gets no labels and no scores."""

    document: Document
    labels: tuple[str, ...]  # likeliest first
    scores: dict[str, float]  # every category's probability, likeliest first


def train(
    dataset: Dataset, settings: Settings | None = None, progress: Progress | None = None
) -> Trained:
    """Learn every example but those of the test part."""
    training, test = dataset.part(tested=False), dataset.part(tested=True)
    categories = categories_of(training)
    if not categories:
        raise InputError("No training document has a label: only test documents do.")
    categoriser = Categoriser.train(
        [example.text for example in training],
        truth_of(training, categories),
        categories,
        multi_label=dataset.multi_label,
        settings=settings,
        progress=progress,
    )
    notes = [*dataset.notes, *notes_on_scarcity(training, test)]
    if test:
        notes.append(Note(Topic.SPLIT, f"Kept {counted(len(test))} out of training, for testing."))
    return Trained(categoriser, len(training), tuple(notes))


def predict(
    categoriser: Categoriser,
    documents: Iterable[Document],
    progress: Progress | None = None,
    *,
    count: int | None = None,
) -> Iterator[Prediction]:
    """A prediction for each document, in order and in bounded memory.

    Without the `count` of the documents, `progress` serves only to cancel.
    """
    names, quiet = np.array(categoriser.categories, object), Progress()
    quiet.stop_flag = (progress or quiet).stop_flag
    done = 0
    for batch in _batches(documents):
        texts = [document.content for document in batch]
        start, done = done, done + len(batch)
        part = progress.part(start / count, done / count) if progress and count else quiet
        found = categoriser.predict(texts, part)
        for line, order in enumerate(np.argsort(-found.log_odds, axis=1, kind="stable")):
            if not texts[line].strip():
                yield Prediction(batch[line], (), {})
                continue
            scores = dict(zip(names[order], found.probabilities[line, order].tolist(), strict=True))
            yield Prediction(batch[line], tuple(names[order[found.given[line, order]]]), scores)


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch, size = [], 0
    for document in documents:
        batch.append(document)
        size += len(document.title) + len(document.text)
        if size >= _CHARACTERS_AT_ONCE or len(batch) == _DOCUMENTS_AT_ONCE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch

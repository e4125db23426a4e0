"""From documents as they come to labelled examples, with a note of all that was set aside."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import compress
from typing import NamedTuple, NoReturn, Self

import numpy as np

from compressweb.categories.labels import merge_spellings
from compressweb.categories.notes import Note, Topic, counted, quoted
from compressweb.categories.split import Part, parts_of, written_split
from compressweb.readers import Document
from engine.categories.arrays import Flags
from engine.categories.categoriser import MOST_CATEGORIES
from engine.categories.folds import deal_folds
from engine.errors import InputError, require

_TEST_ONE_IN = 5


class Unlabelled(StrEnum):
    """What a document without a label means."""

    AUTO = "auto"
    SKIP = "skip"  # nobody has labelled it yet
    NEGATIVE = "negative"  # it is in none of the categories

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise InputError(f"unlabelled must be 'auto', 'skip' or 'negative', not {value!r}.")


class Example(NamedTuple):
    position: int  # among the documents given, from 0
    id: str
    text: str
    labels: frozenset[str]
    tested: bool


@dataclass(frozen=True)
class Dataset:
    examples: Sequence[Example]
    multi_label: bool
    notes: Sequence[Note]

    def part(self, *, tested: bool) -> list[Example]:
        return [example for example in self.examples if example.tested == tested]

    def with_test_part(self, seed: int) -> Self:
        """Unless the corpus has test documents of its own, a stratified fifth become such."""
        if self.part(tested=True):
            return self
        truth = truth_of(self.examples, categories_of(self.examples))
        fold = deal_folds([example.text for example in self.examples], truth, _TEST_ONE_IN, seed)
        if 0 not in fold:
            raise InputError("There is nothing to test on: no category has two different texts.")
        pairs = zip(self.examples, (fold == 0).tolist(), strict=True)
        return replace(self, examples=[example._replace(tested=held) for example, held in pairs])


def prepare(
    documents: Iterable[Document],
    *,
    unlabelled: Unlabelled = Unlabelled.AUTO,
    largest: int | None = None,
) -> Dataset:
    """`largest` keeps only that many categories: those with the most training documents."""
    require(largest is None or largest >= 1, "largest", "at least 1", largest)
    examples, notes = _examples(documents)
    if not any(example.labels for example in examples):
        raise InputError("No document has a label. Say which column holds the labels.")
    several = sum(len(example.labels) > 1 for example in examples)
    if several:
        message = f"Several labels were found on {counted(several)}, so any may be given several."
        notes.append(Note(Topic.SEVERAL_LABELS, message))
    unlabelled = _meaning_of_no_label(examples, Unlabelled(unlabelled), several > 0)
    if largest:
        examples = _within_largest(examples, largest, notes)
    if len(categories_of(examples)) > MOST_CATEGORIES:
        raise InputError(
            f"There are {len(categories_of(examples)):,} different labels, and the most is "
            f"{MOST_CATEGORIES:,}. Choose another label column, or only the largest categories."
        )
    bare = sum(not example.labels for example in examples)
    which = f"{counted(bare)} with no label{' among the largest' if largest else ''}"
    if bare and unlabelled is Unlabelled.SKIP:
        examples = [example for example in examples if example.labels]
        notes.append(Note(Topic.UNLABELLED, f"Left out {which}."))
    elif bare:
        notes.append(Note(Topic.UNLABELLED, f"Took {which} to be in none of the categories."))
    return Dataset(examples, any(len(example.labels) != 1 for example in examples), notes)


def categories_of(examples: Iterable[Example]) -> list[str]:
    return sorted({label for example in examples for label in example.labels}, key=str.casefold)


def truth_of(examples: Sequence[Example], categories: Sequence[str]) -> Flags:
    columns = {name: column for column, name in enumerate(categories)}
    truth = np.zeros((len(examples), len(categories)), np.bool_)
    for line, example in zip(truth, examples, strict=True):
        for label in example.labels:
            line[columns[label]] = True
    return truth


def notes_on_scarcity(training: Sequence[Example], test: Sequence[Example]) -> list[Note]:
    sizes = Counter(label for example in training for label in example.labels)
    notes = []
    if lone := sorted(name for name, size in sizes.items() if size == 1):
        message = f"Only one example to learn from, so seldom predicted: {quoted(lone)}."
        notes.append(Note(Topic.ONE_EXAMPLE, message))
    if unseen := [name for name in categories_of(test) if name not in sizes]:
        message = f"Found only in test documents, so never predicted: {quoted(unseen)}."
        notes.append(Note(Topic.UNTRAINED, message))
    return notes


def _examples(documents: Iterable[Document]) -> tuple[list[Example], list[Note]]:
    rows = [(d.id, d.content, d.labels, written_split(d)) for d in documents]
    if not rows:
        raise InputError("There are no documents to learn from.")
    parts, notes = parts_of([row[3] for row in rows], [bool(row[2]) for row in rows])
    wanted = [part is not Part.NEITHER for part in parts]
    names, merges = merge_spellings(label for row in compress(rows, wanted) for label in row[2])
    examples = []
    for position, (id, text, labels, _) in compress(enumerate(rows), wanted):
        if text.strip():
            own = frozenset(names[label] for label in labels if label in names)
            examples.append(Example(position, id, text, own, parts[position] is Part.TEST))
    if empty := sum(wanted) - len(examples):
        notes.append(Note(Topic.EMPTY, f"Left out {counted(empty)} with no text."))
    return examples, notes + merges


def _meaning_of_no_label(examples: list[Example], asked: Unlabelled, several: bool) -> Unlabelled:
    """Where labels are tags, having none is an answer, unless most documents have none."""
    if asked is not Unlabelled.AUTO:
        return asked
    mostly_labelled = 2 * sum(bool(example.labels) for example in examples) >= len(examples)
    if (several and mostly_labelled) or len(categories_of(examples)) == 1:
        return Unlabelled.NEGATIVE
    return Unlabelled.SKIP


def _within_largest(examples: list[Example], largest: int, notes: list[Note]) -> list[Example]:
    sizes = Counter(label for e in examples if not e.tested for label in sorted(e.labels))
    kept = {name for name, _ in sizes.most_common(largest)}
    if dropped := len(categories_of(examples)) - len(kept):
        number = counted(dropped, "smaller category", "smaller categories")
        notes.append(Note(Topic.LEFT_OUT, f"Ignored the labels of {number}."))
    return [example._replace(labels=example.labels & kept) for example in examples]

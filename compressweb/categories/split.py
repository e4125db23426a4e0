"""A corpus's own division into training and test documents."""

from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from itertools import compress
from unicodedata import normalize

from compressweb.categories.notes import Note, Topic, counted, quoted
from compressweb.readers import Document
from compressweb.readers.headers import fold


class Part(Enum):
    TRAINING = auto()
    VALIDATION = auto()
    TEST = auto()
    NEITHER = auto()


_PARTS = {
    **dict.fromkeys(["train", "training"], Part.TRAINING),
    **dict.fromkeys(["val", "valid", "validation", "dev", "development"], Part.VALIDATION),
    **dict.fromkeys(["test", "testing", "eval", "evaluation", "holdout"], Part.TEST),
}


def written_split(document: Document) -> str:
    for column, value in document.extra.items():
        if fold(column) == "split" and value is not None:
            return str(value).strip()
    return ""


def parts_of(written: Sequence[str], labelled: Sequence[bool]) -> tuple[list[Part], list[Note]]:
    """Training, test or neither, for each row's value in the split column."""
    counts = Counter(written)
    parts = {value: _PARTS.get(fold(normalize("NFKC", value)), Part.NEITHER) for value in counts}
    if "" in parts and Part.TRAINING not in parts.values():
        parts[""] = Part.TRAINING  # only the test documents are marked, or none are
    if Part.TRAINING not in parts.values():
        message = f"The split column was ignored: it has {quoted(list(counts))} but no “train”."
        return [Part.TRAINING] * len(written), [Note(Topic.SPLIT, message)]
    messages = []
    if others := [value for value, part in parts.items() if part is Part.NEITHER]:
        number = counted(sum(counts[value] for value in others))
        values = quoted([value or "(blank)" for value in others])
        messages.append(f"Left out {number} with a split other than train or test: {values}.")
    tests = [value for value, part in parts.items() if part is Part.TEST]
    if tests and set(tests).isdisjoint(compress(written, labelled)):  # their answers are withheld
        number = counted(sum(counts[value] for value in tests))
        messages.append(f"Left out the {number} marked for testing, as none has a label.")
        parts |= dict.fromkeys(tests, Part.NEITHER)
    spare = Part.TRAINING if Part.TEST in parts.values() else Part.TEST
    parts = {value: spare if part is Part.VALIDATION else part for value, part in parts.items()}
    return [parts[value] for value in written], [Note(Topic.SPLIT, each) for each in messages]

"""How a categoriser did on its test documents. Shares and probabilities run from 0 to 1."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import product

import orjson
lazy from pydantic import TypeAdapter  # slow to import, and no command reads a report

from compressweb.categories.notes import Note
from engine.categories.code_lengths import CodeLengthTable
from engine.categories.telling import TellingString
from engine.errors import InputError
from engine.presets import Preset

VERSION = 1

Cell = tuple[str | None, str | None]  # the true and the predicted category; None is "no label"


@dataclass(frozen=True)
class Quality:
    accuracy: float  # documents whose labels are all right
    micro_f1: float
    macro_f1: float  # over the categories that have test documents
    mean_precision_recall: float  # (P + R) / 2, weighted by test documents, as in the paper


@dataclass(frozen=True)
class Curve:
    x: tuple[float, ...]
    y: tuple[float, ...]
    thresholds: tuple[float, ...]  # the least probability that each point accepts
    area: float


@dataclass(frozen=True)
class CategoryResult:
    name: str
    training: int  # documents
    test: int
    precision: float
    recall: float
    f1: float
    roc: Curve | None  # false against true positive rate; None unless both kinds were tested
    precision_recall: Curve | None  # recall against precision; the area is average precision
    telling: tuple[TellingString, ...]
    code_lengths: CodeLengthTable | None  # None for a category that was not trained


@dataclass(frozen=True)
class Baseline:
    name: str
    quality: Quality
    f1: tuple[float, ...]  # in the order of the report's categories


@dataclass(frozen=True)
class Contribution:
    """What the compression models added to the default preset's linear model."""

    used: bool  # whether validation found them worth their time
    without: Quality  # of the linear model alone
    share: float  # of the spread of the test documents' scores that comes from them


@dataclass(frozen=True)
class Outcome:
    position: int  # among the documents given, from 0
    id: str
    labels: tuple[str, ...]
    predicted: tuple[str, ...]
    probabilities: dict[str, float]  # of the labels, the predicted and the likeliest few

    @property
    def right(self) -> bool:
        return set(self.labels) == set(self.predicted)

    def cells(self) -> list[Cell]:
        """A label that was found is on the diagonal; each missed one meets each wrongly given."""
        cells: list[Cell] = [(name, name) for name in self.labels if name in self.predicted]
        missed = [name for name in self.labels if name not in self.predicted]
        wrong = [name for name in self.predicted if name not in self.labels]
        if missed or wrong or not cells:
            cells += product(missed or (None,), wrong or (None,))
        return cells


@dataclass(frozen=True)
class Report:
    preset: Preset
    multi_label: bool
    own_split: bool  # whether the corpus said which documents to test on
    training: int  # documents
    unit: str  # of the telling strings' scores
    quality: Quality
    categories: tuple[CategoryResult, ...]
    baselines: tuple[Baseline, ...]
    compression: Contribution | None  # None for the published preset, which is nothing else
    outcomes: tuple[Outcome, ...]  # one for each test document
    notes: tuple[Note, ...]
    version: int = VERSION

    def mistakes(self) -> list[Outcome]:
        """The most confident first: those are often wrong labels."""

        def surprise(outcome: Outcome) -> float:
            disputed = set(outcome.labels) ^ set(outcome.predicted)
            return sum(
                abs(outcome.probabilities[name] - (name in outcome.labels)) for name in disputed
            ) / len(disputed)

        return sorted((o for o in self.outcomes if not o.right), key=surprise, reverse=True)

    def confusion(self) -> dict[Cell, list[Outcome]]:
        """The documents in each cell of the confusion matrix that has any."""
        cells = defaultdict(list)
        for outcome in self.outcomes:
            for cell in outcome.cells():
                cells[cell].append(outcome)
        return dict(cells)

    def to_json(self) -> bytes:
        return orjson.dumps(self)

    @classmethod
    def from_json(cls, stored: bytes | str) -> Report:
        fields = orjson.loads(stored)
        if fields["version"] > VERSION:
            raise InputError("This report was written by a newer Compressweb.")
        return TypeAdapter(cls).validate_python(fields)

"""An evaluation's tables, as both the report page and the command show them."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.stress.evaluation import Report


class Table(NamedTuple):
    name: str
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[object]]


def report_tables(report: Report) -> list[Table]:
    vowels = [
        (v.letter, v.syllables, percent(v.position_accuracy), percent(v.type_accuracy))
        for v in report.vowels
    ]
    lengths = [
        (n, words, percent(right), percent(placed), round(predicted, 2), round(actual, 2))
        for n, words, right, placed, predicted, actual in report.lengths
    ]
    bands = [(percent(b.probability), b.words, percent(b.word_accuracy)) for b in report.bands]
    return [
        Table("vowels", "By vowel", ["Vowel", "Syllables", "Position %", "Type %"], vowels),
        Table("bands", "By confidence", ["Mean probability %", "Words", "Right %"], bands),
        Table(
            "lengths",
            "By word length",
            ["Letters", "Words", "Right %", "Position %", "Stresses predicted", "Actual"],
            lengths,
        ),
    ]


def percent(fraction: float | None) -> float | None:
    return None if fraction is None else round(100 * fraction, 1)

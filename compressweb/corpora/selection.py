"""A part of a corpus, described so that it fits in a URL and in the record of a run."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any
from urllib.parse import urlencode

import orjson

Condition = tuple[str, list[str]]  # SQL on the store's `documents` table, and its values


@dataclass(frozen=True)
class Selection:
    """Documents that meet every condition given."""

    q: str = ""  # words and "quoted phrases"
    label: str = ""
    since: str = ""  # ISO dates, both included
    until: str = ""
    column: str = ""  # a kept column, which holds exactly `value`
    value: str = ""
    subset: str = ""  # a key that `subsets.find` knows
    subset_name: str = field(default="", compare=False)

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Selection:
        given = cls(**{f.name: str(values[f.name]) for f in fields(cls) if values.get(f.name)})
        return given if given.column and given.value else replace(given, column="", value="")

    def __bool__(self) -> bool:
        return bool(self.given())

    def __str__(self) -> str:
        phrases = [
            self.q and f"containing {self.q}",
            self.subset and f"in {self.subset_name or 'one group'}",
            self.label and f"labelled {self.label}",
            self.column and f"where {self.column} is {self.value}",
            self.since and f"from {self.since}",
            self.until and f"up to {self.until}",
        ]
        return ", ".join(filter(None, phrases))

    def given(self) -> dict[str, str]:
        return {name: value for name, value in vars(self).items() if value}

    def query_string(self) -> str:
        return urlencode(replace(self, subset_name="").given())

    def conditions(self) -> Iterator[Condition]:
        if self.label:
            yield _has_item("labels", [_json(self.label)])
        if self.since:
            yield "date >= ?", [self.since]
        if self.until:
            yield "date <= ?", [self.until]
        if self.column:
            spellings = [_json(self.value), self.value, f"{self.value}.0"]  # as text or a number
            yield _has_item("extra", [f"{_json(self.column)}:{value}" for value in spellings])


def _has_item(column: str, items: list[str]) -> Condition:
    """Whether a JSON list or object holds one of `items`.

    The store writes JSON in one spelling, and searching that is several times faster than parsing.
    """
    between_commas = f"',' || substr({column}, 2, length({column}) - 2) || ','"
    test = f"(instr({column}, ?) AND instr({between_commas}, ?))"
    values = [value for item in items for value in (item, f",{item},")]
    return f"({' OR '.join([test] * len(items))})", values


def _json(text: str) -> str:
    return orjson.dumps(text).decode()

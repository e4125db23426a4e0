"""A part of a corpus, described so that it fits in a URL and in the record of a run."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any
from urllib.parse import urlencode


@dataclass(frozen=True)
class Selection:
    """Documents that meet every condition given."""

    q: str = ""  # words and "quoted phrases"
    label: str = ""
    since: str = ""  # ISO dates, both included
    until: str = ""

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> "Selection":
        return cls(**{f.name: str(values[f.name]) for f in fields(cls) if values.get(f.name)})

    def __bool__(self) -> bool:
        return bool(self.given())

    def __str__(self) -> str:
        return ", ".join(self._phrases())

    def given(self) -> dict[str, str]:
        return {name: value for name, value in asdict(self).items() if value}

    def query_string(self) -> str:
        return urlencode(self.given())

    def conditions(self) -> Iterator[tuple[str, str]]:
        """SQL on the store's `documents` table, each with its one value."""
        if self.label:
            yield "? IN (SELECT value FROM json_each(labels))", self.label
        if self.since:
            yield "date >= ?", self.since
        if self.until:
            yield "date <= ?", self.until

    def _phrases(self) -> Iterator[str]:
        wording = {"q": "containing", "label": "labelled", "since": "from", "until": "up to"}
        return (f"{wording[name]} {value}" for name, value in self.given().items())

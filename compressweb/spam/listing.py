"""Rows of an SQLite file, fetched a page at a time."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

_PATIENCE = 60  # seconds to wait for a writer


def reading(path: Path) -> closing[sqlite3.Connection]:
    # Not read-only, as a reader may have to roll back what a killed writer left.
    return closing(
        sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", timeout=_PATIENCE, uri=True)
    )


@dataclass(frozen=True)
class Listing[Row]:
    path: Path
    make: Callable[..., Row]
    columns: str
    source: str  # FROM and WHERE
    arguments: Sequence[object] = ()
    order: str = "rowid"

    def count(self) -> int:
        with reading(self.path) as database:
            query = f"SELECT count(*) {self.source}"
            return int(database.execute(query, self.arguments).fetchone()[0])

    def __iter__(self) -> Iterator[Row]:
        return self._rows(0, -1)

    def __getitem__(self, span: slice[int, int, int]) -> list[Row]:
        return list(self._rows(span.start, span.stop - span.start))

    def _rows(self, offset: int, limit: int) -> Iterator[Row]:
        query = f"SELECT {self.columns} {self.source} ORDER BY {self.order} LIMIT ? OFFSET ?"
        with reading(self.path) as database:
            for row in database.execute(query, [*self.arguments, limit, offset]):
                yield self.make(*row)

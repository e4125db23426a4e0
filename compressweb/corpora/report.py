"""The list of everything that an import left out or doubted, in a file beside its documents."""

from collections.abc import Iterator
from pathlib import Path

from compressweb.corpora.store import create_file, query_file
from compressweb.readers import Problem

_VERSION = 1
_SCHEMA = "CREATE TABLE problems (file TEXT, line INTEGER, reason TEXT, unit TEXT, kept INTEGER)"


class Report:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.count = self.rejected = 0
        self.known = 0  # documents passed over because the corpus has them
        self._database = create_file(path, _VERSION, _SCHEMA)

    def add(self, problem: Problem) -> None:
        self.count += 1
        self.rejected += not problem.kept
        values = (problem.file, problem.line, problem.reason, problem.unit, problem.kept)
        self._database.execute("INSERT INTO problems VALUES (?, ?, ?, ?, ?)", values)

    def save(self) -> None:
        self._database.commit()

    def close(self) -> None:
        self._database.close()


def read_report(path: Path, offset: int = 0, limit: int = -1) -> Iterator[Problem]:
    sql = "SELECT * FROM problems ORDER BY rowid LIMIT ? OFFSET ?"
    for file, line, reason, unit, kept in query_file(path, _VERSION, sql, [limit, offset]):
        yield Problem(file, line, reason, unit, bool(kept))

"""A corpus's predictions on disk, as an immutable SQLite file."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import orjson

from compressweb.categories.training import Prediction
from compressweb.corpora.store import create_file, query_file

FORMAT_VERSION = 1
_SCORES_KEPT = 5
_SCHEMA = "CREATE TABLE predictions (number INTEGER PRIMARY KEY, id TEXT, labels TEXT, scores TEXT)"
_GIVEN = "?1 = '' OR ?1 IN (SELECT value FROM json_each(labels))"


@dataclass(frozen=True)
class StoredPrediction:
    number: int
    id: str
    labels: list[str]
    scores: dict[str, float]  # of the likeliest few, and of all that were given


def write(path: Path, predictions: Iterable[tuple[int, Prediction]]) -> Counter[str]:
    """Gives how often each category was given."""
    counts = Counter[str]()

    def row(number: int, prediction: Prediction) -> tuple[object, ...]:
        counts.update(prediction.labels)
        scores = dict(islice(prediction.scores.items(), _SCORES_KEPT))
        scores |= {name: prediction.scores[name] for name in prediction.labels}
        texts = (orjson.dumps(value).decode() for value in (prediction.labels, scores))
        return number, prediction.document.id, *texts

    with closing(create_file(path, FORMAT_VERSION, _SCHEMA)) as database, database:
        rows = (row(*pair) for pair in predictions)
        database.executemany("INSERT INTO predictions VALUES (?,?,?,?)", rows)
    return counts


@dataclass(frozen=True)
class Predictions:
    """Those that give `category`, or all. It can be counted and sliced, as a paginator asks."""

    path: Path
    category: str = ""

    def __len__(self) -> int:
        sql = f"SELECT count(*) FROM predictions WHERE {_GIVEN}"
        return int(next(query_file(self.path, FORMAT_VERSION, sql, [self.category]))[0])

    def __iter__(self) -> Iterator[StoredPrediction]:
        return self._rows(0, -1)

    def __getitem__(self, span: slice) -> list[StoredPrediction]:
        return list(self._rows(span.start, span.stop - span.start))

    def _rows(self, offset: int, limit: int) -> Iterator[StoredPrediction]:
        sql = f"SELECT * FROM predictions WHERE {_GIVEN} LIMIT ?2 OFFSET ?3"
        for number, id, labels, scores in query_file(
            self.path, FORMAT_VERSION, sql, [self.category, limit, offset]
        ):
            yield StoredPrediction(number, id, orjson.loads(labels), orjson.loads(scores))

"""The default classifier's rows: n-grams, and after them a text's place among the pool's topics.

Two texts on one subject are then alike even if they share few words, so that one label speaks for
many texts.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from engine import modelfile
from engine.active.spaces import Matrix, Space, unit_rows
from engine.categories.arrays import Floats, Indices, stored
from engine.categories.features import Vocabulary, featurise
from engine.errors import require
from engine.modelfile import FilePath, ModelFile
from engine.progress import Progress

_MOST_FEATURES = 200_000
_TOPICS = 48
_TEXTS_PER_TOPIC = 10
_VALUES_FOR_TOPICS = 8_000_000
_POWER_ITERATIONS = 3
_TOPIC_WEIGHT = 1.5  # the squared length of a typical row's topics; its n-grams have 1
_TOPIC_POWER = 0.5
_KIND, _VERSION = "labelling pool", 1


class TopicSpace(Space):
    def __init__(self, vocabulary: Vocabulary, directions: Floats, centre: Floats) -> None:
        super().__init__(vocabulary)
        self.directions, self.centre = directions, centre

    def extended(self, rows: Matrix) -> Matrix:
        topics = sparse.csr_array(rows @ self.directions - self.centre)
        return sparse.hstack([rows, topics], format="csr")

    def _rows(self, texts: Sequence[str]) -> Matrix:
        return self.extended(super()._rows(texts))

    def on_features(self, weights: Floats, bias: Floats) -> tuple[Floats, Floats]:
        own, topics = np.split(weights, [len(self.directions)])
        return own + self.directions @ topics, bias - self.centre @ topics


def find(texts: Sequence[str], seed: int, progress: Progress) -> tuple[TopicSpace, Matrix]:
    """The space of `texts`, and their rows in it."""
    most = _MOST_FEATURES
    vocabulary, found = featurise(texts, most_features=most, progress=progress.part(0, 0.4))
    rows = unit_rows(found)
    # By column, both products keep the short side in the processor's cache.
    some = rows[: max(1, np.searchsorted(rows.indptr, _VALUES_FOR_TOPICS))].tocsc()
    directions, spreads = _principal_components(some, seed, progress.part(0.4, 1))
    wanted = spreads**_TOPIC_POWER
    wanted *= np.sqrt(_TOPIC_WEIGHT / max(float(wanted @ wanted), 1e-12))
    directions = np.ascontiguousarray(directions * (wanted / spreads), np.float32)
    space = TopicSpace(vocabulary, directions, some.sum(axis=0) / some.shape[0] @ directions)
    return space, space.extended(rows)


def save(path: FilePath, space: TopicSpace, rows: Matrix, numbers: Indices) -> None:
    """`numbers` are those of the documents that `rows` stand for."""
    floats = {"idf": space.vocabulary.idf, "directions": space.directions, "centre": space.centre}
    whole = {"numbers": numbers, "columns": rows.indices, "starts": rows.indptr}
    arrays = {"keys": space.vocabulary.keys, "values": rows.data}
    arrays |= {name: np.asarray(array, np.float32) for name, array in floats.items()}
    arrays |= {name: np.asarray(array, np.int32) for name, array in whole.items()}
    sections = {name: array.ravel().data for name, array in arrays.items()}
    modelfile.save(path, _KIND, _VERSION, {"reach": space.vocabulary.reach}, sections)


def load(path: FilePath, numbers: Indices) -> tuple[TopicSpace, Matrix]:
    """Mapped, so that processes share it. Raises InputError unless it is of those documents."""

    def build(file: ModelFile) -> tuple[TopicSpace, Matrix]:
        same = np.array_equal(stored(file, "numbers", np.int32, -1), numbers)
        require(same, "documents", "those of the pool", "others")
        keys, centre = stored(file, "keys", np.uint32, -1), stored(file, "centre", np.float32, -1)
        idf = stored(file, "idf", np.float32, len(keys))
        directions = stored(file, "directions", np.float32, len(keys), len(centre))
        columns, starts = (stored(file, name, np.int32, -1) for name in ("columns", "starts"))
        parts = stored(file, "values", np.float32, -1), columns, starts
        rows = sparse.csr_array(parts, (len(numbers), len(keys) + len(centre)))
        rows.check_format()
        return TopicSpace(Vocabulary(keys, idf, file.settings["reach"]), directions, centre), rows

    return modelfile.load(path, _KIND, _VERSION, build)


def _principal_components(rows: Matrix, seed: int, progress: Progress) -> tuple[Floats, Floats]:
    """Unit directions as columns, and the standard deviation of the rows along each.

    This is subspace iteration on the side of the texts, where centring the basis centres the rows.
    scikit-learn's randomised SVD also factorises on the side of the features, which are a hundred
    times as many, and cannot centre.
    """
    size = rows.shape[0]
    count = min(_TOPICS, size // _TEXTS_PER_TOPIC, rows.shape[1])
    basis = np.random.default_rng(seed).standard_normal((size, min(size, count + 12)), np.float32)
    for step in range(_POWER_ITERATIONS):
        progress.report("Finding the topics", step / _POWER_ITERATIONS)
        basis = np.linalg.qr(_centred(rows @ (rows.T @ _centred(basis))))[0]
    directions = rows.T @ _centred(basis)
    squares, rotation = np.linalg.eigh(directions.T @ directions)
    kept = np.flatnonzero(squares > 1e-4)[::-1][:count]
    return directions @ (rotation[:, kept] / np.sqrt(squares[kept])), np.sqrt(squares[kept] / size)


def _centred(columns: Floats) -> Floats:
    return np.asarray(columns - columns.mean(axis=0))

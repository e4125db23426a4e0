"""The documents that may be asked about, and what can be learned from them without labels."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy import sparse

from engine.active import spaces, topics
from engine.active.coverage import Coverage
from engine.active.methods import Classifier
from engine.active.spaces import Matrix, Space
from engine.categories.arrays import Indices
from engine.categories.batches import reach_within
from engine.categories.categoriser import canonical
from engine.errors import InputError
from engine.modelfile import FilePath
from engine.progress import Progress

Reader = Callable[[Sequence[int]], Sequence[str]]  # the texts of some documents, by number

MOST_CANDIDATES = 10_000
_CHARACTERS = 8_000_000


class Pool:
    """Documents are known by the caller's numbers, of which `order` is a random permutation.

    Questions come from the first `MOST_CANDIDATES`, which bounds time and memory. Any other
    document that `read` knows can still be learned from.
    """

    def __init__(self, read: Reader, order: Indices, seed: int) -> None:
        self.numbers, self._read, self._seed = order[:MOST_CANDIDATES], read, seed
        texts = read(self.numbers.tolist())
        if not any(map(str.strip, texts)):
            raise InputError("There is nothing to label: no document has any text.")
        reach = reach_within(texts, _CHARACTERS, least=500, most=200_000)
        self._texts = [canonical(text[:reach]) for text in texts]
        self._features: dict[Classifier, Features] = {}
        self._coverages: dict[bool, Coverage] = {}

    def features(self, classifier: Classifier, progress: Progress) -> Features:
        if classifier not in self._features:
            space: Space
            if classifier is Classifier.TOPICS:
                space, rows = topics.find(self._texts, self._seed, progress)
            else:
                words = spaces.word_vocabulary(self._texts, progress)
                counted = classifier is Classifier.BAYES
                space = spaces.CountSpace(words, self._texts) if counted else Space(words)
                rows = space.rows(self._texts)
            self._features[classifier] = Features(space, rows, self.numbers, self._read)
        return self._features[classifier]

    def save_topics(self, path: FilePath) -> None:
        """Keep what `features` found for the default classifier, which is the slow part."""
        found = self._features[Classifier.TOPICS]
        assert isinstance(found.space, topics.TopicSpace)
        topics.save(path, found.space, found.candidates, self.numbers)

    def load_topics(self, path: FilePath) -> None:
        space, rows = topics.load(path, self.numbers)
        self._features[Classifier.TOPICS] = Features(space, rows, self.numbers, self._read)

    def coverage(self, published: bool, progress: Progress) -> Coverage:
        if published not in self._coverages:
            self._coverages[published] = Coverage(
                self._texts, published=published, seed=self._seed, progress=progress
            )
        return self._coverages[published]


class Features:
    """The candidates' rows, and those of other documents as they are wanted."""

    def __init__(self, space: Space, rows: Matrix, numbers: Indices, read: Reader) -> None:
        self.space, self.candidates, self._read = space, rows, read
        self._others = rows[:0]
        self._places = {number: place for place, number in enumerate(numbers.tolist())}

    def places(self, numbers: Sequence[int]) -> Indices:
        return np.array([self._places[number] for number in numbers], np.int64)

    def rows(self, numbers: Sequence[int]) -> Matrix:
        if new := [number for number in dict.fromkeys(numbers) if number not in self._places]:
            rows = self.space.rows([canonical(text) for text in self._read(new)])
            self._others = sparse.vstack([self._others, rows], format="csr")
            self._places |= {number: place for place, number in enumerate(new, len(self._places))}
        places, size = self.places(numbers), self.candidates.shape[0]
        inside = places < size
        if inside.all():
            return self.candidates[places]
        parts = [self.candidates[places[inside]], self._others[places[~inside] - size]]
        return sparse.vstack(parts, format="csr")[np.argsort(np.argsort(~inside, kind="stable"))]

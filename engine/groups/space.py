"""Documents as vectors: TF-IDF and, under the default preset, its leading singular directions."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse

from engine.errors import InputError
from engine.groups.matrices import Matrix, norms, scaled, singular_directions, unit
from engine.groups.texts import Budget, Texts
from engine.presets import Preset
from engine.progress import Progress
from engine.text.corpus import TermCounts
from engine.text.rows import Flags, Integers, Rows, batches
from engine.text.vocabulary import Vocabulary

LEARNING = Budget(50_000, 40_000_000)
_MOST_TERMS = 100_000
_FEW_DOCUMENTS = 50  # too few for a term's frequency to say much
_LEAST_RARITY = 1e-6  # so that texts that are all alike still have vectors
_CENTRING = 0.9  # all of the mean would leave nothing of texts that are all alike


class Space:
    """Learnt from as many of the texts as `LEARNING` allows; `others` places the rest.

    `weights` and `vectors` have a row for each of `indices`: the texts that were learnt from and
    have a term that counts.
    """

    def __init__(self, texts: Texts, preset: Preset, seed: int, progress: Progress) -> None:
        self.texts, self.preset, self.vocabulary = texts, preset, Vocabulary()
        drawn = texts.draw(texts.filled, LEARNING, seed)
        self.learnt = texts.read(drawn)
        if not self.learnt:
            raise InputError("There is nothing to group: no document has any text.")
        self.counted = TermCounts(self.vocabulary, batches(self.learnt, progress.part(0, 0.5)))
        if not len(self.counted.counts):
            raise InputError("There is nothing to group: no document has a letter or a digit.")
        progress.report("Finding the topics", 0.5)
        self.terms = _telling_terms(self.counted, preset)  # of the first columns
        self._to_columns = _columns(self.vocabulary, self.terms, preset)
        counts = self._counts(self.counted.terms, self.counted.counts)
        holders = np.bincount(counts.indices, minlength=counts.shape[1])
        self._rarity = np.log(len(drawn) / np.maximum(holders, 1), dtype=np.float32)
        placed = np.diff(counts.indptr) > 0
        self.indices, weights = drawn[placed], self._weigh(counts[placed])
        if preset is Preset.PUBLISHED:
            self.weights = self.vectors = unit(weights)
            return
        # Pivoted lengths, or a few rare words shared by two short texts would pass for a topic.
        lengths = norms(weights)
        self.weights = scaled(weights, 1 / (lengths + np.median(lengths) / 2))
        self._basis = singular_directions(self.weights, seed, progress)
        topics = unit(self.weights @ self._basis)
        self._mean = _CENTRING * topics.mean(axis=0)
        self.vectors = unit(topics - self._mean)

    def others(self, progress: Progress) -> Iterator[tuple[Integers, Flags, Matrix]]:
        """Batches of the texts that have no row, which of them have a word, and their vectors."""
        rest = np.setdiff1d(self.texts.filled, self.indices, assume_unique=True)
        for batch in self.texts.batches(rest):
            progress.report("Placing the documents", np.searchsorted(rest, batch[0]) / len(rest))
            yield batch, *self.place(self.texts.read(batch))

    def place(self, texts: Sequence[str]) -> tuple[Flags, Matrix]:
        """Which texts have a word, and their vectors: zero where none of the words counts."""
        parts, counts = zip(*map(self.vocabulary.count, batches(texts, Progress())), strict=True)
        terms = Rows.joined(parts)
        weights = self._weigh(self._counts(terms, np.concatenate(counts)))
        if self.preset is Preset.PUBLISHED:
            return terms.lengths > 0, unit(weights)
        topics = unit(weights @ self._basis)
        return terms.lengths > 0, unit(topics - self._mean * topics.any(axis=1, keepdims=True))

    def _counts(self, terms: Rows, counts: Integers) -> Matrix:
        shape = (len(terms), len(self.vocabulary))
        matrix = sparse.csr_array((counts.astype(np.float32), terms.values, _starts(terms)), shape)
        return matrix[:, : self._to_columns.shape[0]] @ self._to_columns

    def _weigh(self, counts: Matrix) -> Matrix:
        rarity = self._rarity[counts.indices]
        if self.preset is Preset.PUBLISHED:  # section 4.4.2
            counts.data = np.log1p(counts.data) * np.maximum(rarity, _LEAST_RARITY)
        else:
            counts.data = (1 + np.log(np.ceil(counts.data))) * (1 + rarity)
        return counts


def _starts(rows: Rows) -> Integers:
    """Narrow, or scipy would widen the values to match."""
    return rows.starts.astype(np.int32)


def _telling_terms(counted: TermCounts, preset: Preset) -> Integers:
    """Terms that tie a document to some others and tell it from the rest. Where most documents
    have none, any word but a function word will do or, failing that, any term."""
    terms, content = counted.terms, ~counted.function_words
    holders = np.bincount(terms.values, minlength=len(content))
    documents = np.count_nonzero(terms.lengths)
    shared = (holders > 1) & (holders < documents)
    if preset is Preset.DEFAULT:
        shared &= content & (holders <= 0.9 * documents) & (documents >= _FEW_DOCUMENTS)
    choices = (shared, content, holders > 0)
    kept = next(
        each for each in choices if 2 * np.count_nonzero(terms.sums(each[terms.values])) > documents
    )
    found = np.flatnonzero(kept)
    return found[np.argsort(-holders[found], kind="stable")[:_MOST_TERMS]]


def _columns(vocabulary: Vocabulary, terms: Integers, preset: Preset) -> Matrix:
    """What one use of each term adds to each column. An ideograph means something by itself, so
    it has a column too; it is met twice, in overlapping pairs."""
    ones, size = np.ones(len(terms), np.float32), len(vocabulary)
    places = (terms.astype(np.int32), np.arange(len(terms), dtype=np.int32))
    own = sparse.csr_array((ones, places), (size, len(terms)))
    ideographs = vocabulary.alphabet.matching(r"\p{Han}")
    if preset is Preset.PUBLISHED or not ideographs.any():
        return own
    spellings = vocabulary.spellings()
    held = spellings.keeping(ideographs[spellings.values])
    halves = np.full(len(held.values), 0.5, np.float32)
    shape = (size, len(ideographs))
    return sparse.hstack(
        [own, sparse.csr_array((halves, held.values, _starts(held)), shape)], "csr"
    )

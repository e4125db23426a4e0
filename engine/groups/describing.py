"""What a group is about: its most typical document and its keywords."""

import numpy as np

from engine.groups.matrices import Dense
from engine.groups.space import Space
from engine.text.keywords import keywords
from engine.text.noise import NoiseFilter
from engine.text.rows import Integers, code_points

_CANDIDATE_TERMS = 24
_EXAMPLES_A_TERM = 3
_EXAMPLE_LENGTH = 3000
_LONG = 3  # times the median number of terms
_CENTRAL = 200  # members searched for examples


class Describer:
    def __init__(self, space: Space) -> None:
        self._space = space
        self._lexicon = space.counted.lexicon(space.learnt)
        self._noise = NoiseFilter(space.vocabulary.alphabet, [code_points([""])])
        self._totals: Dense = space.weights.sum(axis=0)
        self._content = ~space.counted.function_words[space.terms]
        sizes = np.diff(space.weights.indptr)
        self._brevity = np.maximum(1, sizes / (_LONG * np.median(sizes))) ** -0.5

    def describe(self, rows: Integers, similarities: Dense) -> tuple[int, tuple[str, ...]]:
        """The typical one of a group's rows, and the group's keywords.

        A typical document is near the centre both in topics and in the very words it uses, and
        not merely because it is long enough to use them all.
        """
        weights = self._space.weights[rows]
        totals = weights.sum(axis=0)
        merits = (weights @ totals) * similarities * self._brevity[rows]
        central = np.argsort(-merits, kind="stable")[:_CENTRAL]
        columns = self._key_columns(totals)
        holds = weights[central][:, columns].toarray() > 0
        examples = central[(holds & (holds.cumsum(axis=0) <= _EXAMPLES_A_TERM)).any(axis=1)]
        return int(rows[central[0]]), self._spelt(self._space.terms[columns], rows[examples])

    def _key_columns(self, totals: Dense) -> Integers:
        """A term ranks by its weight in the group, and by how much of its weight is there."""
        held = np.flatnonzero(totals[: len(self._content)] * self._content)
        merits = totals[held] * np.sqrt(totals[held] / self._totals[held])
        return held[np.argsort(-merits, kind="stable")[:_CANDIDATE_TERMS]]

    def _spelt(self, terms: Integers, examples: Integers) -> tuple[str, ...]:
        """Terms as some members spell them, grown into their usual phrases."""
        space = self._space
        texts = [
            f"{text[:_EXAMPLE_LENGTH]}\n" for text in space.texts.read(space.indices[examples])
        ]
        text, points = "".join(texts), code_points(texts)
        everywhere = space.vocabulary.locate(points.values).terms
        uses = space.vocabulary.locate(self._noise.blank(points).values)
        # Words of addresses and signatures help to group documents, but make poor keywords.
        seeds = [
            term
            for term in terms.tolist()
            if 2 * np.count_nonzero(uses.terms == term) > np.count_nonzero(everywhere == term)
        ]
        found = keywords(text, np.zeros(len(text)), uses, seeds, self._lexicon)
        return _without_variants([keyword.text for keyword in found])


def _without_variants(words: list[str]) -> tuple[str, ...]:
    """Of "file" and "files", only the first."""
    kept: list[str] = []
    for word in words:
        pairs = (sorted((word.casefold(), other.casefold()), key=len) for other in kept)
        if not any(len(a) >= max(3, len(b) - 1) and b.startswith(a) for a, b in pairs):
            kept.append(word)
    return tuple(kept)

"""Texts as terms for the model, and its scores for those terms back in the texts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine._native import lib
from engine.progress import Progress
from engine.sampling.model import Pieces, Settings
from engine.sampling.weights import Weights
from engine.text.corpus import TermCounts
from engine.text.keywords import Keyword, keywords
from engine.text.noise import NoiseFilter
from engine.text.rows import Floats, Integers, Rows, batches, code_points, ranges
from engine.text.vocabulary import Vocabulary

ORDER = 5


@dataclass(frozen=True)
class Explanation:
    scores: Floats  # for each code point; NaN where the text was not read
    keywords: tuple[Keyword, ...]


class CorpusTerms:
    def __init__(self, texts: Sequence[str], progress: Progress) -> None:
        self._texts = texts
        self.vocabulary = vocabulary = Vocabulary()
        self._noise = NoiseFilter(vocabulary.alphabet, batches(texts, progress.part(0, 0.4)))
        prose = map(self._noise.blank, batches(texts, progress.part(0.4, 1)))
        self.counted = TermCounts(vocabulary, prose)
        self.spellings = vocabulary.spellings()
        self._lexicon = self.counted.lexicon(texts)
        # Within a word the longest context wins nearly always, so the mixture is not computed.
        size = max(2, len(vocabulary.alphabet))
        self.settings = Settings(size, ORDER, alpha=1 - 1 / size, lowest_order=ORDER)

    def pieces(self, documents: Rows, weights: Weights, stems: Integers | None = None) -> Pieces:
        """Documents of terms, with weights for the first so many, and then one more to be known.

        That one holds each symbol as a term. Without it, the first letter of the first pick would
        halve the odds of every other, and its word would be blamed for a loss that any must cause.
        With `stems`, it also holds the first so many symbols of each term.
        """
        used = np.zeros(len(self.spellings), np.bool_)
        used[documents.values] = True  # the other terms stay out of the tree
        terms, size = np.flatnonzero(used), len(self.vocabulary.alphabet)
        numbers = np.empty(len(used), np.int32)
        numbers[terms] = np.arange(len(terms))
        spellings = [self.spellings.chosen(terms, self.spellings.lengths[terms])]
        spellings.append(Rows(np.arange(size, dtype=np.uint16), np.arange(size + 1)))
        if stems is not None:
            spellings.append(self.spellings.chosen(terms, stems[terms]))
        known = np.arange(len(terms), sum(map(len, spellings)), dtype=np.int32)
        renumbered = Rows(numbers[documents.values], documents.starts)
        documents = Rows.joined([renumbered, Rows.of_lengths(known, [len(known)])])
        weights = np.pad(weights, (0, len(documents.values) - len(weights)))
        return Pieces(Rows.joined(spellings), documents, weights)

    def explain(
        self, index: int, terms: Integers, weights: Weights, symbol_scores: Floats
    ) -> Explanation:
        """A term's scores go to its first use. Later uses teach nothing new, and score 0."""
        text = self._texts[index]
        points = self._noise.blank(code_points([text])).values
        uses = self.vocabulary.locate(points)
        distinct, first_uses = np.unique(uses.terms, return_index=True)
        starts = uses.starts[first_uses[np.searchsorted(distinct, terms)]]
        widths = self.vocabulary.alphabet.characters["width"][points].astype(np.int64)
        lengths = self.spellings.lengths[terms]
        symbols = ranges((np.cumsum(widths) - widths)[starts], lengths)
        origins = np.repeat(np.arange(len(text)), widths)[symbols]
        scores = np.bincount(origins, symbol_scores, len(text)).astype(np.float64)
        scores[points == lib.TEXT_BLANK] = np.nan
        values = np.add.reduceat(symbol_scores, np.cumsum(lengths) - lengths)
        seeds = terms[np.lexsort((-weights, -values * weights))].tolist()
        return Explanation(scores, keywords(text, scores, uses, seeds, self._lexicon))

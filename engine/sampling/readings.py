"""The presets: two ways to turn texts into what the model counts, and its scores back into text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from engine._native import lib
from engine.progress import Progress
from engine.sampling.model import Pieces, Settings
from engine.sampling.weights import novelty, telling_terms, weigh
from engine.text.corpus import TermCounts
from engine.text.keywords import Keyword, keywords
from engine.text.noise import NoiseFilter
from engine.text.rows import Flags, Floats, Rows, batches, code_points, ranges
from engine.text.symbols import ALPHABET_SIZE, symbol_origins, to_symbols
from engine.text.vocabulary import Vocabulary

ORDER = 5
_WEIGHT_OF_THE_KNOWN = 0.001


@dataclass(frozen=True)
class Explanation:
    scores: Floats  # for each code point; NaN where the text was not read
    keywords: tuple[Keyword, ...]


class Reading(Protocol):
    """The model's documents are the texts, in order, and then what is already known."""

    pieces: Pieces
    settings: Settings
    empty: Flags  # for each text
    copies: Flags  # texts that read the same as an earlier one
    costs: Floats  # what each text's gain is divided by for ranking

    def explain(self, document: int, symbol_scores: Floats) -> Explanation: ...


class PublishedReading:
    """Sections 4.4.2 and 4.4.3: each text whole, in 28 symbols, under the full mixture."""

    def __init__(self, texts: Sequence[str], background: Sequence[str], progress: Progress) -> None:
        self._texts = texts
        symbols = Rows.joined(map(to_symbols, batches([*texts, *background], progress)))
        self.pieces = Pieces.whole(symbols)
        self.settings = Settings(ALPHABET_SIZE, ORDER, alpha=1 - 1 / ALPHABET_SIZE)
        self.empty: Flags = symbols.lengths[: len(texts)] == 0
        self.copies = symbols.repeats()[: len(texts)]
        self.costs = np.ones(len(texts))

    def explain(self, document: int, symbol_scores: Floats) -> Explanation:
        text = self._texts[document]
        scores = np.full(len(text), np.nan)
        scores[symbol_origins(text)] = symbol_scores
        points, vocabulary = code_points([text]), Vocabulary()
        lexicon = TermCounts(vocabulary, [points]).lexicon([text])
        uses = vocabulary.locate(points.values)
        running = np.concatenate(([0], np.nancumsum(scores)))
        values = np.bincount(uses.terms, running[uses.ends] - running[uses.starts])
        seeds = np.argsort(-values, kind="stable").tolist()
        return Explanation(scores, keywords(text, scores, uses, seeds, lexicon))


class TermReading:
    """Each text as its strongest terms, once each, in the corpus's own alphabet."""

    def __init__(
        self, texts: Sequence[str], background: Sequence[str], seed: int, progress: Progress
    ) -> None:
        self._texts, everything = texts, [*texts, *background]
        self._vocabulary = vocabulary = Vocabulary()
        self._noise = NoiseFilter(vocabulary.alphabet, batches(everything, progress.part(0, 0.3)))
        prose = map(self._noise.blank, batches(everything, progress.part(0.3, 0.8)))
        counted = TermCounts(vocabulary, prose)
        self._lexicon = counted.lexicon(everything)
        terms = counted.terms.part(0, len(texts))
        self.empty: Flags = terms.lengths == 0
        self.copies = terms.repeats()
        progress.report("Weighing the words", 0.8)
        self.pieces = _term_pieces(vocabulary, counted, self.copies, seed, progress)
        # Within a word the longest context wins nearly always, so the mixture is not computed.
        size = max(2, len(vocabulary.alphabet))
        self.settings = Settings(size, ORDER, alpha=1 - 1 / size, lowest_order=ORDER)
        self.costs = (self.pieces.documents.lengths[: len(texts)] + 1.0) ** 0.25

    def explain(self, document: int, symbol_scores: Floats) -> Explanation:
        """A term's scores go to its first use. Later uses teach nothing new, and score 0."""
        text, terms = self._texts[document], self.pieces.documents[document]
        points = self._noise.blank(code_points([text])).values
        uses = self._vocabulary.locate(points)
        distinct, first_uses = np.unique(uses.terms, return_index=True)
        starts = uses.starts[first_uses[np.searchsorted(distinct, terms)]]
        widths = self._vocabulary.alphabet.characters["width"][points].astype(np.int64)
        lengths = self.pieces.spellings.lengths[terms]
        symbols = ranges((np.cumsum(widths) - widths)[starts], lengths)
        origins = np.repeat(np.arange(len(text)), widths)[symbols]
        scores = np.bincount(origins, symbol_scores, len(text)).astype(np.float64)
        scores[points == lib.TEXT_BLANK] = np.nan
        values = np.add.reduceat(symbol_scores, np.cumsum(lengths) - lengths)
        weights = self.pieces.weights[self.pieces.documents.span(document)]
        seeds = terms[np.lexsort((-weights, -values))].tolist()
        return Explanation(scores, keywords(text, scores, uses, seeds, self._lexicon))


def _term_pieces(
    vocabulary: Vocabulary, counted: TermCounts, copies: Flags, seed: int, progress: Progress
) -> Pieces:
    corpus = counted.terms.part(0, len(copies))
    known = counted.terms.part(len(copies), len(counted.terms))
    original = corpus.spread(~copies)
    corpus, counts = corpus.keeping(original), counted.counts[: len(original)][original]
    telling = telling_terms(corpus, counted.function_words)
    terms, weights = weigh(corpus.keeping(telling), counts[telling], seed=seed, progress=progress)
    if len(known.values):
        new = novelty(corpus, known, len(vocabulary))
        weights *= (new * new + _WEIGHT_OF_THE_KNOWN)[terms.values]
        # A passing mention in the background does not make a subject known.
        known = known.keeping(new[known.values] < 0.5)
    documents = Rows.joined([terms, known])
    # Terms that no document keeps are spelt as nothing, and so stay out of the tree.
    spellings = vocabulary.spellings()
    used = np.bincount(documents.values, minlength=len(spellings)) > 0
    spellings = spellings.keeping(spellings.spread(used))
    spellings, documents = _with_alphabet(spellings, documents, len(vocabulary.alphabet))
    return Pieces(spellings, documents, np.pad(weights, (0, len(documents.values) - len(weights))))


def _with_alphabet(spellings: Rows, documents: Rows, size: int) -> tuple[Rows, Rows]:
    """Adds each symbol as a known term. Without them, the first letter of the first pick would
    halve the odds of every other, and its word would be blamed for a loss that any must cause."""
    letters = Rows(np.arange(size, dtype=np.uint16), np.arange(size + 1))
    primer = Rows.of_lengths(np.arange(size, dtype=np.int32) + len(spellings), [size])
    return Rows.joined([spellings, letters]), Rows.joined([documents, primer])

"""The presets: two ways to turn texts into what the model counts, and its scores back into text."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from engine.progress import Progress
from engine.sampling.model import Pieces, Settings
from engine.sampling.terms import ORDER, CorpusTerms, Explanation
from engine.sampling.weights import Weights, novelty, telling_terms, weigh
from engine.text.corpus import TermCounts
from engine.text.keywords import keywords
from engine.text.rows import Flags, Floats, Rows, batches, code_points
from engine.text.symbols import ALPHABET_SIZE, symbol_origins, to_symbols
from engine.text.vocabulary import Vocabulary

_WEIGHT_OF_THE_KNOWN = 0.001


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
        return explain_words(text, scores)


def explain_words(text: str, scores: Floats) -> Explanation:
    """Keywords for a text that was scored whole."""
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
        self._terms = CorpusTerms([*texts, *background], progress.part(0, 0.8))
        terms = self._terms.counted.terms.part(0, len(texts))
        self.empty: Flags = terms.lengths == 0
        self.copies = terms.repeats()
        progress.report("Weighing the words", 0.8)
        self._documents, weights = _strongest_terms(self._terms, self.copies, seed, progress)
        self.pieces = self._terms.pieces(self._documents, weights)
        self.settings = self._terms.settings
        self.costs = (self.pieces.documents.lengths[: len(texts)] + 1.0) ** 0.25

    def explain(self, document: int, symbol_scores: Floats) -> Explanation:
        documents = self._documents
        weights = self.pieces.weights[documents.span(document)]
        return self._terms.explain(document, documents[document], weights, symbol_scores)


def _strongest_terms(
    corpus_terms: CorpusTerms, copies: Flags, seed: int, progress: Progress
) -> tuple[Rows, Weights]:
    counted = corpus_terms.counted
    corpus = counted.terms.part(0, len(copies))
    known = counted.terms.part(len(copies), len(counted.terms))
    original = corpus.spread(~copies)
    corpus, counts = corpus.keeping(original), counted.counts[: len(original)][original]
    telling = telling_terms(corpus, counted.function_words)
    terms, weights = weigh(corpus.keeping(telling), counts[telling], seed=seed, progress=progress)
    if len(known.values):
        new = novelty(corpus, known, len(corpus_terms.vocabulary))
        weights *= (new * new + _WEIGHT_OF_THE_KNOWN)[terms.values]
        # A passing mention in the background does not make a subject known.
        known = known.keeping(new[known.values] < 0.5)
    return Rows.joined([terms, known]), weights

"""The presets: two ways to hold the past, and to pick from a period in its light.

A stream is given the texts in the calendar's order, and is asked for periods in ascending order.
Its picks are indexed in that order, and do not depend on which periods it was asked for before.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from engine.presets import Preset
from engine.progress import Progress
from engine.sampling.model import Model, Pieces, Role, Settings
from engine.sampling.picker import Pick, Picker
from engine.sampling.readings import explain_words
from engine.sampling.search import Search
from engine.sampling.terms import ORDER, CorpusTerms, Explanation
from engine.sampling.weights import Weights
from engine.text.rows import Floats, Rows, code_points
from engine.timeline.bursts import Likeness, Window, newsworthy
from engine.timeline.past import Past
from engine.timeline.periods import Calendar

_BYTES = 256
_REACHES_IN_A_PERIOD = 6
_LOOK_AHEAD_WEIGHT = 0.3
_LONG_GAP = 3  # periods, across which the look-ahead counts half as much
_LENGTH_COST = 0.7
_SAME_STORY = 0.25
_LONGEST_CONTEXT = 9
_STEM = 2  # symbols
_DATE_WORDS = """monday tuesday wednesday thursday friday saturday sunday january february march
april may june july august september october november december jan feb mar apr jun jul aug sep sept
oct nov dec"""  # they come in bursts, and are not news


class ByteStream:
    """Algorithm 3 as printed: one model of raw bytes, whose sample is all the earlier text."""

    def __init__(
        self, texts: Sequence[str], calendar: Calendar, seed: int, progress: Progress
    ) -> None:
        self._texts, self._calendar, self._seed = texts, calendar, seed
        encoded = [text.encode(errors="surrogatepass") if text.strip() else b"" for text in texts]
        symbols = np.frombuffer(b"".join(encoded), np.uint8).astype(np.uint16)
        pieces = Pieces.whole(Rows.of_lengths(symbols, [len(each) for each in encoded]))
        self._model = Model(pieces, Settings(_BYTES, ORDER, alpha=1 - 1 / _BYTES), progress)
        self._known = 0

    def picks(self, period: int) -> Iterator[Pick]:
        model, own = self._model, self._calendar.span(period, period + 1)
        model.assign(np.arange(self._known, own.start), Role.SAMPLE)
        model.assign(np.arange(own.start, self._calendar.span(period, period + 2).stop), Role.DATA)
        self._known = own.start
        search = Search(model, np.ones(own.stop), exact=False, seed=self._seed)
        candidates = own.start + np.flatnonzero(model.lengths[own])
        picker = Picker(model, search, candidates, self._explain, Preset.PUBLISHED)
        while picker.left:
            yield picker.pick()

    def _explain(self, document: int, byte_scores: Floats) -> Explanation:
        text = self._texts[document]
        widths = 1 + np.searchsorted([0x80, 0x800, 0x10000], code_points([text]).values, "right")
        return explain_words(text, np.add.reduceat(byte_scores, np.cumsum(widths) - widths))


class TermStream:
    """The past is how many documents held each term. It decides what counts as data, in a small
    model for each period: as a sample, one old mention of a name would hide all news of it."""

    def __init__(
        self, texts: Sequence[str], calendar: Calendar, seed: int, progress: Progress
    ) -> None:
        self._calendar, self._seed = calendar, seed
        self._quiet = Progress()
        self._quiet.stop_flag = progress.stop_flag
        self._corpus = CorpusTerms(texts, progress)
        terms = self._corpus.counted.terms
        dull = self._corpus.counted.function_words.copy()
        date_words = self._corpus.vocabulary.locate(code_points([_DATE_WORDS]).values).terms
        dull[date_words[date_words >= 0]] = True
        telling = ~dull[terms.values]
        self._terms, self._counts = terms.keeping(telling), self._corpus.counted.counts[telling]
        # Known from the start, or "co" would be picked for what it teaches of "coffee".
        self._stems = np.minimum(self._corpus.spellings.lengths - 1, _STEM)
        self._endings = self._corpus.spellings.lengths - self._stems
        self._past = Past(self._terms, calendar, len(dull))
        # A long context keeps "application" from being picked for what it teaches of "location".
        order = min(_LONGEST_CONTEXT, self._corpus.settings.highest_order)
        self._settings = replace(self._corpus.settings, order=order, lowest_order=order)

    def picks(self, period: int) -> Iterator[Pick]:
        own = self._calendar.span(period, period + 1)
        size, window = own.stop - own.start, self._window(period)
        if not window.terms.starts[size]:
            return
        terms, news = newsworthy(window)
        likeness, lengths = Likeness(terms, news), window.terms.lengths + 1.0
        weights = self._weights(period, terms, news / terms.spread(np.sqrt(lengths)))
        model = Model(self._corpus.pieces(terms, weights, self._stems), self._settings, self._quiet)
        model.assign([len(terms)], Role.SAMPLE)
        unpicked = terms.lengths > 0
        model.assign(np.flatnonzero(unpicked), Role.DATA)

        def explain(document: int, scores: Floats) -> Explanation:
            used = (terms[document], weights[terms.span(document)])
            return self._corpus.explain(own.start + document, *used, scores)

        costs = (lengths + np.median(lengths)) ** _LENGTH_COST
        search = Search(model, costs, exact=False, seed=self._seed)
        picker = Picker(model, search, np.flatnonzero(unpicked[:size]), explain, Preset.DEFAULT)
        while picker.left:
            pick = picker.pick()
            yield replace(pick, index=own.start + pick.index)
            unpicked[pick.index] = False
            told = np.flatnonzero(unpicked & (likeness.to(pick.index) > _SAME_STORY))
            model.assign(told, Role.UNUSED)
            picker.postpone(told)

    def _window(self, period: int) -> Window:
        calendar = self._calendar
        both = calendar.span(period, period + 2)
        terms = self._terms.part(both.start, both.stop)
        counts = self._counts[self._terms.starts[both.start] : self._terms.starts[both.stop]]
        original = terms.spread(~terms.repeats())  # a copy is not a second report
        terms, counts = terms.keeping(original), counts[original]
        expected = self._past.rates(period, terms.values) * len(terms.values)
        reach = calendar.days_in(period) // _REACHES_IN_A_PERIOD
        return Window(terms, counts, calendar.days[both], expected, reach)

    def _weights(self, period: int, terms: Rows, news: Floats) -> Weights:
        """For each symbol of a term, so that a long word is no more news than a short one."""
        calendar, own = self._calendar, self._calendar.span(period, period + 1)
        weights: Floats = news / self._endings[terms.values]
        gap = calendar.gap_before(period + 1) / calendar.days_in(period)
        weights[terms.starts[own.stop - own.start] :] *= _LOOK_AHEAD_WEIGHT / (1 + gap / _LONG_GAP)
        weights /= weights.mean()
        return weights.astype(np.float32)

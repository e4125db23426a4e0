"""One round after another: find the best candidate, learn it, and say why it was picked."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.presets import Preset
from engine.sampling.model import Model
from engine.sampling.search import Round, Search
from engine.sampling.terms import Explanation
from engine.text.keywords import Keyword
from engine.text.rows import Floats, Integers


@dataclass(frozen=True, eq=False)
class Pick:
    index: int  # into the texts
    gain: float  # bits saved on each symbol of the documents not picked yet
    importance: float | None  # gain over the round's median gain; None if it gains nothing
    explained: float  # the part of the corpus's bits that the picks so far save, from 0 to 1
    scores: Floats  # each code point's part of the gain; NaN where the text was not read
    keywords: tuple[Keyword, ...]


class Picker:
    """Picks among `candidates`, given in ascending order, once the model's roles are assigned."""

    def __init__(
        self,
        model: Model,
        search: Search,
        candidates: Integers,
        explain: Callable[[int, Floats], Explanation],
        preset: Preset,
    ) -> None:
        self._model, self._search, self._explain, self._preset = model, search, explain, preset
        self._waiting = np.zeros(len(model.lengths), np.bool_)
        self._waiting[candidates] = True
        self._postponed = np.zeros_like(self._waiting)
        self._bits_at_first = model.data_bits
        self.left = len(candidates)

    def postpone(self, documents: Integers | int) -> None:
        """Make candidates wait until nothing else is left."""
        self._postponed[documents] |= self._waiting[documents]
        self._waiting[documents] = False

    def pick(self, admit: Callable[[int], bool] = lambda _: True) -> Pick:
        """The next pick, indexed as in the model. Those that `admit` refuses are postponed."""
        found = self._round(admit)
        self._waiting[found.best] = self._postponed[found.best] = False
        self.left -= 1
        symbol_scores = self._model.take(found.best)
        explanation = self._explain(found.best, symbol_scores)
        gain = float(symbol_scores.sum())
        return Pick(
            index=found.best,
            gain=gain,
            importance=self._importance(gain, found.typical_gains),
            explained=min(1.0, max(0.0, 1 - self._model.data_bits / self._bits_at_first)),
            scores=explanation.scores,
            keywords=explanation.keywords,
        )

    def _round(self, admit: Callable[[int], bool]) -> Round:
        def admit_or_postpone(document: int) -> bool:
            if not (admitted := admit(document)):
                self.postpone(document)
            return admitted

        if self._waiting.any():
            found = self._search.round(np.flatnonzero(self._waiting), admit_or_postpone)
            if found:
                return found
        found = self._search.round(np.flatnonzero(self._postponed))
        assert found
        return found

    def _importance(self, gain: float, others: Floats) -> float | None:
        """Section 4.7.3. A median near zero would make the ratio huge, so the default preset
        takes it over the candidates that gain something."""
        if self._preset is Preset.DEFAULT:
            others = others[others > 0]
        median = float(np.median(others)) if len(others) else 0.0
        return gain / median if gain > 0 and median > 0 else None

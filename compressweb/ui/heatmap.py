"""Text coloured by a score for each character.

Scores come one to a code point. They are summed here over graphemes and words, so the browser
never counts characters.
"""

from dataclasses import dataclass
from functools import cached_property
from html import escape
from itertools import pairwise

import numpy as np
import regex
from django.utils.safestring import SafeString
from numpy.typing import NDArray

from compressweb.scripts import UNSPACED

SHADES = 6
_PASSAGE_WORDS = 8
_PASSAGE_CHARACTERS = 160
_BLOCK_CHARACTERS = 2000  # the browser lays out only the blocks that are on screen
_GRAPHEME = regex.compile(r"\X")
# A word keeps the spaces and punctuation after it, so that words add up to the same total.
_WORD = regex.compile(
    rf"(?:{UNSPACED}|(?:(?!{UNSPACED})\w|(?<=\w)['’](?=\w)){{1,40}}|(?s:.))[^\w\n]{{0,8}}\n*"
)


@dataclass(frozen=True)
class Passage:
    text: str
    score: float
    word: int  # the position of its first word among the coloured ones


@dataclass(frozen=True)
class Heatmap:
    """Show with `{% heatmap it %}`."""

    text: str
    scores: NDArray[np.floating]  # in `unit`; NaN where the text was not scored
    positive: str  # what a positive score speaks for, such as "spam"
    negative: str
    unit: str  # follows a number: "%" or " bits"
    base: float = 0.0  # a part of the total that belongs to no character
    two_sided: bool = True  # whether to list the strongest negative passages too

    def __post_init__(self) -> None:
        if len(self.scores) != len(self.text):
            raise ValueError(f"{len(self.scores)} scores for {len(self.text)} characters")

    @property
    def coloured_total(self) -> float:
        return float(np.nansum(self.scores, dtype=np.float64))

    @property
    def total(self) -> float:
        return self.base + self.coloured_total

    @property
    def has_unscored(self) -> bool:
        return bool(np.isnan(self.scores).any())

    def html(self) -> SafeString:
        words, blocks = self._word_markup(), list[str]()
        start = 0
        for index, end in enumerate(self._word_edges[1:].tolist()):
            size = end - self._word_edges[start]
            ends_line = self.text[end - 1] == "\n" or size > 10 * _BLOCK_CHARACTERS
            if (ends_line and size > _BLOCK_CHARACTERS) or end == len(self.text):
                blocks.append(f"<div>{''.join(words[start : index + 1])}</div>")
                start = index + 1
        return SafeString("".join(blocks))

    def strongest(self, sign: int = 1, count: int = 3) -> list[Passage]:
        """The runs of a few words that add most to the total, or with -1 take most from it."""
        scored = ~np.isnan(self._word_scores)
        left = sign * np.nan_to_num(self._word_scores, nan=0.0)
        passages: list[Passage] = []
        while len(passages) < count and len(left):
            windows = np.convolve(left, np.ones(_PASSAGE_WORDS))
            end = int(windows.argmax()) + 1
            if windows[end - 1] <= 0:
                break
            start = max(end - _PASSAGE_WORDS, 0)
            first, last = np.flatnonzero(left[start:end] > 0)[[0, -1]] + start
            text = self.text[self._word_edges[first] : self._word_edges[last + 1]]
            score = float(np.nansum(self._word_scores[first : last + 1]))
            text = " ".join(text[:_PASSAGE_CHARACTERS].split())
            passages.append(Passage(text, score, int(scored[:first].sum())))
            left[first : last + 1] = -1e30
        return sorted(passages, key=lambda passage: -abs(passage.score))

    def sides(self) -> list[tuple[str, list[Passage]]]:
        signs = [(self.positive, 1), (self.negative, -1)][: 1 + self.two_sided]
        return [(side, passages) for side, sign in signs if (passages := self.strongest(sign))]

    @cached_property
    def _graphemes(self) -> list[str]:
        return _GRAPHEME.findall(self.text)

    @cached_property
    def _grapheme_edges(self) -> NDArray[np.int64]:
        return _edges(self._graphemes)

    @cached_property
    def _word_edges(self) -> NDArray[np.int64]:
        return np.intersect1d(_edges(_WORD.findall(self.text)), self._grapheme_edges, True)

    @cached_property
    def _word_scores(self) -> NDArray[np.float64]:
        return self._sums(self._word_edges)

    def _sums(self, edges: NDArray[np.int64]) -> NDArray[np.float64]:
        """The score between each pair of edges; NaN if nothing there was scored."""
        sums = np.add.reduceat(np.nan_to_num(self.scores.astype(np.float64)), edges[:-1])
        return np.where(np.logical_and.reduceat(np.isnan(self.scores), edges[:-1]), np.nan, sums)

    def _word_markup(self) -> list[str]:
        """<b> is a word and <i> a grapheme in it. Text that was not scored stands outside both."""
        scores = self._sums(self._grapheme_edges)
        escaped = {grapheme: escape(grapheme, quote=False) for grapheme in set(self._graphemes)}
        letters = [escaped[grapheme] for grapheme in self._graphemes]
        for index, attributes in _attributes(scores):
            letters[index] = f"<i {attributes}>{letters[index]}</i>"
        bounds = np.searchsorted(self._grapheme_edges, self._word_edges).tolist()
        words = ["".join(letters[start:end]) for start, end in pairwise(bounds)]
        for index, attributes in _attributes(self._word_scores):
            words[index] = f"<b {attributes}>{words[index]}</b>"
        return words


def _edges(pieces: list[str]) -> NDArray[np.int64]:
    return np.cumsum([0, *map(len, pieces)], dtype=np.int64)


def _attributes(scores: NDArray[np.float64]) -> list[tuple[int, str]]:
    """Each scored piece's shade and value. A few extremes do not wash out the rest."""
    scored = np.flatnonzero(~np.isnan(scores))
    values = scores[scored]
    sizes = np.abs(values)
    darkest = np.quantile(sizes[sizes > 0], 0.98) if sizes.any() else 1.0
    shades = np.rint(SHADES * np.minimum(sizes / darkest, 1) ** 0.7).astype(int)
    return [
        (index, f"class={'p' if value > 0 else 'n'}{shade} data-v={value:.4g}")
        for index, value, shade in zip(
            scored.tolist(), values.tolist(), shades.tolist(), strict=True
        )
    ]

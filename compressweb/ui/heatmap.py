"""Text coloured by a score for each character.

The page gets the text whole, in blocks, and static/js/heatmap.js colours those near the screen.
Scores come one to a code point. Graphemes, words and the browser's UTF-16 units are counted here.
"""

from base64 import b64encode
from dataclasses import dataclass
from functools import cached_property
from html import escape
from itertools import pairwise

import numpy as np
import regex
from django.utils.safestring import SafeString
from numpy.typing import NDArray

from compressweb.scripts import UNSPACED

Edges = NDArray[np.int64]  # where each piece of the text starts, and where the last one ends

_PASSAGE_WORDS = 8
_PASSAGE_CHARACTERS = 160
# A block ends with a line. Only a very long line is cut, after a space if it has one.
_BLOCK = regex.compile(r"(?s).{1,1000}(?:[^\n]{0,3000}+(?:\n|\Z)|.{0,3000}(?= )\X|.{0,3000}\X)")
_GRAPHEME = regex.compile(r"\X")
# A word keeps the spaces and punctuation after it, so that words add up to the same total.
_WORD = regex.compile(
    rf"(?:{UNSPACED}|(?:(?!{UNSPACED})\w|(?<=\w)['’](?=\w)){{1,40}}|(?s:.))[^\w\n]{{0,8}}\n*"
)


@dataclass(frozen=True)
class Passage:
    text: str
    score: float
    block: int  # where it starts
    word: int  # in that block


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

    @property
    def is_one_word(self) -> bool:
        return len(self._words) == 2

    def darkest(self) -> dict[str, float]:
        """The score that gets full colour. A few extremes do not wash out the rest."""
        return {"characters": _high(self._sums(self._graphemes)), "words": _high(self._word_scores)}

    def html(self) -> SafeString:
        starts = np.full(len(self.text), b"-")
        starts[self._graphemes[:-1]] = b"c"
        starts[self._words[:-1]] = b"w"
        spans = (slice(start, end) for start, end in pairwise(self._blocks.tolist()))
        return SafeString("".join(_block(self.text[s], self.scores[s], starts[s]) for s in spans))

    def strongest(self, sign: int = 1, count: int = 3) -> list[Passage]:
        """The runs of a few words that add most to the total, or with -1 take most from it."""
        left = sign * self._word_scores
        passages: list[Passage] = []
        while len(passages) < count and len(left):
            windows = np.convolve(left, np.ones(_PASSAGE_WORDS))
            end = int(windows.argmax()) + 1
            if windows[end - 1] <= 0:
                break
            start = max(end - _PASSAGE_WORDS, 0)
            first, last = np.flatnonzero(left[start:end] > 0)[[0, -1]] + start
            passages.append(self._passage(first, last + 1))
            left[first : last + 1] = -1e30
        return sorted(passages, key=lambda passage: -abs(passage.score))

    def sides(self) -> list[tuple[str, list[Passage]]]:
        signs = [(self.positive, 1), (self.negative, -1)][: 1 + self.two_sided]
        return [(side, passages) for side, sign in signs if (passages := self.strongest(sign))]

    def _passage(self, first_word: int, end_word: int) -> Passage:
        start, end = self._words[[first_word, end_word]]
        block = int(np.searchsorted(self._blocks, start, "right")) - 1
        return Passage(
            text=" ".join(self.text[start:end][:_PASSAGE_CHARACTERS].split()),
            score=float(self._word_scores[first_word:end_word].sum()),
            block=block,
            word=int(first_word - np.searchsorted(self._words, self._blocks[block])),
        )

    @cached_property
    def _blocks(self) -> Edges:
        return np.array([0, *(block.end() for block in _BLOCK.finditer(self.text))])

    @cached_property
    def _graphemes(self) -> Edges:
        return self._cut(_GRAPHEME)

    @cached_property
    def _words(self) -> Edges:
        return np.intersect1d(self._cut(_WORD), self._graphemes, assume_unique=True)

    @cached_property
    def _word_scores(self) -> NDArray[np.float64]:
        return self._sums(self._words)

    def _cut(self, piece: regex.Pattern[str]) -> Edges:
        """A block with no score stays whole, so a book's unread part costs next to nothing."""
        lengths = [0]
        for start, end in pairwise(self._blocks.tolist()):
            if np.isnan(self.scores[start:end]).all():
                lengths.append(end - start)
            else:
                lengths += map(len, piece.findall(self.text[start:end]))
        return np.cumsum(lengths)

    def _sums(self, edges: Edges) -> NDArray[np.float64]:
        return np.asarray(np.add.reduceat(np.nan_to_num(self.scores), edges[:-1], dtype=np.float64))


def _high(scores: NDArray[np.float64]) -> float:
    """The size that 2% of the scores pass, or fewer where those would fill a screen."""
    sizes = np.abs(scores[scores != 0])
    return float(np.quantile(sizes, max(0.98, 1 - 200 / len(sizes)))) if len(sizes) else 1.0


def _block(text: str, scores: NDArray[np.floating], starts: NDArray[np.bytes_]) -> str:
    """For each UTF-16 unit, its score as a 32-bit float, and whether it starts a word (w), only a
    grapheme (c) or neither (-)."""
    # An HTML parser would drop these two, and so shift every colour after them.
    markup = escape(text, quote=False).replace("\r\n", "&#13;\n").replace("\0", "\ufffd")
    if np.isnan(scores).all():
        return f"<text-block>{markup}</text-block>"
    code_points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
    second_units = np.flatnonzero(code_points > 0xFFFF) + 1
    packed = b64encode(np.insert(scores.astype("<f4"), second_units, np.nan).data).decode()
    marks = np.insert(starts, second_units, b"-").tobytes().decode()
    return f'<text-block data-scores="{packed}" data-starts="{marks}">{markup}</text-block>'

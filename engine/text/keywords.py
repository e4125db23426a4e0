"""Keywords: the terms that earn a document most, grown into the phrases they belong to."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import regex

from engine.text.rows import Flags, Floats, Integers, Rows, distinct, ranges
from engine.text.vocabulary import Uses

_KEYWORDS = 8
_MOST_WORDS = 3  # in a phrase
_MOST_RUNS = 7  # overlapping, in a script without spaces
_GRAPHEME = regex.compile(r"\X")
_LONGEST_GRAPHEME = 16


@dataclass(frozen=True)
class Keyword:
    text: str  # as spelt in the document
    share: float  # of the document's gain, from 0 to 1


@dataclass(frozen=True)
class Lexicon:
    """What the corpus knows of each term."""

    function_words: Flags
    postings: Rows  # the documents that hold it


def keywords(
    text: str, scores: Floats, uses: Uses, seeds: Iterable[int], lexicon: Lexicon
) -> tuple[Keyword, ...]:
    """The keywords that grow from `seeds`, which are terms in order of merit.

    Those that earn nothing are given, with no share, only when there are no others.
    """
    claimed = np.zeros(len(text), np.bool_)
    found: list[tuple[str, float]] = []
    for seed in seeds:
        places = np.flatnonzero(uses.terms == seed)
        first = places[0]
        if lexicon.function_words[seed] or claimed[uses.starts[first] : uses.ends[first]].any():
            continue
        phrase = _Phrase(text, uses, lexicon, places, claimed)
        covered = phrase.positions()
        covered = covered[~claimed[covered]]
        claimed[covered] = True
        found.append((phrase.spelling(), float(np.nansum(scores[covered]))))
        if len(found) == _KEYWORDS:
            break
    gain = float(np.nansum(scores))
    earning = sorted((pair for pair in found if pair[1] > 0), key=lambda pair: -pair[1])
    if gain <= 0 or not earning:
        return tuple(Keyword(spelling, 0.0) for spelling, _ in found)
    whole = max(gain, sum(value for _, value in earning))  # the rest of the text may lose bits
    return tuple(Keyword(spelling, value / whole) for spelling, value in earning)


class _Phrase:
    """The first use of a term, with the neighbours that usually come with it."""

    def __init__(
        self, text: str, uses: Uses, lexicon: Lexicon, places: Integers, claimed: Flags
    ) -> None:
        self._text, self._uses, self._lexicon, self._claimed = text, uses, lexicon, claimed
        self._places = places  # the uses of the term that the whole phrase surrounds
        self._holders = lexicon.postings[uses.terms[places[0]]]
        self._anchor = self._first = self._last = int(places[0])
        while self._joins(self._last + 1, self._last):
            self._last += 1
        while self._joins(self._first - 1, self._first - 1):
            self._first -= 1

    def spelling(self) -> str:
        start, end = int(self._uses.starts[self._first]), int(self._uses.ends[self._last])
        around = (max(0, start - _LONGEST_GRAPHEME), end + _LONGEST_GRAPHEME)
        graphemes = _GRAPHEME.finditer(self._text, *around)
        return "".join(each[0] for each in graphemes if each.end() > start and each.start() < end)

    def positions(self) -> Integers:
        """Of the characters in every use of the phrase's terms."""
        uses = self._uses
        among = (uses.terms == uses.terms[self._first : self._last + 1, None]).any(axis=0)
        return distinct(ranges(uses.starts[among], (uses.ends - uses.starts)[among]))

    def _joins(self, neighbour: int, before_gap: int) -> bool:
        uses = self._uses
        if not 0 <= neighbour < len(uses.terms):
            return False
        start, end = uses.starts[neighbour], uses.ends[neighbour]
        gap_start, gap_end = uses.ends[before_gap], uses.starts[before_gap + 1]
        gap, overlapping = self._text[gap_start:gap_end], gap_end < gap_start
        if gap in ("'", "’") and neighbour == before_gap and end - start == 1:  # O'Brien
            return True
        return (
            (overlapping or gap in (" ", "-"))
            and self._last - self._first + 1 < (_MOST_RUNS if overlapping else _MOST_WORDS)
            and not self._lexicon.function_words[uses.terms[neighbour]]
            and not self._claimed[start:end].any()
            and self._is_usual(neighbour, overlapping)
        )

    def _is_usual(self, neighbour: int, overlapping: bool) -> bool:
        """Whether this text repeats the longer phrase, or most with its start hold the rest."""
        terms = self._uses.terms
        beside = terms.take(self._places + neighbour - self._anchor, mode="clip")
        places = self._places[beside == terms[neighbour]]
        others = self._lexicon.postings[terms[neighbour]]
        holders = np.intersect1d(self._holders, others, assume_unique=True)
        enough, most = (2, 0.5) if overlapping else (3, 0.6)
        usual_here = len(places) > len(self._places) / 2
        usual_elsewhere = len(holders) >= max(enough, most * len(self._holders))
        if not (usual_here and (usual_elsewhere or len(places) >= enough)):
            return False
        self._places, self._holders = places, holders
        return True

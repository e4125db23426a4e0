"""Keywords: the terms that earn a document most, grown into the phrases they belong to."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import regex

from engine.text.rows import Flags, Floats, Integers, Rows, distinct, ranges
from engine.text.vocabulary import Uses

_MOST_KEYWORDS = 8
_FEWEST_KEYWORDS = 3  # given even if they earn nothing, since they still say what a text is about
_LEAST_SHARE = 0.005
_MOST_WORDS = 3  # in a phrase
_MOST_RUNS = 7  # overlapping, in a script without spaces
_WITNESSES = 8  # other texts searched for a phrase
_WITNESS_LENGTH = 20_000
_USUAL = 0.55
_GRAPHEME = regex.compile(r"\X")
_LONGEST_GRAPHEME = 16
# The unit of a Chinese number, and a name such as "Subject" in a block of headers.
_END_OF_NUMBER = regex.compile(r"(?<=[\d两十百千几数余多])[年月日人名个岁元万亿平]")
_FIELD_NAME = regex.compile(r"(?<=^[\w-]+: .{0,200}\n)[\w-]+: ", regex.MULTILINE)


@dataclass(frozen=True)
class Keyword:
    text: str  # as spelt in the document
    share: float  # of the document's gain, from 0 to 1


@dataclass(frozen=True)
class Lexicon:
    """What the corpus knows of each term."""

    function_words: Flags
    postings: Rows  # the texts that hold it
    texts: Sequence[str]

    def count_holders(self, phrase: str, among: Integers) -> float:
        """About how many of some texts hold a phrase."""
        phrase, witnesses = phrase.casefold(), among[:: len(among) // _WITNESSES + 1].tolist()
        found = sum(phrase in self.texts[text][:_WITNESS_LENGTH].casefold() for text in witnesses)
        return len(among) * found / len(witnesses)


def keywords(
    text: str, scores: Floats, uses: Uses, seeds: Iterable[int], lexicon: Lexicon
) -> tuple[Keyword, ...]:
    """The keywords that grow from `seeds`, which are terms in order of merit."""
    claimed = np.zeros(len(text), np.bool_)
    found: list[tuple[str, float]] = []
    for seed in seeds:
        places = np.flatnonzero(uses.terms == seed)
        first = int(places[0])
        if lexicon.function_words[seed] or claimed[uses.starts[first] : uses.ends[first]].any():
            continue
        if _FIELD_NAME.match(text, int(uses.starts[first])):
            continue
        if _straddles_words(text, uses, first, lexicon):
            continue
        phrase = _Phrase(text, uses, lexicon, places, claimed)
        covered = phrase.positions()
        covered = covered[~claimed[covered]]
        claimed[covered] = True
        found.append((phrase.spelling(), float(np.nansum(scores[covered]))))
        if len(found) == _MOST_KEYWORDS:
            break
    gain = float(np.nansum(scores))
    if gain <= 0:
        return tuple(Keyword(spelling, 0.0) for spelling, _ in found)
    whole = max(gain, sum(max(value, 0) for _, value in found))  # the rest may lose bits
    ranked = sorted(
        (Keyword(spelling, max(value, 0) / whole) for spelling, value in found),
        key=lambda keyword: -keyword.share,
    )
    worthy = sum(keyword.share >= _LEAST_SHARE for keyword in ranked)
    return tuple(ranked[: max(worthy, _FEWEST_KEYWORDS)])


def _straddles_words(text: str, uses: Uses, use: int, lexicon: Lexicon) -> bool:
    """Whether a run starts inside a number, or overlaps a much commoner and so likelier word."""
    if _END_OF_NUMBER.match(text, int(uses.starts[use])):
        return True
    near = slice(max(0, use - 1), use + 2)
    overlapping = (uses.starts[near] < uses.ends[use]) & (uses.ends[near] > uses.starts[use])
    frequencies = lexicon.postings.lengths
    return bool(frequencies[uses.terms[near][overlapping]].max() > 2 * frequencies[uses.terms[use]])


def _whole_graphemes(text: str, start: int, end: int) -> str:
    if text[max(0, start - 1) : end + 1].isascii():
        return text[start:end]
    around = _GRAPHEME.finditer(text, max(0, start - _LONGEST_GRAPHEME), end + _LONGEST_GRAPHEME)
    return "".join(each[0] for each in around if each.end() > start and each.start() < end)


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
        """In its usual case, since the first use is often in a title, in capitals."""
        text, shifts = self._text, self._places - self._anchor
        starts, ends = self._uses.starts[self._first :], self._uses.ends[self._last :]
        shifts = shifts[shifts < len(ends)]
        spans = zip(starts[shifts].tolist(), ends[shifts].tolist(), strict=True)
        spellings = [_whole_graphemes(text, start, end) for start, end in spans]
        alike = Counter(each for each in spellings if each.casefold() == spellings[0].casefold())
        return max(alike, key=lambda each: (alike[each], each.islower(), not each.isupper()))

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
        size = self._last - self._first + 1
        if size >= (_MOST_RUNS if overlapping else _MOST_WORDS) or self._claimed[start:end].any():
            return False
        if gap in ("'", "’"):  # O'Brien, but not the ending of "Clinton's"
            return bool(neighbour == before_gap and end - start == 1)
        if gap == "-" and (end - start == 1 or self._text[start:end].isdigit()):  # X-ray, F-16
            return True
        if not (overlapping or gap in (" ", "-")) or _END_OF_NUMBER.match(self._text, int(start)):
            return False
        if self._lexicon.function_words[uses.terms[neighbour]]:
            return False
        beside = uses.terms.take(self._places + neighbour - self._anchor, mode="clip")
        places = self._places[beside == uses.terms[neighbour]]
        if len(places) < _USUAL * len(self._places):
            return False
        enough = 2 if overlapping else 3
        if not (gap == "-" or len(places) >= enough or self._usual_elsewhere(neighbour, enough)):
            return False
        self._places = places
        return True

    def _usual_elsewhere(self, neighbour: int, enough: int) -> bool:
        """Whether most texts that hold the phrase so far hold it with this neighbour."""
        uses, needed = self._uses, max(enough, _USUAL * len(self._holders))
        others = self._lexicon.postings[uses.terms[neighbour]]
        holders = np.intersect1d(self._holders, others, assume_unique=True)
        first, last = min(self._first, neighbour), max(self._last, neighbour)
        phrase = self._text[uses.starts[first] : uses.ends[last]]
        if len(holders) < needed or self._lexicon.count_holders(phrase, holders) < needed:
            return False
        self._holders = holders
        return True

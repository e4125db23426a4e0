"""The strings that speak most for each category, read off its texts' character scores."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import regex

from engine.categories.arrays import Flags
from engine.categories.categoriser import Categoriser, canonical
from engine.parallel import thread_map
from engine.progress import Progress

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Line_Break=SA}"
_WORD = regex.compile(rf"[^\W_{_UNSPACED}]{{1,30}}")
_PAIR = regex.compile(rf"(?:(?=\P{{M}})[{_UNSPACED}]\p{{M}}*+){{2}}")
_CHARACTERS_TO_READ = 1_500_000  # over all categories
_REACH = 1500  # characters of each text
_TEXT_OVERHEAD = 200  # what explaining a text costs besides, in characters


@dataclass(frozen=True)
class TellingString:
    text: str
    score: float  # what it adds to the score of an average text of the category
    share: float  # of the category's texts that were read, those that hold it


def telling_strings(
    categoriser: Categoriser,
    texts: Sequence[str],
    truth: Flags,
    *,
    count: int = 15,
    seed: int = 0,
    progress: Progress | None = None,
) -> list[tuple[TellingString, ...]]:
    """For each category: words or, in scripts without spaces, pairs of characters."""
    progress, size = progress or Progress(), len(categoriser.categories)
    order = np.random.default_rng(seed).permutation(len(texts))

    def of_category(category: int) -> tuple[TellingString, ...]:
        progress.report("Finding telling strings", category / size)
        sample, room = [], _CHARACTERS_TO_READ // max(size, 10)
        for number in order[truth[order, category]]:
            sample.append(canonical(texts[number][:_REACH]))
            if (room := room - len(sample[-1]) - _TEXT_OVERHEAD) < 0:
                break
        return _strongest(categoriser, category, sample, count)

    return thread_map(of_category, range(size))


def _strongest(
    categoriser: Categoriser, category: int, sample: list[str], count: int
) -> tuple[TellingString, ...]:
    totals: dict[str, float] = {}
    holders: Counter[str] = Counter()
    scored = categoriser.method.character_scores(sample, category)
    for text, scores in zip(sample, scored, strict=True):
        own = dict(_strings(text[: len(scores)], [0.0, *scores.cumsum().tolist()]))
        holders.update(own.keys())
        for string, score in own.items():
            totals[string] = totals.get(string, 0) + score
    least = 2 if len(sample) >= 5 else 1
    strings = [string for string in totals if totals[string] > 0 and holders[string] >= least]
    return tuple(
        TellingString(string, totals[string] / len(sample), holders[string] / len(sample))
        for string in sorted(strings, key=totals.__getitem__, reverse=True)[:count]
    )


def _strings(text: str, running: list[float]) -> Iterator[tuple[str, float]]:
    """From the end, so that in a dict a string's first use is the one that stays."""
    for match in reversed([*_WORD.finditer(text), *_PAIR.finditer(text, overlapped=True)]):
        yield match[0].lower(), running[match.end()] - running[match.start()]

"""Named subsets of a corpus, such as the groups of a clustering, for any page to filter by.

Imports run one way, so this app cannot ask the features built on it. A feature calls `register`
from the `ready` of its `Feature`. Its subsets then appear in every filter form, and
`Selection(subset=key)`, or `?subset=key` in a URL, selects one.

A source looks for a key only among the results of the corpus that it is given. That corpus was
found through `visible_to`, so a key from another corpus opens nothing. A key must always stand for
the same documents, since runs record it.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from compressweb.corpora.store import Numbers
from engine.errors import InputError
lazy from compressweb.corpora.models import Corpus


@dataclass(frozen=True)
class Subset:
    name: str  # follows the word "in", as in: 12 documents in group 3 (wheat, harvest)
    numbers: Numbers  # of its documents, in any order


class Source(Protocol):
    def choices(self, corpus: Corpus) -> Iterable[tuple[str, str]]:
        """The key and name of each subset worth offering, in a fixed number of queries."""

    def find(self, corpus: Corpus, key: str) -> Subset | None:
        """None unless `key`, which may be any text at all, names a subset of this corpus."""


_sources: list[Source] = []


def register(source: Source) -> None:
    _sources.append(source)


def choices(corpus: Corpus) -> list[tuple[str, str]]:
    return [choice for source in _sources for choice in source.choices(corpus)]


def find(corpus: Corpus, key: str) -> Subset:
    for source in _sources:
        if subset := source.find(corpus, key):
            return subset
    raise InputError("This corpus has no such group. It may have been deleted.")

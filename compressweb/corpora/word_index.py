"""Finds words and phrases in any script, ignoring case, with an FTS5 index beside each import.

FTS5 cuts text at spaces and punctuation. In scripts without spaces every letter is indexed as a
word, so that a run of letters of any length is found as a phrase.
"""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import orjson
import regex

from compressweb.corpora.search import BY_LETTER, TOKEN, terms
from compressweb.corpora.store import Numbers, create_file, query_file, read_numbers

INDEX_VERSION = 1
MOST_RANKED = 50_000  # past that, the words are too common to tell documents apart
_SCHEMA = """CREATE VIRTUAL TABLE words USING fts5(text, content='',
    tokenize="unicode61 remove_diacritics 0 categories 'L* N* M*'");
INSERT INTO words (words, rank) VALUES ('hashsize', 33554432);
CREATE TABLE frequencies (word TEXT PRIMARY KEY, documents INTEGER) WITHOUT ROWID;
CREATE VIRTUAL TABLE temp.vocabulary USING fts5vocab(main, words, row);"""
_UNSPACED_RUN = regex.compile(f"{BY_LETTER}+")
# FTS5's tables are of Unicode 6.1, so it takes any later emoji or sign for a letter.
_SIGNS = regex.compile(r"[^\x00-\xff\p{L}\p{N}\p{M}]|[\ufe0e\ufe0f]")


def write_index(path: Path, contents: Iterable[tuple[int, str]]) -> None:
    with closing(create_file(path, INDEX_VERSION, _SCHEMA)) as database, database:
        rows = ((number, _fold(content)) for number, content in contents)
        database.executemany("INSERT INTO words (rowid, text) VALUES (?, ?)", rows)
        database.commit()
        database.execute("INSERT INTO frequencies SELECT term, doc FROM vocabulary")


def matching(indexes: Sequence[Path], query: str) -> Numbers:
    """The documents that hold every word of the query, and every phrase that it puts in quotes."""
    sql = "SELECT group_concat(rowid) FROM words WHERE words MATCH ?"
    return read_numbers(_query(indexes, sql, _expression(query)))


def best_first(indexes: Sequence[Path], query: str, numbers: Numbers) -> Numbers:
    """Documents that match, in order of BM25.

    Scores from two indexes are on different scales, so their lists are dealt evenly into one.
    """
    # The + keeps SQLite from running the search once for each number.
    sql = """SELECT rowid FROM words WHERE words MATCH ?
        AND +rowid IN (SELECT value FROM json_each(?)) ORDER BY bm25(words), rowid"""
    values = _expression(query), orjson.dumps(numbers.tolist()).decode()
    lists = [[number for (number,) in _query([path], sql, *values)] for path in indexes]
    places = np.concatenate([np.linspace(0, 1, len(each), endpoint=False) for each in lists])
    return np.fromiter(chain(*lists), np.int64)[np.argsort(places, kind="stable")]


def words(text: str) -> list[str]:
    """The words of a text as the index has them."""
    return TOKEN.findall(_fold(text).lower())


def frequencies(indexes: Sequence[Path], wanted: Iterable[str]) -> Counter[str]:
    """How many documents hold each word."""
    sql = "SELECT word, documents FROM frequencies WHERE word IN (SELECT value FROM json_each(?))"
    counts = Counter[str]()
    for word, documents in _query(indexes, sql, orjson.dumps(list(wanted)).decode()):
        counts[word] += documents
    return counts


def _query(indexes: Sequence[Path], sql: str, *values: str) -> Iterator[Any]:
    for path in indexes:
        yield from query_file(path, INDEX_VERSION, sql, values)


def _expression(query: str) -> str:
    phrases = dict.fromkeys(" ".join(words(term)) for term in terms(query))
    return " AND ".join(f'"{phrase}"' for phrase in phrases if phrase) or '""'


def _fold(text: str) -> str:
    if text.isascii():  # FTS5 folds that itself
        return text
    text = unicodedata.normalize("NFKC", text).casefold().replace("i\u0307", "i")  # Turkish İ
    return _UNSPACED_RUN.sub(lambda run: f" {' '.join(run[0])} ", _SIGNS.sub(" ", text))

"""Finds words and phrases in any script, ignoring case, with an FTS5 index beside each import.

FTS5 cuts text at spaces and punctuation. In scripts without spaces every letter is indexed as a
word, so that a run of letters of any length is found as a phrase.
"""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from html import escape
from pathlib import Path
from typing import Any

import orjson
import regex
from django.utils.safestring import SafeString

from compressweb.corpora.store import Numbers, create_file, query_file, read_numbers
from compressweb.scripts import UNSPACED

INDEX_VERSION = 1
LONGEST_QUERY = 300
_SCHEMA = """CREATE VIRTUAL TABLE words USING fts5(text, content='', columnsize=0,
    tokenize="unicode61 remove_diacritics 0 categories 'L* N* M*'");
INSERT INTO words (words, rank) VALUES ('hashsize', 33554432);
CREATE TABLE frequencies (word TEXT PRIMARY KEY, documents INTEGER) WITHOUT ROWID;
CREATE VIRTUAL TABLE temp.vocabulary USING fts5vocab(main, words, row);"""
# Korean has spaces, but joins particles to its words.
_BY_LETTER = rf"(?:{UNSPACED}|\p{{Hangul}})"
_UNSPACED_RUN = regex.compile(f"{_BY_LETTER}+")
_TERM = regex.compile(r'["“”„]([^"“”„]+)["“”]?|([^\s"“”„]+)')
_LETTER = r"[\p{L}\p{N}\p{M}]"
_TOKEN = regex.compile(f"{_LETTER}+")
_SNIPPET_BEFORE = 30  # so that the match is within the two lines that a phone shows
_SNIPPET_CHARACTERS = 320


def write_index(path: Path, contents: Iterable[tuple[int, str]]) -> None:
    with closing(create_file(path, INDEX_VERSION, _SCHEMA)) as database, database:
        rows = ((number, _fold(content)) for number, content in contents)
        database.executemany("INSERT INTO words (rowid, text) VALUES (?, ?)", rows)
        database.commit()
        database.execute("INSERT INTO frequencies SELECT term, doc FROM vocabulary")


def matching(indexes: Sequence[Path], query: str) -> Numbers:
    """The documents that hold every word of the query, and every phrase that it puts in quotes."""
    phrases = dict.fromkeys(" ".join(words(term)) for term in _terms(query))
    expression = " AND ".join(f'"{phrase}"' for phrase in phrases if phrase) or '""'
    sql = "SELECT group_concat(rowid) FROM words WHERE words MATCH ?"
    return read_numbers(_query(indexes, sql, expression))


def words(text: str) -> list[str]:
    """The words of a text as the index has them."""
    return _TOKEN.findall(_fold(text).lower())


def frequencies(indexes: Sequence[Path], wanted: Iterable[str]) -> Counter[str]:
    """How many documents hold each word."""
    sql = "SELECT word, documents FROM frequencies WHERE word IN (SELECT value FROM json_each(?))"
    counts = Counter[str]()
    for word, documents in _query(indexes, sql, orjson.dumps(list(wanted)).decode()):
        counts[word] += documents
    return counts


def _query(indexes: Sequence[Path], sql: str, value: str) -> Iterator[Any]:
    for path in indexes:
        yield from query_file(path, INDEX_VERSION, sql, [value])


def snippet(text: str, query: str) -> SafeString:
    """The text around the first match, with the matches marked."""
    text = unicodedata.normalize("NFC", text)
    first = _pattern(query).search(text, _earliest(text, query))
    start = max(first.start() - _SNIPPET_BEFORE, 0) if first else 0
    if start and first:  # from the start of a word, where the script has spaces
        start = max(start, text.find(" ", start, min(start + 20, first.start())))
    shown = " ".join(text[start : start + _SNIPPET_CHARACTERS].split())
    more = start + _SNIPPET_CHARACTERS < len(text)
    return highlight("…" * (start > 0) + shown + "…" * more, query)


def highlight(text: str, query: str) -> SafeString:
    pieces = _pattern(query).split(unicodedata.normalize("NFC", text))
    marked = (f"<mark>{escape(p)}</mark>" if i % 2 else escape(p) for i, p in enumerate(pieces))
    return SafeString("".join(marked))


def _earliest(text: str, query: str) -> int:
    """Where it is worth starting to look: the pattern is slow to get through a long text."""
    if len(text) < 5000 or len(lowered := text.lower()) != len(text):
        return 0
    starts = [lowered.find(token) for token in _TOKEN.findall(query.lower())]
    return min((start for start in starts if start >= 0), default=0)


def _terms(query: str) -> list[str]:
    return [phrase or word for phrase, word in _TERM.findall(query[:LONGEST_QUERY])]


def _fold(text: str) -> str:
    if text.isascii():  # FTS5 folds that itself
        return text
    text = unicodedata.normalize("NFKC", text).casefold().replace("i\u0307", "i")  # Turkish İ
    return _UNSPACED_RUN.sub(lambda run: f" {' '.join(run[0])} ", text)


def _pattern(query: str) -> regex.Pattern[str]:
    inside_word = rf"(?<={_LETTER})(?<!{_BY_LETTER})(?!{_BY_LETTER}){_LETTER}"
    phrases = [
        r"[\W_]{0,20}".join(map(regex.escape, tokens))
        for term in _terms(unicodedata.normalize("NFC", query))
        if (tokens := _TOKEN.findall(term))
    ]
    either = "|".join(phrases) or "(?!)"
    return regex.compile(
        rf"(?=(?:{either}))(?!{inside_word})({either})(?!{inside_word})", regex.I | regex.F
    )

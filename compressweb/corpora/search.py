"""Finds words and phrases in any script, ignoring case, with an FTS5 index beside each import.

FTS5 cuts text at spaces and punctuation. In scripts without spaces every letter is indexed as a
word, so that a run of letters of any length is found as a phrase.
"""

import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import closing
from html import escape
from pathlib import Path

import numpy as np
import regex
from django.utils.safestring import SafeString

from compressweb.corpora.store import Numbers, create_file, query_file
from compressweb.scripts import UNSPACED

INDEX_VERSION = 1
LONGEST_QUERY = 300
_SCHEMA = """CREATE VIRTUAL TABLE words USING fts5(text, content='', columnsize=0,
    tokenize="unicode61 remove_diacritics 0 categories 'L* N* M*'");
INSERT INTO words (words, rank) VALUES ('hashsize', 33554432);"""
_UNSPACED_RUN = regex.compile(f"{UNSPACED}+")
_TERM = regex.compile(r'["“”„]([^"“”„]+)["“”]?|([^\s"“”„]+)')
_LETTER = r"[\p{L}\p{N}\p{M}]"
_TOKEN = regex.compile(f"{_LETTER}+")
_SNIPPET_BEFORE, _SNIPPET_CHARACTERS = 80, 320


def write_index(path: Path, contents: Iterable[tuple[int, str]]) -> None:
    with closing(create_file(path, INDEX_VERSION, _SCHEMA)) as database, database:
        rows = ((number, _fold(content)) for number, content in contents)
        database.executemany("INSERT INTO words (rowid, text) VALUES (?, ?)", rows)


def matching(indexes: Sequence[Path], query: str) -> Numbers:
    """The documents that hold every word of the query, and every phrase that it puts in quotes."""
    phrases = [" ".join(_TOKEN.findall(_fold(term))) for term in _terms(query)]
    expression = " AND ".join(f'"{phrase}"' for phrase in phrases if phrase) or '""'
    sql = "SELECT rowid FROM words WHERE words MATCH ? ORDER BY rowid"
    rows = (
        row[0] for path in indexes for row in query_file(path, INDEX_VERSION, sql, [expression])
    )
    return np.fromiter(rows, np.int64)


def snippet(text: str, query: str) -> SafeString:
    """The text around the first match, with the matches marked."""
    text = unicodedata.normalize("NFC", text)
    first = _pattern(query).search(text)
    start = max(first.start() - _SNIPPET_BEFORE, 0) if first else 0
    shown = " ".join(text[start : start + _SNIPPET_CHARACTERS].split())
    more = start + _SNIPPET_CHARACTERS < len(text)
    return highlight("…" * (start > 0) + shown + "…" * more, query)


def highlight(text: str, query: str) -> SafeString:
    pieces = _pattern(query).split(unicodedata.normalize("NFC", text))
    marked = (f"<mark>{escape(p)}</mark>" if i % 2 else escape(p) for i, p in enumerate(pieces))
    return SafeString("".join(marked))


def _terms(query: str) -> list[str]:
    return [phrase or word for phrase, word in _TERM.findall(query[:LONGEST_QUERY])]


def _fold(text: str) -> str:
    if text.isascii():  # FTS5 folds that itself
        return text
    text = unicodedata.normalize("NFKC", text).casefold()
    return _UNSPACED_RUN.sub(lambda run: f" {' '.join(run[0])} ", text)


def _pattern(query: str) -> regex.Pattern[str]:
    inside_word = rf"(?<={_LETTER})(?<!{UNSPACED})(?!{UNSPACED}){_LETTER}"
    phrases = [
        r"[\W_]{0,20}".join(map(regex.escape, tokens))
        for term in _terms(unicodedata.normalize("NFC", query))
        if (tokens := _TOKEN.findall(term))
    ]
    either = "|".join(phrases) or "(?!)"
    return regex.compile(rf"(?=(?:{either}))(?!{inside_word})({either})(?!{inside_word})", regex.I)

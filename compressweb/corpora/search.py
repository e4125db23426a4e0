"""What a search asks for, and where that is in a text. `word_index` finds the documents."""

import unicodedata
from html import escape

import regex
from django.utils.safestring import SafeString

from compressweb.scripts import UNSPACED

LONGEST_QUERY = 300
# Korean has spaces, but joins particles to its words.
BY_LETTER = rf"(?:{UNSPACED}|\p{{Hangul}})"
_TERM = regex.compile(r'["“”„]([^"“”„]+)["“”]?|([^\s"“”„]+)')
_LETTER = r"[\p{L}\p{N}\p{M}]"
TOKEN = regex.compile(f"{_LETTER}+")
_SNIPPET_BEFORE = 30  # so that the match is within the two lines that a phone shows
_SNIPPET_CHARACTERS = 320


def terms(query: str) -> list[str]:
    """Its words, and its phrases in quotes."""
    return [phrase or word for phrase, word in _TERM.findall(query[:LONGEST_QUERY])]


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
    starts = [lowered.find(token) for token in TOKEN.findall(query.lower())]
    return min((start for start in starts if start >= 0), default=0)


def _pattern(query: str) -> regex.Pattern[str]:
    inside_word = rf"(?<={_LETTER})(?<!{BY_LETTER})(?!{BY_LETTER}){_LETTER}"
    phrases = [
        r"[\W_]{0,20}".join(map(regex.escape, tokens))
        for term in terms(unicodedata.normalize("NFC", query))
        if (tokens := TOKEN.findall(term))
    ]
    either = "|".join(phrases) or "(?!)"
    return regex.compile(
        rf"(?=(?:{either}))(?!{inside_word})({either})(?!{inside_word})", regex.I | regex.F
    )

"""What commands print: tables or JSON Lines on standard output, progress on standard error."""

import os
import re
import sys
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from unicodedata import combining, east_asian_width

lazy import orjson  # it is slow to import, and some commands run for every email

from engine.progress import Progress

# Users' text must not steer the terminal.
_BLANKS_AND_CONTROLS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")
_NARROWEST_COLUMN = 12


def print_json(rows: Iterable[Mapping[str, object]]) -> None:
    for row in rows:
        sys.stdout.buffer.write(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print aligned columns. On a terminal, the widest are cut until a row fits on a line."""
    lines = [[_one_line(str(cell)) for cell in row] for row in (headings, *rows)]
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
    if sys.stdout.isatty():
        room = (os.get_terminal_size(sys.stdout.fileno()).columns or 80) - 2 * (len(widths) - 1)
        while sum(widths) > room and max(widths) > _NARROWEST_COLUMN:
            widths[widths.index(max(widths))] -= 1
    for line in lines:
        print("  ".join(map(_fit, line, widths, strict=True)).rstrip())


def note(message: str) -> None:
    print(_one_line(message), file=sys.stderr)


@contextmanager
def show_progress() -> Iterator[Progress]:
    """Progress as one line that rewrites itself; nothing when standard error is not a terminal."""
    shown_at = 0.0

    def show(stage: str, fraction: float) -> None:
        nonlocal shown_at
        if time.monotonic() - shown_at > 0.1:
            shown_at = time.monotonic()
            print(f"\r\x1b[K{fraction:4.0%} {stage}", end="", file=sys.stderr, flush=True)

    progress = Progress(show if sys.stderr.isatty() else None)
    try:
        yield progress
    finally:
        progress.cancel()  # after Ctrl-C, this ends the C calls in other threads
        if shown_at:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def _one_line(text: str) -> str:
    return _BLANKS_AND_CONTROLS.sub(" ", text).strip()


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(1 + (east_asian_width(letter) in "WF") for letter in text if not combining(letter))


def _fit(text: str, width: int) -> str:
    if _width(text) > width:
        text = text[:width]
        while _width(text) >= width:
            text = text[:-1]
        text += "…"
    return text + " " * (width - _width(text))

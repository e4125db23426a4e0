"""The labels in a cell, which may hold several."""

import re
from functools import lru_cache

from compressweb.readers.headers import fold
from compressweb.readers.table import cell_text

_LONGEST_REMEMBERED = 2000


def labels_in(cell: object, column: str) -> tuple[str, ...]:
    if isinstance(cell, str) and len(cell) <= _LONGEST_REMEMBERED:
        return _split_again(cell, column)
    if isinstance(cell, list):
        return tuple(dict.fromkeys(filter(None, (cell_text(name).strip() for name in cell))))
    return _split(cell, column)


def _split(cell: object, column: str) -> tuple[str, ...]:
    if (text := cell_text(cell).strip()).startswith("[") and text.endswith("]"):
        quoted = re.findall(r"""'([^']*)'|"([^"]*)"|([^\s,'"][^,]*)""", text[1:-1])
        names = ["".join(alternatives) for alternatives in quoted]  # a list, as pandas saves one
    else:  # under a heading in the singular, a comma is part of the label
        several = "," in text and fold(column).endswith(("labels", "tags", "topics", "categories"))
        names = re.split("[;|,]" if several else "[;|]", text)
    return tuple(dict.fromkeys(filter(None, map(str.strip, names))))


_split_again = lru_cache(maxsize=2**12)(_split)

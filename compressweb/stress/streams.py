"""Plain text in blocks that end between words, with its line breaks as they are."""

import codecs
import re
from collections.abc import Iterable, Iterator

from engine.errors import InputError

BLOCK_BYTES = 2**22
_UP_TO_A_SPACE = re.compile(r".*\s", re.DOTALL)


def decoded(blocks: Iterable[bytes], encoding: str, name: str) -> Iterator[str]:
    try:
        "".encode(encoding)  # refuses what is not an encoding of text
        held = ""
        for text in codecs.iterdecode(blocks, encoding):
            whole = _UP_TO_A_SPACE.match(text)
            if whole:
                yield held + whole[0]
                held = text[whole.end() :]
            else:
                held += text
        yield held
    except LookupError:
        raise InputError(f"{encoding!r} is not an encoding. Try utf-8 or cp1250.") from None
    except UnicodeError as error:
        remedy = "Choose its encoding, or save it as UTF-8."
        raise InputError(f"{name} is not all {encoding} text. {remedy}") from error

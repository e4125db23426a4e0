"""Plain text in blocks that end between words, with its line breaks as they are."""

import codecs
import re
from collections.abc import Iterable, Iterator

from compressweb.encodings import decoding_errors

BLOCK_BYTES = 2**22
_UP_TO_A_SPACE = re.compile(r".*\s", re.DOTALL)


def decoded(blocks: Iterable[bytes], encoding: str, name: str) -> Iterator[str]:
    held = ""
    with decoding_errors(encoding, name):
        for text in codecs.iterdecode(blocks, encoding):
            if whole := _UP_TO_A_SPACE.match(text):
                yield held + whole[0]
                held = text[whole.end() :]
            else:
                held += text
    yield held

"""Sizes past which input is refused. docs/importing.md states them for users."""

UNPACKED_BYTES = 8 * 2**30
# Text packs about five to one. Far past that, an archive is built to fill the disk.
PACKING_RATIO = 200
ALWAYS_UNPACKED_BYTES = 256 * 2**20
NESTING = 4
FILES = 1_000_000
DOCUMENT_CHARACTERS = 20_000_000
COLUMNS = 2_000
PARSER_SECONDS = 30.0  # for one PDF, Office or HTML file
PARSER_SECONDS_A_MB = 3.0
PARSER_BYTES = 4 * 2**30


def unpacked_bytes(packed: int) -> int:
    return min(UNPACKED_BYTES, max(ALWAYS_UNPACKED_BYTES, PACKING_RATIO * packed))

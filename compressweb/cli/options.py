"""Arguments that several subcommands share."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable

from engine.presets import Preset


def whole_number(least: int, most: int = 2**31 - 1) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise ArgumentTypeError(f"must be a whole number from {least} to {most}, not {text!r}")
        return int(text)

    return parse


def add_method_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--preset",
        choices=[preset.value for preset in Preset],
        default=Preset.DEFAULT.value,
        help="the best settings we have measured (default), or the paper's method exactly",
    )
    parser.add_argument(
        "--seed", type=whole_number(0), default=0, help="fixes every random choice (default 0)"
    )


def add_json_option(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON Lines, not a table")

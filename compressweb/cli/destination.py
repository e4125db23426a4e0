"""Where a command is about to write a model."""

import os
from pathlib import Path

from engine.errors import InputError
from engine.modelfile import MAGIC


def check_destination(path: Path) -> None:
    """Before any time is spent, and so that a slip cannot overwrite the corpus."""
    if not os.access(path.parent, os.W_OK):
        raise InputError(f"{path.parent} is not a folder that can be written to.")
    if path.exists() and path.stat().st_size:
        with path.open("rb") as file:
            if file.read(len(MAGIC)) != MAGIC:
                raise InputError(f"{path} exists and is not a model, so it was left as it is.")

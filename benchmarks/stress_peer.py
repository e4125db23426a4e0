"""The peer: Phonetisaurus's own programs, without its slower Python wrapper."""

from collections.abc import Sequence
from pathlib import Path

import phonetisaurus

from engine.stress.spelling import Entry, compose

_VARIABLES = [f"{name}={value}" for name, value in phonetisaurus.guess_environment().items()]
_ENVIRONMENT = ["env", *_VARIABLES]


def training(entries: Sequence[Entry], folder: Path) -> list[str]:
    """Writes the lexicon into `folder`, and gives the command that trains a model there."""
    lines = (f"{entry.form}\t{' '.join(compose(entry.stressed))}\n" for entry in entries)
    (folder / "peer.tsv").write_text("".join(lines), "utf-8")
    options = [f"--lexicon={folder}/peer.tsv", f"--dir_prefix={folder}/train", "--seq2_del"]
    return [*_ENVIRONMENT, "phonetisaurus-train", *options]


def marking(folder: Path, words: Path) -> list[str]:
    options = [f"--model={folder}/train/model.fst", f"--wordlist={words}"]
    return [*_ENVIRONMENT, "phonetisaurus-g2pfst", *options]

"""The filter that works on first start. `python -m compressweb.spam.starter CORPUS` builds it."""

import os
import sys
from array import array
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from compressweb.spam.filter import SpamFilter
from compressweb.spam.labelled import read_labelled
from engine import modelfile
from engine.modelfile import FilePath, ModelFile
from engine.spam import protocols
from engine.spam.evaluation import Evaluation, make_folds
from engine.spam.message import Example, Label
from engine.spam.packing import pack_sections
from engine.spam.recipe import DEFAULT
from engine.spam.state import KIND, VERSION, State

PATH = Path(__file__).with_name("data") / "starter.model"
# Other header fields would only tell the corpus's own mail servers apart.
RECIPE = DEFAULT._replace(all_fields=False)
_LEAST_COUNT = 3  # rarer strings are dropped, which keeps the file small
_FOLDS = 10


@cache
def starter() -> SpamFilter:
    """For judging and explaining. To teach it, make a copy."""
    return SpamFilter(PATH)


def copy_starter(path: FilePath) -> SpamFilter:
    """The filter at `path`, which is first made from the starter if there is none."""
    if not Path(path).exists():
        with TemporaryDirectory(dir=Path(path).parent) as folder:
            starter().export(Path(folder, "copy"))
            with suppress(FileExistsError):  # linking cannot replace one made in the meantime
                os.link(Path(folder, "copy"), path)
    return SpamFilter(path)


def held_out() -> Evaluation:
    """Each corpus message's score from a starter that was built without it."""

    def read(file: ModelFile) -> Evaluation:
        scores = file.section("held-out scores").cast("f").tolist()
        return Evaluation(RECIPE, scores, [*map(bool, file.section("held-out labels"))])

    return modelfile.load(PATH, KIND, VERSION, read)


def build(examples: list[Example], path: Path) -> None:
    folds, scores = make_folds(examples, _FOLDS), array("f", [0]) * len(examples)
    for fold in range(_FOLDS):
        _write(protocols.outside_fold(examples, folds, fold), path, {})
        tested = ((i, examples[i][0]) for i, own in enumerate(folds) if own == fold)
        for i, judgement in SpamFilter(path).judge_many(tested):
            scores[i] = judgement.score
    labels = bytes(label is Label.SPAM for _, label in examples)
    _write(examples, path, {"held-out scores": scores.tobytes(), "held-out labels": labels})
    path.chmod(0o644)


def _write(examples: list[Example], path: Path, extras: dict[str, bytes]) -> None:
    with TemporaryDirectory() as folder:
        taught = SpamFilter(Path(folder, "filter"))
        State.empty(RECIPE).save(taught.path)
        taught.teach(examples)
        state = taught.state._replace(log="", revision="")
    weights = state.regression.weights if state.regression else b""
    sections = pack_sections(state.ham, state.spam, weights, _LEAST_COUNT)
    state.write(path, {**sections, **extras}, packed=True)


if __name__ == "__main__":
    build(read_labelled(sys.argv[1]).examples, PATH)

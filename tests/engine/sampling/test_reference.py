"""Figures from a direct evaluation of the thesis's equations."""

import json
from pathlib import Path

import numpy as np
import pytest

from engine.progress import Progress
from engine.sampling import sample
from engine.sampling.model import Model, Pieces, Role, Settings
from engine.text.rows import code_points
from engine.text.symbols import to_symbols

CASES = {
    case["order"]: case
    for case in json.loads(Path(__file__).with_name("reference.json").read_text())
}


@pytest.mark.parametrize("order", CASES)
def test_gains_and_symbol_scores(order):
    texts = CASES[order]["texts"]
    pieces = Pieces.whole(to_symbols(code_points(texts)))
    model = Model(pieces, Settings(28, order, 27 / 28), Progress())
    model.assign(range(len(texts)), Role.DATA)
    for pick in CASES[order]["picks"]:
        gains = model.gains([int(index) for index in pick["gains"]])
        assert gains == pytest.approx(list(pick["gains"].values()), abs=1e-8)
        assert model.take(pick["index"]) == pytest.approx(pick["symbol_scores"], abs=1e-8)


@pytest.mark.parametrize("exact", [False, True])
def test_the_published_preset_is_order_five(exact):
    picks = sample(CASES[5]["texts"], 3, preset="published", exact=exact)
    for pick, expected in zip(picks, CASES[5]["picks"], strict=True):
        gain = expected["gains"][str(expected["index"])]
        median = np.median(list(expected["gains"].values()))
        assert pick.index == expected["index"]
        assert pick.gain == pytest.approx(gain, abs=1e-8)
        assert pick.scores == pytest.approx(expected["symbol_scores"], abs=1e-8)
        assert pick.importance == (pytest.approx(gain / median) if median > 0 else None)


def test_the_worked_example_picks_the_mixed_string():
    assert sample(["aaaaaa", "bbbbbb", "aaabbb"], 1, preset="published")[0].index == 2

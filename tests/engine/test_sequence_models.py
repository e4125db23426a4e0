"""What PPM, CTW and DMC all promise, and the worked examples of the last two."""

import json
import math
import random
import struct
from contextlib import suppress
from pathlib import Path

import pytest

from engine.errors import CancelledError, InputError
from engine.models.ctw import CTW
from engine.models.dmc import DMC
from engine.models.ppm import PPM
from engine.progress import Progress

VECTORS = json.loads(Path(__file__).with_name("sequence_vectors.json").read_text())["ctw"]
TRAINING = [b"the cat sat on the mat " * 3, b"a rat and a cat", b"", bytes(range(40))]
TEXT = b"the rat sat on the cat, the rat sat"


@pytest.fixture(params=[PPM, CTW, DMC])
def kind(request):
    return request.param


@pytest.fixture
def model(kind):
    model = kind()
    model.learn_many(TRAINING)
    return model


@pytest.mark.parametrize("adaptive", [False, True])
def test_the_next_symbols_probabilities_sum_to_one(model, adaptive):
    bits = [model.bits(TEXT + bytes([last]), adaptive=adaptive)[-1] for last in range(256)]
    assert sum(2**-cost for cost in bits) == pytest.approx(1)


def test_learning_a_text_makes_it_cheaper(kind, model):
    assert model.code_length(TRAINING[0]) < kind().code_length(TRAINING[0]) / 2


def test_scoring_changes_nothing_and_bits_sum_to_the_total(model):
    before = model.image()
    totals = model.code_lengths([b"", TEXT], adaptive=True)
    assert list(totals) == pytest.approx([0, sum(model.bits(TEXT, adaptive=True))])
    assert totals[1] < model.code_length(TEXT)
    assert model.image() == before


def test_a_loaded_model_carries_on_as_the_saved_one(kind, model, tmp_path):
    model.save(tmp_path / "model")
    loaded = kind.load(tmp_path / "model")
    for each in model, loaded:
        each.learn(b"that cat")
    assert loaded.bits(TEXT, adaptive=True) == model.bits(TEXT, adaptive=True)


def test_long_work_can_be_cancelled(model):
    progress = Progress()
    progress.cancel()
    for work in model.learn_many, model.code_lengths:
        with pytest.raises(CancelledError):
            work([TEXT], progress=progress)


def test_a_damaged_image_is_refused_or_gives_finite_bits(kind, model):
    draw, whole, opened = random.Random(0), model.image(), 0
    for _ in range(400):
        image = bytearray(whole)
        for _ in range(draw.choice([1, 8, 200])):
            at = draw.randrange(draw.choice([64, len(image), len(image)]))
            image[at] = draw.choice([0, 1, 2, 128, 255, draw.randrange(256)])
        with suppress(InputError):
            damaged = kind.from_image(image)
            assert all(map(math.isfinite, damaged.bits(TEXT, adaptive=True)))
            opened += 1
            damaged.learn_many(TRAINING)
            if kind is not DMC:
                damaged.forget(TRAINING[0])
            kind.from_image(damaged.image()).bits(TEXT)
    assert opened > 20


@pytest.mark.parametrize("case", VECTORS)
def test_ctw_matches_the_published_formulas(case):
    symbols = bytes(sorted(set(case["text"])).index(letter) for letter in case["text"])
    model = CTW(order=case["order"], alphabet_size=case["size"], alpha=case["alpha"])
    assert model.code_length(symbols, adaptive=True) == pytest.approx(case["bits"], rel=1e-8)


def test_ctw_forgets_a_text_from_the_middle_of_its_training():
    model, expected = CTW(), CTW()
    model.learn_many(TRAINING)
    expected.learn_many(TRAINING[:1] + TRAINING[2:])
    model.forget(TRAINING[1])
    with pytest.raises(InputError, match="has not learned"):
        model.forget(TRAINING[1])
    assert list(model.bits(TEXT)) == pytest.approx(list(expected.bits(TEXT)))


def test_dmc_clones_as_in_figure_3_7():
    a, b, sink = (2, 1, 2, 4), (2, 2, 4, 12), (2, 2, 1, 1)  # two successors, then two counts
    states = b"".join(struct.pack("<IIff", *state) for state in (a, b, sink))
    model = DMC.from_image(struct.pack("<ff", 2, 2) + states)
    model.learn(bytes([0b1000_0000]))
    after = list(struct.iter_unpack("<IIff", model.image()[8:]))
    assert after[0] == (2, 3, 2, 5)
    assert after[1][2:] == (3, 9)
    assert after[3][2:] == (1 + 1, 3)  # the byte's second bit, a 0, is counted in the clone

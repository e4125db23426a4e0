import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.categories.suffixes import Suffixes
from engine.errors import InputError
from engine.models.batch import Batch
from engine.models.ppm import PPM

texts = st.lists(st.text("ab\0é", max_size=12), max_size=5)


@given(texts, texts)
def test_one_model_gives_the_code_lengths_of_every_lower_order(learned, coded):
    models = [PPM(order=order, exclusion=False) for order in range(5)]
    for model in models:
        model.learn_many(learned)
    suffixes = Suffixes(Batch(coded), 4)
    bits = -np.log2(suffixes.probabilities(models[-1:])[0])
    for model, at in zip(models, suffixes.at, strict=True):
        expected = [each for text in coded for each in model.bits(text)]
        assert bits[at] == pytest.approx(expected, abs=1e-5)


def test_a_model_that_lacks_an_order_is_refused():
    with pytest.raises(InputError):
        Suffixes(Batch(["abcdef"]), 4).probabilities([PPM(order=2)])

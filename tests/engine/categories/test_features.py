import math
import re
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.categories.batches import reach_within
from engine.categories.features import featurise

TEXTS = st.lists(st.text("abAB é茶.\n", max_size=130), min_size=1, max_size=5)


def blocks(text):
    """The n-grams of each block, with the length that the block is scaled to."""
    padded = f" {' '.join(text.lower().split())} " if text.strip() else ""
    for end, lengths in ((len(padded), (1, 0.7)), (100, (0.5, 0.35))):
        part = padded[:end]
        words = [match[0] for match in re.finditer(r"\w+", padded) if match.start() < end]
        grams = [part[i : i + n] for n in range(1, 6) for i in range(len(part) - n + 1)]
        yield lengths[0], grams
        yield lengths[1], words + list(pairwise(words))


def slow_rows(texts):
    counted = [[(size, Counter(grams)) for size, grams in blocks(text)] for text in texts]
    frequency = Counter((size, gram) for row in counted for size, grams in row for gram in grams)
    for row in counted:
        values = {}
        for size, grams in row:
            raw = {
                (size, gram): (1 + math.log(count))
                * (1 + math.log((1 + len(texts)) / (1 + frequency[size, gram])))
                for gram, count in grams.items()
            }
            values |= {key: size * value / math.hypot(*raw.values()) for key, value in raw.items()}
        yield values


@given(TEXTS)
def test_rows_have_the_inner_products_of_tf_idf_worked_out_slowly(texts):
    slow = list(slow_rows(texts))
    expected = [[sum(a[key] * b.get(key, 0) for key in a) for a in slow] for b in slow]
    matrix = featurise(texts)[1].to_scipy()
    assert (matrix @ matrix.T).toarray() == pytest.approx(np.array(expected), abs=1e-4)


def test_a_new_text_gets_the_row_that_it_had_in_training():
    vocabulary, rows = featurise(["ΟΔΟΣ İki  words", "other"])
    again = vocabulary.rows(["οδος\u00a0iki\r\nWORDS"]).to_scipy().toarray()
    assert again[0] == pytest.approx(rows.to_scipy().toarray()[0])


def test_keys_are_those_that_stored_models_hold():
    assert featurise(["a"])[0].keys.tolist()[:4] == [248923884, 381040478, 817433965, 824247498]


def test_a_capped_vocabulary_keeps_the_commonest_features():
    vocabulary, _ = featurise(["a", "a", "b"], most_features=2)
    assert vocabulary.idf.tolist() == [1, 1]  # the space, in the text and in its opening


def test_only_long_texts_are_cut_to_fit_a_budget():
    assert reach_within(["a" * 10, "b" * 100, "c" * 500], 130, least=5, most=1000) == 60

from itertools import compress

import numpy as np
import pytest

from engine.categories.categoriser import Categoriser
from engine.categories.code_lengths import code_length_tables
from engine.categories.cutoffs import Cutoffs, best_cutoff
from engine.categories.pairs import Pairs
from engine.categories.settings import Settings
from engine.models.ppm import PPM
from engine.progress import Progress

TEXT = "the cargo of wheat, wheat and Zinc"


def model_of(texts, members, **settings):
    model = PPM(**settings)
    model.learn_many(compress(texts, members))
    return model


@pytest.mark.parametrize("adaptive", [False, True])
def test_the_shortest_code_under_models_of_all_the_training_texts_wins(corpus, adaptive):
    texts, truth = corpus(30)
    settings = Settings(preset="published", order=2, escape="C", adaptive=adaptive)
    model = Categoriser.train(texts, truth, "abc", multi_label=False, settings=settings)
    bits = {
        name: model_of(texts, members, order=2, escape="C").code_length(TEXT, adaptive=adaptive)
        for name, members in zip("abc", truth.T, strict=True)
    }
    ranking = model.explain(TEXT).ranking
    assert [ranked.category for ranked in ranking] == sorted(bits, key=bits.get)
    gap = (max(bits.values()) - min(bits.values())) / len(TEXT)
    assert ranking[0].score - ranking[-1].score == pytest.approx(gap)


def test_a_score_is_the_code_length_difference_above_the_feature_cutoff(corpus):
    texts, truth = corpus(30, several=True)
    settings = Settings(preset="published")
    trained = Categoriser.train(texts, truth, "abc", multi_label=True, settings=settings).method
    method = Cutoffs(trained.pairs, np.array([-1e9, -2, -1e9]), False, trained.calibration)
    own, rest = (
        model_of(texts, flags, order=3).bits(TEXT) for flags in (truth[:, 1], ~truth[:, 1])
    )
    savings = np.subtract(rest, own)
    assert (savings < -2).any()
    expected = savings[savings > -2].sum() / len(TEXT)
    assert method.scores([TEXT], Progress())[0, 1] == pytest.approx(expected)


def test_the_category_cutoff_has_the_best_mean_of_precision_and_recall():
    scores, relevant = np.array([5.0, 4, 3, 2, 1, 0]), np.array([1, 1, 0, 1, 0, 0], bool)
    assert best_cutoff(scores, relevant) == (1.5, (3 / 4 + 1) / 2)


def test_a_cutoff_never_parts_equal_scores():
    assert best_cutoff(np.array([1.0, 1, 0]), np.array([1, 0, 0], bool)) == (0.5, 0.75)


def test_table_4_has_the_complement_in_rows_and_the_category_in_columns():
    # Each model codes its own letter in under a bit, and the other's in over eight.
    truth = np.array([[True], [False]])
    pairs = Pairs.learn(["a" * 50, "b" * 50], truth, PPM(order=0), Progress())
    [table] = code_length_tables(pairs, ["aaab", "b"], truth, seed=0, progress=Progress())
    assert (table.relevant[4][0], table.relevant[0][4], table.other[0][4]) == (75, 25, 100)

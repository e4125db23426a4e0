import numpy as np
import pytest

from engine import parallel
from engine.categories.categoriser import Categoriser
from engine.categories.folds import deal_folds
from engine.categories.settings import Settings
from engine.errors import InputError


def test_unseen_texts_get_their_topics(categoriser, corpus):
    texts, truth = corpus(90, several=categoriser.multi_label, seed=1)
    assert (categoriser.predict(texts).given == truth).mean() > 0.95


def test_no_texts_give_no_predictions(categoriser):
    assert categoriser.predict([]).probabilities.shape == (0, 3)


@pytest.mark.parametrize("preset", ["default", "published"])
def test_one_text_for_each_category_is_enough(preset):
    texts = ["the weather is rather wet this week", "das Wetter ist diese Woche ziemlich nass"]
    model = Categoriser.train(
        texts,
        np.eye(2, dtype=bool),
        ["en", "de"],
        multi_label=False,
        settings=Settings(preset=preset),
    )
    assert model.predict(["this is the other", "ist das nicht"]).given.tolist() == [[1, 0], [0, 1]]


def test_confidence_matches_accuracy_when_a_third_of_labels_are_wrong(corpus):
    texts, truth = corpus(900)
    rng = np.random.default_rng(0)
    truth = np.array([np.roll(line, rng.choice(3, p=[4 / 6, 1 / 6, 1 / 6])) for line in truth])
    model = Categoriser.train(texts, truth, "abc", multi_label=False)
    confidence = model.predict(corpus(300, seed=1)[0]).probabilities.max(axis=1)
    assert confidence.mean() == pytest.approx(2 / 3, abs=0.1)


def test_the_number_of_cores_changes_nothing(corpus, monkeypatch):
    texts, truth = corpus(60)
    found = []
    for cores in (1, 4):
        monkeypatch.setattr(parallel, "cores", lambda cores=cores: cores)
        model = Categoriser.train(texts, truth, "abc", multi_label=False)
        found.append(model.predict(texts).log_odds.tolist())
    assert found[0] == found[1]


def test_folds_are_stratified_and_keep_copies_together():
    texts = [f"text {number}" for number in range(31)] + ["text 3"] * 4
    truth = np.eye(3, dtype=bool)[[0] * 20 + [1] * 10 + [2] + [0] * 4]
    fold = deal_folds(texts, truth, 5, seed=7)
    assert np.bincount(fold[:20]).tolist() == [4] * 5
    assert np.bincount(fold[20:30]).tolist() == [2] * 5
    assert fold[30:].tolist() == [-1] + [fold[3]] * 4


def test_one_category_alone_is_refused():
    with pytest.raises(InputError, match="nothing to tell apart"):
        Categoriser.train(["a", "b"], np.ones((2, 1), bool), ["x"], multi_label=False)


def test_a_setting_that_the_default_would_ignore_is_refused():
    with pytest.raises(InputError, match="only with the published preset"):
        Settings(order=4)

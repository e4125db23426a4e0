import copy

import numpy as np
import pytest
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score

from compressweb.categories.estimator import TextClassifier
from engine.errors import InputError


@pytest.fixture
def texts(documents):
    return [document.text for document in documents(60)]


@pytest.mark.parametrize("scoring", ["accuracy", "roc_auc_ovr"])
def test_it_works_in_cross_val_score(texts, scoring):
    scores = cross_val_score(TextClassifier(), texts, [30, 4, 100] * 20, cv=3, scoring=scoring)
    assert scores.tolist() == [1, 1, 1]


@pytest.mark.parametrize("labels", [["a", "b", "b"], [[1, 0], [1, 1], [0, 0]]])
def test_two_classes_or_two_tags_can_be_ranked(texts, labels):
    scores = cross_val_score(TextClassifier(), texts, labels * 20, cv=2, scoring="roc_auc")
    assert scores.tolist() == [1, 1]


def test_the_order_can_be_searched(texts):
    search = GridSearchCV(TextClassifier(preset="published"), {"order": np.array([2, 3])}, cv=2)
    assert search.fit(np.array(texts), ["a", "b", "c"] * 20).predict(["cargo anchor"]) == ["b"]


@pytest.mark.parametrize(("no", "yes"), [(0, 1), (-1, 1), (0, 2)])
def test_it_takes_label_indicators(texts, no, yes):
    model = TextClassifier().fit(texts, np.array([[yes, no], [yes, yes], [no, no]] * 20))
    assert model.predict(["a cargo vessel anchor", "the comet orbit"]).tolist() == [[1, 1], [0, 0]]


def test_a_saved_or_copied_estimator_predicts_the_same(texts, tmp_path):
    model = TextClassifier().fit(texts, ["farm", "sea", "sky"] * 20)
    model.save(tmp_path / "model")
    for other in (TextClassifier.load(tmp_path / "model"), copy.deepcopy(model)):
        assert other.predict(["comet"]).tolist() == ["sky"]
        assert np.array_equal(other.predict_proba(texts), model.predict_proba(texts))


def test_misuse_is_named():
    with pytest.raises(NotFittedError):
        TextClassifier().predict(["a"])
    with pytest.raises(ValueError, match="inconsistent numbers of samples"):
        TextClassifier().fit(["a", "b", "c"], [0, 1])
    with pytest.raises(InputError, match="each item of X must be a str, not 'float'"):
        TextClassifier().fit(["a", float("nan")], [0, 1])

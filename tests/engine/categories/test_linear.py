import numpy as np
import pytest
from sklearn.svm import LinearSVC

from engine.categories.categoriser import Categoriser
from engine.categories.features import featurise
from engine.categories.linear import fit_linear
from engine.categories.stacked import Stacked
from engine.errors import CancelledError
from engine.progress import Progress


def fit(rows, truth, chosen, progress=None):
    return fit_linear(rows, [(chosen, truth)], 0, progress or Progress())[0]


def test_margins_are_those_of_liblinear_on_rows_scaled_by_evidence(corpus):
    texts, truth = corpus(60, several=True)
    truth = np.column_stack([truth, np.random.default_rng(0).random((60, 8)) < 0.3])
    _, rows = featurise(texts)
    margins = fit(rows, truth[:45], np.arange(45)).margins(rows)
    dense = rows.to_scipy().toarray().astype(float)
    for category in (0, 7, 10):
        members = truth[:45, category]
        inside, outside = dense[:45][members].sum(axis=0), dense[:45][~members].sum(axis=0)
        ratio = (inside + 0.01) / (outside * inside.sum() / outside.sum() + 0.01)
        scaled = dense * np.sqrt((0.1 + np.abs(np.log(ratio))) * (inside + outside > 0))
        scaled /= np.linalg.norm(scaled, axis=1, keepdims=True)
        svm = LinearSVC(intercept_scaling=0.1**0.5, tol=1e-8).fit(scaled[:45], members)
        assert margins[:, category] == pytest.approx(svm.decision_function(scaled), abs=0.02)


def test_two_labelled_rows_of_a_pool_make_a_categoriser():
    pool = ["wheat harvest", "cargo vessel", "the harvest failed", "a vessel sank", ""]
    vocabulary, rows = featurise(pool)
    truth = np.array([[True, False, False], [False, True, False]])  # the third has no example yet
    linear = fit(rows, truth, np.array([0, 1]))
    method = Stacked.of_linear(vocabulary, linear, np.empty((0, 3)), truth[:0])
    found = Categoriser(("farm", "sea", "tea"), method).predict(pool)
    assert found.given.argmax(axis=1).tolist()[:4] == [0, 1, 0, 1]
    assert found.probabilities.sum(axis=1) == pytest.approx(1)


def test_a_row_that_does_not_exist_is_refused():
    _, rows = featurise(["a", "b"])
    with pytest.raises(IndexError):
        fit(rows, np.eye(2, dtype=bool), np.array([0, 2]))


def test_fitting_can_be_cancelled():
    _, rows = featurise(["a", "b"])
    progress = Progress(lambda stage, done: progress.cancel())
    with pytest.raises(CancelledError):
        fit(rows, np.eye(2, dtype=bool), np.arange(2), progress)

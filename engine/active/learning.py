"""Fitting a classifier to the answers so far."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
lazy from sklearn.naive_bayes import MultinomialNB  # the first questions must not wait for these
lazy from sklearn.svm import LinearSVC

from engine.active.methods import Classifier
from engine.active.spaces import Matrix, Space
from engine.categories.arrays import Floats, Indices
from engine.categories.categoriser import Categoriser
from engine.categories.linear import LinearModel
from engine.categories.stacked import Stacked

_C = 2.0
_INTERCEPT = 0.1  # small, since the share of each class among chosen documents means little


@dataclass(frozen=True)
class Fit:
    """A linear score for each class that has an example. The highest wins."""

    space: Space
    classes: Indices
    weights: Floats  # a column for each class
    bias: Floats

    def scores(self, rows: Matrix) -> Floats:
        if len(self.classes) == 2:  # the columns are opposites
            return np.outer(rows @ self.weights[:, 1] + self.bias[1], [-1, 1])
        return np.asarray(rows @ self.weights + self.bias)

    def predict(self, rows: Matrix) -> Indices:
        return np.asarray(self.classes[self.scores(rows).argmax(axis=1)])

    def margins(self, rows: Matrix) -> Floats:
        """How far the best class is ahead of the next."""
        ranked = np.sort(self.scores(rows), axis=1)
        return ranked[:, -1] - ranked[:, -2]

    def categoriser(
        self, names: Sequence[str], checks: Sequence[str] = (), answers: Sequence[int] = ()
    ) -> Categoriser:
        """`names` are those of `classes`, in order.

        `checks` are random texts that were not learned. Their `answers` set how sure the
        categoriser is, and never what it chooses.
        """
        weights, bias = self.space.on_features(self.weights, self.bias)
        # What every class shares decides nothing, and would tint each heatmap.
        linear = LinearModel.of_weights(weights - weights.mean(axis=1, keepdims=True), bias)
        truth = np.equal.outer(answers, self.classes)
        known = truth.any(axis=1)
        margins = linear.margins(self.space.vocabulary.rows(checks))[known]
        method = Stacked.of_linear(self.space.vocabulary, linear, margins, truth[known])
        return Categoriser(tuple(names), method)


def fit(classifier: Classifier, space: Space, rows: Matrix, answers: Indices) -> Fit:
    """There must be answers of two classes or more."""
    used = np.zeros(rows.shape[1], np.bool_)
    used[rows.indices] = True
    used[0] = True  # so that there is a column, even if no text has a known feature
    columns = (np.cumsum(used, dtype=np.int32) - 1)[rows.indices]
    shape = (len(answers), np.count_nonzero(used))
    narrow = sparse.csr_array((rows.data, columns, rows.indptr.astype(np.int32)), shape)
    learned, bias = _solve(classifier, narrow, answers)
    if len(learned) == 1:
        learned, bias = np.vstack([-learned, learned]), np.concatenate([-bias, bias])
    weights = np.zeros((len(used), len(learned)), np.float32)
    weights[used] = learned.T
    return Fit(space, np.unique(answers), weights, bias)


def _solve(classifier: Classifier, rows: Matrix, answers: Indices) -> tuple[Floats, Floats]:
    """Weights and a bias for each class or, if there are two, for the second against the first."""
    # Few examples of each class, and a solver that is stopped early, are both as intended.
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        if classifier is Classifier.BAYES:
            bayes = MultinomialNB().fit(rows, answers)
            logs = np.column_stack([bayes.feature_log_prob_, bayes.class_log_prior_])
            logs = (logs - logs.mean(axis=0))[int(len(logs) == 2) :]
            return logs[:, :-1], logs[:, -1]
        if classifier is Classifier.SVM:
            svm = LinearSVC(loss="hinge", fit_intercept=False)
        else:
            svm = LinearSVC(C=_C, intercept_scaling=_INTERCEPT)
        svm.set_params(dual=True, tol=0.01, random_state=0).fit(rows, answers)
    return svm.coef_, svm.intercept_ + np.zeros(len(svm.coef_))

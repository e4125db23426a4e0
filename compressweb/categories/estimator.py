"""The categoriser as a scikit-learn estimator."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets, type_of_target
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from engine.categories.arrays import Floats
from engine.categories.categoriser import Categoriser, Explanation, Predictions
from engine.categories.settings import Settings
from engine.errors import require
from engine.modelfile import FilePath
from engine.presets import Preset


class TextClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Takes raw texts, and either one label for each or a matrix of label indicators.

    `order`, `escape`, `adaptive` and `feature_cutoff` belong to the published preset.
    """

    def __init__(
        self,
        *,
        preset: str = "default",
        order: int | None = None,
        escape: str = "D",
        adaptive: bool | None = None,
        feature_cutoff: bool = True,
        seed: int = 0,
    ) -> None:
        self.preset = preset
        self.order = order
        self.escape = escape
        self.adaptive = adaptive
        self.feature_cutoff = feature_cutoff
        self.seed = seed

    def fit(self, X: Iterable[str], y: ArrayLike) -> Self:  # noqa: N803
        settings = Settings(**self.get_params() | {"preset": Preset(self.preset)})
        check_consistent_length(texts := _texts(X), y)
        check_classification_targets(y)
        multi_label = type_of_target(y) == "multilabel-indicator"
        if multi_label:
            truth = np.asarray(y.toarray() if hasattr(y, "toarray") else y) > 0
            classes = np.arange(truth.shape[1])
        else:
            classes, numbers = np.unique(column_or_1d(y), return_inverse=True)
            truth = numbers[:, None] == np.arange(len(classes))
        self.categoriser_ = Categoriser.train(
            texts, truth, list(map(str, classes)), multi_label=multi_label, settings=settings
        )
        self.classes_: NDArray[Any] = classes
        return self

    def predict(self, X: Iterable[str]) -> NDArray[Any]:  # noqa: N803
        """A label for each text or, if there may be several, indicators in `classes_` order."""
        given = self._predictions(X).given
        if self.categoriser_.multi_label:
            return given.astype(np.int64)
        return np.asarray(self.classes_[given.argmax(axis=1)])

    def predict_proba(self, X: Iterable[str]) -> Floats:  # noqa: N803
        return self._predictions(X).probabilities

    def decision_function(self, X: Iterable[str]) -> Floats:  # noqa: N803
        """Log-odds for each class or, with one label of two, for the second against the first."""
        log_odds = self._predictions(X).log_odds
        binary = len(self.classes_) == 2 and not self.categoriser_.multi_label
        return log_odds[:, 1] - log_odds[:, 0] if binary else log_odds

    def explain(self, text: str, category: object = None) -> Explanation:
        """Rank the categories, and score each character for one: the likeliest unless named."""
        check_is_fitted(self)
        return self.categoriser_.explain(text, None if category is None else str(category))

    def save(self, path: FilePath) -> None:
        check_is_fitted(self)
        self.categoriser_.save(path)

    @classmethod
    def load(cls, path: FilePath) -> Self:
        """A model from a page, a command or `save`. Its `classes_` are strings."""
        categoriser = Categoriser.load(path)
        estimator = cls(preset=categoriser.preset.value)
        estimator.categoriser_, estimator.classes_ = categoriser, np.array(categoriser.categories)
        return estimator

    def _predictions(self, texts: Iterable[str]) -> Predictions:
        check_is_fitted(self)
        return self.categoriser_.predict(_texts(texts))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        tags.classifier_tags.multi_label = True
        return tags


def _texts(given: Iterable[str]) -> list[str]:
    require(not isinstance(given, str), "X", "a list of texts", "a single text")
    require(getattr(given, "ndim", 1) == 1, "X", "one column of texts", "a table")
    texts = list(given)
    for text in texts:
        require(isinstance(text, str), "each item of X", "a str", type(text).__name__)
    return texts

"""What the usual methods make of the same documents: TF-IDF words with naive Bayes or an SVM."""

import warnings
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import LinearSVC

from engine.categories.arrays import Flags
from engine.progress import Progress

# Thai, kana and ideographs come without spaces, so each of their characters counts as a word.
_UNSPACED = r"\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_TOKEN = rf"[^\W{_UNSPACED}]+|\S"


def baseline_predictions(
    texts: Sequence[str],
    truth: Flags,
    test: Sequence[str],
    *,
    multi_label: bool,
    seed: int,
    progress: Progress,
) -> Iterator[tuple[str, Flags]]:
    """Each baseline's name, and the categories that it gives the test texts."""
    progress.report("Training the baselines", 0)
    words = TfidfVectorizer(token_pattern=_TOKEN, sublinear_tf=True, dtype=np.float64)
    rows, test_rows = words.fit_transform(texts), words.transform(test)
    models = {"Naive Bayes": MultinomialNB(alpha=0.02), "Linear SVM": LinearSVC(random_state=seed)}
    for number, (name, model) in enumerate(models.items()):
        progress.report("Training the baselines", 0.7 + number / 10)
        if multi_label:
            columns = [_answers(model, rows, members, test_rows, progress) for members in truth.T]
            yield name, np.column_stack(columns)
        else:
            chosen = _answers(model, rows, truth.argmax(axis=1), test_rows, progress)
            yield name, chosen[:, None] == np.arange(truth.shape[1])


def _answers(model: Any, rows: Any, answers: Any, test_rows: Any, progress: Progress) -> Any:
    progress.check()
    if (answers == answers[0]).all():
        return np.full(test_rows.shape[0], answers[0])
    # Of many small classes and slow convergence, about which the user can do nothing.
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        return clone(model).fit(rows, answers).predict(test_rows)

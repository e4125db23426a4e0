"""Precision, recall and curves, from flags with a line for each document."""

import numpy as np
from sklearn.metrics import precision_recall_fscore_support

from compressweb.categories.report import Curve, Quality
from engine import roc
from engine.categories.arrays import Flags, Floats

_MOST_POINTS = 200  # of a curve


def precision_recall_f1(truth: Flags, given: Flags) -> Floats:
    """Three lines, with a column for each category."""
    # scikit-learn would take a single column for two classes, so it gets one more.
    wider = [np.pad(flags, ((0, 0), (0, 1))) for flags in (truth, given)]
    measures = precision_recall_fscore_support(*wider, average=None, zero_division=0)
    return np.array(measures[:3])[:, :-1]


def quality(truth: Flags, given: Flags) -> Quality:
    precision, recall, f1 = precision_recall_f1(truth, given)
    sizes = truth.sum(axis=0)
    return Quality(
        accuracy=float((truth == given).all(axis=1).mean()),
        micro_f1=float(2 * (truth & given).sum() / max(1, int(truth.sum() + given.sum()))),
        macro_f1=float(f1[sizes > 0].sum() / max(1, (sizes > 0).sum())),
        mean_precision_recall=float((precision + recall) / 2 @ sizes / max(1, sizes.sum())),
    )


def curves(relevant: Flags, probabilities: Floats) -> tuple[Curve | None, Curve | None]:
    """The ROC and precision–recall curves of one category."""
    if relevant.all() or not relevant.any():
        return None, None
    counts = roc.curve(probabilities, relevant)
    found, wrong = counts.true_positives, counts.false_positives
    recall, precision = found / found[-1], np.append(1, found[1:] / (found + wrong)[1:])
    cutoffs = counts.thresholds.clip(max=1)
    return (
        _thinned(wrong / wrong[-1], recall, cutoffs, 1 - roc.area_above(probabilities, relevant)),
        _thinned(recall, precision, cutoffs, np.diff(recall) @ precision[1:]),
    )


def _thinned(x: Floats, y: Floats, thresholds: Floats, area: float) -> Curve:
    """Keeps points at even steps along the curve, and both its ends."""
    along = np.concatenate([[0], np.hypot(np.diff(x), np.diff(y)).cumsum()])
    steps = np.searchsorted(along, np.linspace(0, along[-1], _MOST_POINTS))
    kept = np.union1d(steps.clip(max=len(x) - 1), [len(x) - 1])
    columns = (tuple(column[kept].round(5).tolist()) for column in (x, y, thresholds))
    return Curve(next(columns), next(columns), next(columns), float(area))

"""Seeded, stratified folds for texts with one label or several."""

from collections.abc import Sequence

import numpy as np

from engine.categories.arrays import Flags, Indices

NEVER_HELD_OUT = -1


def deal_folds(texts: Sequence[str], truth: Flags, folds: int, seed: int) -> Indices:
    """Each text's fold. Texts are grouped by their rarest category and dealt out in turn.

    Copies of a text share a fold, since one would give the other away. The only example of a
    category is never held out.
    """
    places: dict[str, int] = {}
    originals = np.array([places.setdefault(text, place) for place, text in enumerate(texts)])
    distinct = np.random.default_rng(seed).permutation(list(places.values()))
    labels = np.column_stack([truth[distinct], ~truth[distinct].any(axis=1)])
    sizes = labels.sum(axis=0)
    rarest_first = np.argsort(sizes, kind="stable")
    strata = rarest_first[labels[:, rarest_first].argmax(axis=1)]
    order = np.argsort(strata, kind="stable")
    dealt = distinct[order[sizes[strata[order]] > 1]]
    fold = np.full(len(texts), NEVER_HELD_OUT)
    fold[dealt] = np.arange(len(dealt)) % folds
    return fold.take(originals)

"""How well each seeding recovers known labels: Figures 4.2 and 4.3."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from engine.errors import require
from engine.groups.clustering import one_thread
from engine.groups.kmeans import kmeans
from engine.groups.matrices import Dense, Matrix
from engine.groups.seeding import choose_seeds
from engine.groups.settings import USUAL_KS, Seeding, check_choices
from engine.groups.space import Space
from engine.groups.texts import Budget, Texts
from engine.presets import Preset
from engine.progress import Progress
from engine.text.rows import Integers

TRIAL = Budget(4000, 16_000_000)


@dataclass(frozen=True)
class Outcome:
    seeding: Seeding
    k: int
    entropy: float  # bits of doubt about a document's label, once its group is known
    drift: float  # the mean rank of the seeds by similarity to their groups' final centres


def compare_seedings(
    texts: Sequence[str] | Texts,
    labels: Sequence[Hashable],
    ks: Sequence[int] = USUAL_KS,
    *,
    preset: Preset | str = Preset.DEFAULT,
    seed: int = 0,
    progress: Progress | None = None,
) -> list[Outcome]:
    """One trial, on up to 4,000 of the texts drawn by `seed`. A `k` beyond them is left out."""
    texts, preset, progress = Texts.of(texts), Preset(preset), progress or Progress()
    require(len(labels) == len(texts), "the number of labels", str(len(texts)), len(labels))
    require(len(ks) > 0, "ks", "one or more numbers of groups", ks)
    for k in ks:
        check_choices(k, seed)
    drawn = texts.draw(texts.filled, TRIAL, seed)
    outcomes = []
    with one_thread():
        space = Space(Texts.of(texts.read(drawn)), preset, seed, progress.part(0, 0.2))
        codes: dict[Hashable, int] = {}
        truth = np.array([codes.setdefault(labels[i], len(codes)) for i in drawn[space.indices]])
        for done, seeding in enumerate(Seeding):
            now = 0.2 + 0.8 * done / len(Seeding)
            seeds = choose_seeds(space, max(ks), seeding, seed, progress.part(now, now))
            for k in (k for k in ks if k <= len(seeds)):
                now = 0.2 + 0.8 * (done + k / max(ks)) / len(Seeding)
                found = kmeans(space.vectors, seeds[:k], k, preset, progress.part(now, now))
                drift = centroid_drift(space.vectors, seeds[:k], found.centres)
                outcomes.append(
                    Outcome(seeding, k, conditional_entropy(found.groups, truth), drift)
                )
    return outcomes


def conditional_entropy(groups: Integers, labels: Integers) -> float:
    """Equation 4.23, in bits. Both are numbered from 0."""
    pairs, counts = np.unique(groups * (labels.max() + 1) + labels, return_counts=True)
    sizes = np.bincount(groups)[pairs // (labels.max() + 1)]
    return float((counts * np.log2(sizes / counts)).sum() / len(groups))


def centroid_drift(vectors: Matrix, seeds: Integers, centres: Dense) -> float:
    """Equation 4.24. It is 1 if every seed is the document nearest to its group's centre."""
    similarities = vectors @ centres.T
    own = similarities[seeds, np.arange(len(seeds))]
    return float(1 + (similarities > own).sum(axis=0).mean())

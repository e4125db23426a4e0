"""Sorting documents into groups, and finding the documents that each pick stands for."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

import numpy as np
from threadpoolctl import threadpool_limits

from engine.errors import require
from engine.groups.describing import Describer
from engine.groups.kmeans import Partition, kmeans, loosest, nearest
from engine.groups.layout import lay_out
from engine.groups.matrices import Dense, dense, norms
from engine.groups.seeding import choose_seeds
from engine.groups.settings import Seeding, check_choices
from engine.groups.space import Space
from engine.groups.texts import Texts
from engine.presets import Preset
from engine.progress import Progress
from engine.text.rows import Integers

MOST_POINTS = 3000
NOWHERE = -1


@dataclass(frozen=True, eq=False)
class Group:
    members: Integers  # indices into the texts, ascending
    typical: int
    keywords: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Clustering:
    groups: list[Group]  # largest first
    assignments: Integers  # each text's group, or -1 if it has no letter or digit
    seeds: Integers  # the texts that k-means started from
    _space: Space = field(repr=False)

    def map(self, *, seed: int = 0, progress: Progress | None = None) -> tuple[Integers, Dense]:
        """Up to 3,000 texts, with every seed and typical one, and an x and a y for each."""
        space = self._space
        marked = np.isin(space.indices, [*self.seeds, *(group.typical for group in self.groups)])
        lots = np.random.default_rng(seed).random(len(marked)) - marked
        rows = np.sort(np.argsort(lots)[:MOST_POINTS])
        shown = space.indices[rows]
        with one_thread():
            places = lay_out(space.vectors[rows], self.assignments[shown], seed, progress)
        return shown, places


def cluster(
    texts: Sequence[str] | Texts,
    k: int,
    *,
    preset: Preset | str = Preset.DEFAULT,
    seeding: Seeding | str = Seeding.CERS,
    seed: int = 0,
    progress: Progress | None = None,
) -> Clustering:
    """Sort `texts` into `k` groups, or fewer if there are not that many different texts."""
    check_choices(k, seed)
    preset, seeding, progress = Preset(preset), Seeding(seeding), progress or Progress()
    with one_thread():
        space = Space(Texts.of(texts), preset, seed, progress.part(0, 0.45))
        seeds = choose_seeds(space, k, seeding, seed, progress.part(0.45, 0.6))
        partition = kmeans(space.vectors, seeds, k, preset, progress.part(0.6, 0.7))
        stray = loosest(space.vectors, partition.groups)
        found = _assign(space, partition.centres, partition.groups, stray, progress.part(0.7, 0.9))
    groups = _groups(space, partition, found, progress.part(0.9, 1))
    for number, group in enumerate(groups):
        found[group.members] = number
    return Clustering(groups, found, space.indices[seeds], space)


def nearest_picks(
    texts: Sequence[str] | Texts,
    picks: Sequence[int],
    *,
    seed: int = 0,
    progress: Progress | None = None,
) -> Integers:
    """For each text, the place in `picks` of the pick that stands for it: the one most like it,
    or -1 if it shares no telling word with the corpus. `picks` are indices into the texts."""
    texts, chosen, progress = Texts.of(texts), np.array(picks, np.int64), progress or Progress()
    among = len(chosen) > 0 and chosen.min() >= 0 and chosen.max() < len(texts)
    require(bool(among), "picks", "indices into the texts", picks)
    found: Integers = np.full(len(texts), NOWHERE)
    with one_thread():
        space = Space(texts, Preset.DEFAULT, seed, progress.part(0, 0.7))
        centres = dense(space.place(texts.read(chosen))[1])
        if centres.any():
            learnt = nearest(space.vectors, centres)[0]
            found = _assign(space, centres, learnt, NOWHERE, progress.part(0.7, 1))
    found[chosen] = np.arange(len(chosen))
    return found


def one_thread() -> AbstractContextManager[object]:
    """A threaded BLAS adds in an order that depends on the cores, and gains little at this size."""
    limit: AbstractContextManager[object] = threadpool_limits(1, "blas")
    return limit


def _assign(
    space: Space, centres: Dense, learnt: Integers, stray: int, progress: Progress
) -> Integers:
    """The centre of every text. One that has words, but none that counts, gets `stray`."""
    found = np.full(len(space.texts), NOWHERE)
    found[space.indices] = learnt
    attracting = centres * np.isin(np.arange(len(centres)), learnt)[:, None]
    for batch, worded, vectors in space.others(progress):
        best = np.where(norms(vectors) > 0, nearest(vectors, attracting)[0], stray)
        found[batch[worded]] = best[worded]
    return found


def _groups(space: Space, partition: Partition, found: Integers, progress: Progress) -> list[Group]:
    describer, groups = Describer(space), []
    numbers = np.unique(partition.groups).tolist()
    for done, number in enumerate(numbers):
        progress.report("Finding keywords", done / len(numbers))
        rows = np.flatnonzero(partition.groups == number)
        typical, words = describer.describe(rows, partition.similarities[rows])
        groups.append(Group(np.flatnonzero(found == number), int(space.indices[typical]), words))
    return sorted(groups, key=lambda group: (-len(group.members), group.members[0]))

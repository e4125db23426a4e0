"""What is fixed when a project is made: its random order, its reserve and its seeds."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from xxhash import xxh3_64_intdigest

from compressweb.corpora.store import Numbers
from compressweb.labelling.models import Project

_MOST_RESERVED = 1000


@dataclass(frozen=True)
class Plan:
    """Both lists of documents are in random order, and have no empty one."""

    reserve: Numbers  # asked about only as checks, so that no choice of the model's biases them
    pool: Numbers  # the other documents without a seed
    seeds: dict[int, int]  # the id of each seeded document's label

    @property
    def size(self) -> int:
        return len(self.reserve) + len(self.pool)


@lru_cache(maxsize=16)
def plan_of(project: Project) -> Plan:
    store = project.store()
    order = np.random.default_rng(project.seed).permutation(np.flatnonzero(store.lengths()))
    ids = {own: label.pk for label in project.labels.all() for own in label.seeds}
    seeds = {}
    if ids:
        labels = store.labels()
        for number in order.tolist():
            if len(found := {ids[own] for own in labels[number] if own in ids}) == 1:
                seeds[number] = found.pop()
    order = order[~np.isin(order, list(seeds))]
    reserved = min(_MOST_RESERVED, len(order) * project.held_out // 100)
    return Plan(order[:reserved], order[reserved:], seeds)


def votes_wanted(project: Project, number: int) -> int:
    return 1 + (xxh3_64_intdigest(b"%d" % number, project.seed) % 100 < project.overlap)

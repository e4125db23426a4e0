"""Where k-means starts. Each way gives documents in order, so a start for fewer groups is the
beginning of a start for more."""

import numpy as np

from engine.groups.kmeans import ALIKE
from engine.groups.matrices import Dense, Matrix, dense
from engine.groups.settings import Seeding
from engine.groups.space import Space
from engine.groups.texts import Budget
from engine.progress import Progress
from engine.sampling import sample
from engine.text.rows import Integers

_FEWEST_CANDIDATES = 2000
_CANDIDATES_A_SEED = 20
_CANDIDATE_BYTES = 25_000_000


def choose_seeds(
    space: Space, count: int, seeding: Seeding, seed: int, progress: Progress
) -> Integers:
    """Rows of the space: `count` of them, or fewer if the distinct ones run out."""
    generator = np.random.default_rng(seed)
    if seeding is Seeding.CERS:
        return _representative(space, count, seed, progress)
    if seeding is Seeding.RANDOM:
        return generator.permutation(len(space.indices))[:count]
    seeds = [int(generator.integers(len(space.indices)))]
    distances = _distances(space.vectors, np.array(seeds))[:, 0]
    while len(seeds) < count and distances.any():
        progress.report("Choosing where to start", len(seeds) / count)
        if seeding is Seeding.KATSAVOUNIDIS:  # Equation 4.22: the farthest from every seed so far
            candidates = np.array([distances.argmax()])
        else:  # the best of a few draws, as Arthur and Vassilvitskii suggest
            odds = distances.astype(np.float64)
            candidates = generator.choice(len(odds), 2 + int(np.log(count)), p=odds / odds.sum())
        outcomes = np.minimum(distances[:, None], _distances(space.vectors, candidates))
        best = outcomes.sum(axis=0).argmin()
        seeds.append(int(candidates[best]))
        distances = outcomes[:, best]
    return np.array(seeds)


def _representative(space: Space, count: int, seed: int, progress: Progress) -> Integers:
    """Picked from a part of a large corpus, as in the second experiment of section 4.5.2."""
    budget = Budget(max(_FEWEST_CANDIDATES, _CANDIDATES_A_SEED * count), _CANDIDATE_BYTES)
    drawn = space.texts.draw(space.indices, budget, seed)
    picks = sample(
        space.texts.read(drawn), count, preset=space.preset, seed=seed, progress=progress
    )
    return np.searchsorted(space.indices, drawn[[pick.index for pick in picks]])


def _distances(vectors: Matrix, rows: Integers) -> Dense:
    """Half the squared distance from every vector to each of some."""
    similarities = vectors @ dense(vectors[rows]).T
    return np.where(similarities < ALIKE, 1 - similarities, np.float32(0))

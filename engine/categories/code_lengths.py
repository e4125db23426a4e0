"""Table 4 of Teahan and Harper: how often each pair of code lengths occurs."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.categories.arrays import Flags, Indices
from engine.categories.batches import reach_within
from engine.categories.categoriser import Categoriser
from engine.categories.cutoffs import Cutoffs
from engine.categories.pairs import Pairs
from engine.categories.symbols import bits_of
from engine.models.batch import Batch
from engine.models.ppm import PPM
from engine.parallel import thread_map
from engine.progress import Progress

EDGES = (1, 2, 4, 8)
RANGES = ("< 1", "1–2", "2–4", "4–8", "≥ 8")  # in bits
_CHARACTERS_TO_LEARN = 10_000_000
_CHARACTERS_TO_CODE = 200_000  # for each half of a table

Percentages = tuple[tuple[float, ...], ...]


@dataclass(frozen=True)
class CodeLengthTable:
    """Percentages of bytes. A row is one of `RANGES` under the complement's model, and a column
    one under the category's. A half with no text is all zeros."""

    relevant: Percentages
    other: Percentages


def pairs_behind(
    categoriser: Categoriser, texts: Sequence[str], truth: Flags, progress: Progress
) -> Pairs:
    """The categoriser's own pairs of models if it has such, or else the paper's order-3 PPM-D."""
    if isinstance(categoriser.method, Cutoffs):
        return categoriser.method.pairs
    reach = reach_within(texts, _CHARACTERS_TO_LEARN, least=100, most=_CHARACTERS_TO_LEARN)
    return Pairs.learn([text[:reach] for text in texts], truth, PPM(order=3), progress)


def code_length_tables(
    pairs: Pairs, texts: Sequence[str], truth: Flags, *, seed: int, progress: Progress
) -> list[CodeLengthTable]:
    """A table for each category, from a sample of `texts`, which the models have not learned."""
    order = np.random.default_rng(seed).permutation(len(texts))
    lengths = np.array([len(text) for text in texts])

    def percentages(pair: tuple[PPM, PPM], numbers: Indices) -> Percentages:
        taken = np.searchsorted(lengths[numbers].cumsum(), _CHARACTERS_TO_CODE) + 1
        batch = Batch(texts[number][:_CHARACTERS_TO_CODE] for number in numbers[:taken])
        own, complement = np.digitize(bits_of(pair, batch), EDGES)
        counts = np.bincount(complement * len(RANGES) + own, minlength=len(RANGES) ** 2)
        table = (100 * counts / max(1, len(own))).round(3).reshape(len(RANGES), -1)
        return tuple(map(tuple, table.tolist()))

    def table(category: int) -> CodeLengthTable:
        progress.report("Comparing code lengths", category / truth.shape[1])
        pair, members = pairs[category], truth[order, category]
        return CodeLengthTable(*(percentages(pair, order[half]) for half in (members, ~members)))

    return thread_map(table, range(truth.shape[1]))

"""Keeps work on many texts within bounds of time and memory."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import count

import numpy as np

from engine.categories.arrays import Floats
from engine.parallel import thread_map
from engine.progress import Progress

BATCH_CHARACTERS = 1 << 18


def reach_within(texts: Sequence[str], budget: int, *, least: int, most: int) -> int:
    """How much of each text can be read without reading more than `budget` characters in all."""
    lengths = np.array([len(text) for text in texts], np.int64)
    reaches = range(least + 1, most + 1)
    return least + bisect_right(
        reaches, budget, key=lambda reach: int(lengths.clip(max=reach).sum())
    )


def batches_of(texts: Sequence[str], reach: int, size: int = BATCH_CHARACTERS) -> Iterator[slice]:
    """Runs of texts that hold about `size` characters when each is cut at `reach`."""
    start = held = 0
    for end, text in enumerate(texts, 1):
        held += min(len(text), reach) + 1
        if held >= size or end == len(texts):
            yield slice(start, end)
            start, held = end, 0


def map_batches(
    work: Callable[[Sequence[str]], Floats],
    texts: Sequence[str],
    reach: int,
    progress: Progress,
    size: int = BATCH_CHARACTERS,
) -> Floats:
    """`work` gives a line for each text of a batch; this gives one for each of `texts`."""
    spans, finished = list(batches_of(texts, reach, size)), count()

    def run(span: slice) -> Floats:
        progress.report("Scoring documents", next(finished) / len(spans))
        return work(texts[span])

    return np.concatenate(thread_map(run, spans)) if len(spans) > 1 else work(texts)

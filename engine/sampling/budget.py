"""How much of a corpus can be sampled in a given amount of memory."""

from collections.abc import Sequence

import numpy as np

from engine.errors import InputError
from engine.presets import Preset

DEFAULT_MEMORY = 4 << 30

# Peak bytes, with the texts themselves, on the high side of what corpora measure.
_PER_DOCUMENT = 1000
_PER_BYTE = {Preset.DEFAULT: 13, Preset.PUBLISHED: 32}


def affordable(
    lengths: Sequence[int],
    *,
    preset: Preset | str = Preset.DEFAULT,
    seed: int = 0,
    memory: int = DEFAULT_MEMORY,
) -> list[int]:
    """Which documents to sample from, in ascending order: all of them if that fits in `memory`
    bytes, and otherwise a random subset that does.

    `lengths` are in UTF-8 bytes. Counting characters would do for English, but a Chinese character
    starts a term and so costs three times as much.
    """
    sizes = _PER_DOCUMENT + _PER_BYTE[Preset(preset)] * np.asarray(lengths, np.int64)
    if sizes.sum() <= memory:
        return list(range(len(sizes)))
    order = np.random.default_rng(seed).permutation(np.flatnonzero(sizes <= memory))
    if not len(order):
        raise InputError("Every document is too long to sample in the memory allowed. Split them.")
    return sorted(order[np.cumsum(sizes[order]) <= memory].tolist())

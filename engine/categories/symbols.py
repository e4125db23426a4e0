"""Between texts and the UTF-8 bytes that PPM codes."""

from collections.abc import Sequence

import numpy as np

from engine.categories.arrays import Floats, Indices
from engine.models.batch import Batch
from engine.models.ppm import PPM, Panel


def bits_of(models: Sequence[PPM], batch: Batch, *, adaptive: bool = False) -> Floats:
    """Code lengths, with a line for each model and a column for each byte of the batch."""
    bits = np.asarray(Panel(models).bits(batch, adaptive=adaptive))
    return bits.reshape(len(models), len(batch.symbols))


def lengths_of(batch: Batch) -> Indices:
    ends: Indices = np.asarray(batch.ends, np.int64)
    return np.ediff1d(ends, to_begin=ends[:1])


def text_lengths(batch: Batch) -> Indices:
    """For each byte, the length of its text."""
    lengths = lengths_of(batch)
    return np.repeat(lengths, lengths)


def places_in(batch: Batch) -> Indices:
    """How far into its text each byte is."""
    lengths = lengths_of(batch)
    starts: Indices = np.repeat(lengths.cumsum() - lengths, lengths)
    return np.asarray(np.arange(len(starts)) - starts)


def text_sums(per_byte: Floats, batch: Batch) -> Floats:
    """Sums the last axis, which has an item for each byte of the batch, over each text."""
    lengths = lengths_of(batch)
    sums = np.zeros((*per_byte.shape[:-1], len(batch)))
    starts = (lengths.cumsum() - lengths)[lengths > 0]
    sums[..., lengths > 0] = np.add.reduceat(per_byte, starts, axis=-1, dtype=np.float64)
    return sums


def character_sums(per_byte: Floats, batch: Batch) -> list[Floats]:
    """For each text of the batch, the sum over each of its characters."""
    starts = np.frombuffer(batch.symbols, np.uint8) >> 6 != 0b10
    before = np.append(0, starts.cumsum())
    sums: Floats = np.bincount(before[1:] - 1, per_byte).astype(np.float64)
    return np.split(sums, before[np.asarray(batch.ends, np.int64)])[:-1]

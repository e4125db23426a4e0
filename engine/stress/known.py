"""The words of a lexicon, kept so that they are looked up and not guessed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from engine.stress.alphabet import Codes
from engine.stress.panel import CHOICES


@dataclass(frozen=True)
class KnownWords:
    """Sorted hashes of the forms, which are searched in place in a model file."""

    hashes: NDArray[np.uint64]
    codes: Codes

    @classmethod
    def of(cls, forms: Sequence[str], codes: Codes) -> Self:
        hashes = _hashes(forms)
        ranks = hashes.argsort(kind="stable")
        return cls(hashes[ranks], codes[ranks])

    def __len__(self) -> int:
        return len(self.hashes)

    def choices(self, forms: Sequence[str]) -> Codes:
        """For each form, a row of its first `CHOICES` stressings, padded with 0."""
        if not len(self):
            return np.zeros((len(forms), CHOICES), np.uint64)
        starts, ends = self._spans(forms)
        places = starts[:, None] + np.arange(CHOICES)
        return np.where(places < ends[:, None], self.codes.take(places, mode="clip"), np.uint64(0))

    def variants(self, form: str) -> list[int]:
        (start,), (end,) = self._spans([form])
        return [int(code) for code in self.codes[start:end]]

    def _spans(self, forms: Sequence[str]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        hashes = _hashes(forms)
        return self.hashes.searchsorted(hashes), self.hashes.searchsorted(hashes, "right")


def _hashes(forms: Sequence[str]) -> NDArray[np.uint64]:
    return np.fromiter(map(xxh3_64_intdigest, map(str.encode, forms)), np.uint64, len(forms))

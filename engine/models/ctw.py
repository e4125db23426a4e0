"""Context tree weighting (thesis section 3.4)."""

from array import array

from engine._native import call, create, struct
from engine.errors import InputError, require
from engine.models.base import NOT_LEARNED, SequenceModel
from engine.models.batch import Batch, Text
from engine.models.ppm import MAX_ORDER


class CTW(SequenceModel):
    """A mixture of all context trees up to `order` deep, with escape method D at the leaves.

    `alpha` is the prior probability that a tree stops at a context, by default
    (alphabet_size - 1) / alphabet_size.
    """

    name = "ctw"

    def __init__(
        self, *, order: int = 6, alphabet_size: int = 256, alpha: float | None = None
    ) -> None:
        require(order in range(MAX_ORDER + 1), "order", f"from 0 to {MAX_ORDER}", order)
        require(alphabet_size in range(2, 257), "alphabet_size", "from 2 to 256", alphabet_size)
        alpha = 1 - 1 / alphabet_size if alpha is None else alpha
        require(0 < alpha < 1, "alpha", "between 0 and 1", alpha)
        settings = struct("CtwSettings", order=order, alphabet_size=alphabet_size, alpha=alpha)
        self._handle = create("ctw_create", settings, free="ctw_free")

    @property
    def alphabet_size(self) -> int:
        return int(call("ctw_alphabet_size", self._handle))

    def forget(self, text: Text) -> None:
        """Undo `learn`: the counts exactly, and the mixture's weights to within rounding."""
        symbols, done = Batch([text]).arguments(self.alphabet_size)[0], array("i", [0])
        call("ctw_forget", self._handle, symbols, len(symbols), done)
        if not done[0]:
            raise InputError(NOT_LEARNED)

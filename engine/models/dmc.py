"""Dynamic Markov compression (thesis section 3.5)."""

from engine._native import create, struct
from engine.errors import require
from engine.models.base import SequenceModel


class DMC(SequenceModel):
    """A state machine over bits that grows by cloning. It depends on the order of its training
    texts, and cannot forget.

    A state is cloned when the clone would have over `clone_visits` visits and the original would
    keep over `other_visits`.
    """

    name = "dmc"

    def __init__(self, *, clone_visits: float = 2, other_visits: float = 2) -> None:
        require(clone_visits > 0, "clone_visits", "above 0", clone_visits)
        require(other_visits > 0, "other_visits", "above 0", other_visits)
        settings = struct("DmcSettings", clone_visits=clone_visits, other_visits=other_visits)
        self._handle = create("dmc_create", settings, free="dmc_free")

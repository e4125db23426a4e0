"""A message's verdict and colours, as the pages show them."""

from dataclasses import dataclass

import numpy as np

from compressweb.spam.filter import SpamFilter
from compressweb.ui.heatmap import Heatmap
from engine.spam.classifier import Explanation
from engine.spam.message import Message
from engine.spam.verdicts import Judgement

_UNREAD_SHOWN = 600  # characters after the last one that the filter read


@dataclass(frozen=True)
class Coloured:
    judgement: Judgement
    heatmap: Heatmap
    left_out: int  # characters at the end that were neither read nor shown
    heading: str = ""

    @property
    def chance(self) -> str:
        """Of spam, in words that never claim certainty."""
        if (probability := self.judgement.probability) is None:
            return ""
        if min(probability, 1 - probability) < 0.001:
            return "over 99.9%" if probability > 0.5 else "under 0.1%"
        return f"{probability:.1%}"


def coloured(judgement: Judgement, explanation: Explanation, heading: str = "") -> Coloured:
    scores = np.array(explanation.scores, dtype=float)
    end = int(np.flatnonzero(~np.isnan(scores)).max(initial=0)) + _UNREAD_SHOWN
    heatmap = Heatmap(explanation.text[:end], scores[:end], "spam", "ham", "", explanation.bias)
    return Coloured(judgement, heatmap, max(len(scores) - end, 0), heading)


def colourings(spam_filter: SpamFilter, message: Message, *, compare: bool) -> list[Coloured]:
    """The filter's own, or static beside adaptive as in the thesis's Figure 5.3."""
    if not message.text.strip():
        return []
    ways: dict[str, bool | None] = {"Static": False, "Adaptive": True} if compare else {"": None}
    return [coloured(*spam_filter.explain(message, adaptive=way), n) for n, way in ways.items()]

"""What an evaluation found, with the statistics worked out once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

import orjson

from compressweb.spam import starter
from compressweb.spam.variants import Variant
from engine import roc
from engine.errors import InputError
from engine.spam.evaluation import Evaluation

_VERSION = 1


@dataclass(frozen=True)
class Outcome:
    variant: Variant
    evaluation: Evaluation  # judged by score alone, so that every threshold lies on the curve
    area: roc.Estimate  # above the ROC curve
    learning_curve: list[tuple[int, float]]  # of the online protocol only
    p_value: float | None = None  # of its difference from the best, which has None

    @cached_property
    def curve(self) -> roc.Curve:
        return roc.curve(self.evaluation.scores, self.evaluation.is_spam)


@dataclass(frozen=True)
class Results:
    outcomes: list[Outcome]

    @staticmethod
    def of(tested: Sequence[tuple[Variant, Evaluation]], *, online: bool, seed: int) -> Results:
        outcomes = [
            Outcome(variant, one, one.area_above(seed), one.learning_curve() if online else [])
            for variant, one in tested
        ]
        best = outcomes[Results(outcomes).best].evaluation
        for number, outcome in enumerate(outcomes):
            if outcome.evaluation is not best:
                p = roc.compare(outcome.evaluation.scores, best.scores, best.is_spam, seed=seed)
                outcomes[number] = replace(outcome, p_value=p)
        return Results(outcomes)

    @property
    def best(self) -> int:
        return min(range(len(self.outcomes)), key=lambda n: self.outcomes[n].area.value)

    @property
    def flawless(self) -> bool:
        return not self.outcomes[self.best].area.value

    @property
    def is_spam(self) -> Sequence[bool]:
        return self.outcomes[0].evaluation.is_spam

    @property
    def spam(self) -> int:
        return sum(self.is_spam)

    @property
    def ham(self) -> int:
        return len(self.is_spam) - self.spam

    def to_json(self) -> bytes:
        outcomes = [
            {
                "variant": outcome.variant.to_json(),
                "scores": outcome.evaluation.scores,
                "area": outcome.area,
                "learning_curve": outcome.learning_curve,
                "p_value": outcome.p_value,
            }
            for outcome in self.outcomes
        ]
        return orjson.dumps({"version": _VERSION, "is_spam": self.is_spam, "outcomes": outcomes})

    @staticmethod
    def from_json(data: bytes) -> Results:
        stored, outcomes = orjson.loads(data), []
        if stored["version"] > _VERSION:
            raise InputError("These results were written by a newer Compressweb.")
        for each in stored["outcomes"]:
            variant, area = Variant.from_json(each["variant"]), roc.Estimate(**each["area"])
            evaluation = Evaluation(variant.recipe, each["scores"], stored["is_spam"])
            points = [(count, value) for count, value in each["learning_curve"]]
            outcomes.append(Outcome(variant, evaluation, area, points, each["p_value"]))
        return Results(outcomes)


@cache
def of_starter() -> Results:
    variant = Variant("Starter", "Starter", None, starter.RECIPE)
    return Results.of([(variant, starter.held_out())], online=False, seed=0)

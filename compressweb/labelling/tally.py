"""What the votes, settlements and seeds make of each document."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from compressweb.labelling.models import Project, Reason
from compressweb.labelling.plan import plan_of
from engine.active.agreement import Agreement, agreement


class Vote(NamedTuple):
    label: int
    who: str
    when: datetime


@dataclass
class Outcome:
    votes: list[Vote] = field(default_factory=list)
    settlement: Vote | None = None
    seed: int | None = None
    held_out: bool = False

    @property
    def contested(self) -> bool:
        return len({vote.label for vote in self.votes}) > 1

    @property
    def label(self) -> int | None:
        """None while a disagreement waits to be settled."""
        if self.settlement:
            return self.settlement.label
        if self.contested:
            return None
        return self.votes[0].label if self.votes else self.seed

    @property
    def status(self) -> str:
        if self.settlement:
            return "settled"
        return "disputed" if self.contested else "labelled" if self.votes else "seeded"


class Tally:
    """`outcomes` is by document number: the seeded ones, then the others as they were answered."""

    def __init__(self, project: Project) -> None:
        self.outcomes = {n: Outcome(seed=label) for n, label in plan_of(project).seeds.items()}
        self.skipped: set[int] = set()
        answered = project.questions.exclude(answered=None).order_by("answered", "pk")
        for number, reason, *vote in answered.values_list(
            "number", "reason", "label", "user__username", "answered"
        ):
            if vote[0] is None:
                self.skipped.add(number)
            else:
                outcome = self.outcomes.setdefault(number, Outcome())
                outcome.votes.append(Vote._make(vote))
                outcome.held_out |= reason == Reason.CHECK
        settled = project.settlements.values_list("number", "label", "user__username", "settled")
        for number, *vote in settled:
            self.outcomes.setdefault(number, Outcome()).settlement = Vote._make(vote)
        self.names = dict(project.labels.values_list("pk", "name"))  # last, so that none is missed

    def labels(self, *, held_out: bool) -> dict[int, int]:
        chosen = ((n, each.label) for n, each in self.outcomes.items() if each.held_out == held_out)
        return {number: label for number, label in chosen if label}

    def examples(self) -> dict[int, int]:
        """How many documents of each label there are to learn from."""
        counts = Counter(self.labels(held_out=False).values())
        return {label: counts[label] for label in self.names}

    def people(self) -> list[tuple[str, int]]:
        return Counter(v.who for each in self.outcomes.values() for v in each.votes).most_common()

    def disputed(self) -> list[int]:
        return [number for number, each in self.outcomes.items() if each.status == "disputed"]

    def agreement(self) -> Agreement:
        return agreement([vote.label for vote in each.votes] for each in self.outcomes.values())

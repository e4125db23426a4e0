"""Giving each person their next documents. This needs no worker: what the last ranking does not
supply is drawn at random."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from itertools import chain

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from compressweb.accounts.models import User
from compressweb.labelling.models import Project, Question, Reason
from compressweb.labelling.plan import plan_of, votes_wanted

HAND = 12  # enough to go on with while answers travel over a slow connection
HOLD = timedelta(minutes=10)
_GRACE = timedelta(seconds=30)  # a document that leaves a hand may already be on the screen

Offer = tuple[int, str]  # a document's number, and the reason to ask


@transaction.atomic
def deal(project: Project, user: User, showing: int | None = None) -> list[Question]:
    """A person's hand, chosen afresh and held for them. The document `showing` stays first."""
    project, now = project.locked(), timezone.now()
    unanswered = project.questions.filter(user=user, answered=None)
    shown = unanswered.none() if showing is None else unanswered.filter(number=showing)
    offers = _Table(project, user, now).offers(dict(shown.values_list("number", "reason")))
    hand = [
        Question(project=project, user=user, number=number, reason=reason, held_until=now + HOLD)
        for number, reason in offers.items()
    ]
    unanswered.filter(held_until__gt=now + _GRACE).update(held_until=now + _GRACE)
    return Question.objects.bulk_create(
        hand,
        update_conflicts=True,
        unique_fields=["project", "number", "user"],
        update_fields=["reason", "held_until"],
    )


class _Table:
    """Who has, or has answered, which document."""

    def __init__(self, project: Project, user: User, now: datetime) -> None:
        self._project, self._plan = project, plan_of(project)
        self._answered: set[int] = set()  # by this person
        self._others = Counter[int]()  # votes, and documents in others' hands
        self._seconds: dict[int, str] = {}  # those that have another's vote
        live = project.questions.filter(Q(answered__isnull=False) | Q(held_until__gt=now))
        rows = live.annotate(waiting=Q(answered=None)).order_by("pk")
        for number, who, reason, label, waiting in rows.values_list(
            "number", "user", "reason", "label", "waiting"
        ):
            if who == user.pk:
                if not waiting:
                    self._answered.add(number)
            elif label or waiting:
                self._others[number] += 1
                if label:
                    self._seconds[number] = reason if reason == Reason.CHECK else Reason.OVERLAP

    def offers(self, shown: dict[int, str]) -> dict[int, str]:
        hand, plan, share = dict(shown), self._plan, self._project.held_out
        checks = self._free(((int(number), Reason.CHECK) for number in plan.reserve), hand)
        seconds = self._free(self._seconds.items(), hand)
        drawn = ((int(number), Reason.RANDOM) for number in plan.pool)
        fresh = self._free(chain(self._project.ranking, drawn), hand)
        for turn in range(len(self._answered) + len(hand), len(self._answered) + HAND):
            due = [checks] * ((turn + 1) * share // 100 > turn * share // 100)
            # Someone who joins late catches up on the overlap, but not at the cost of all else.
            for source in (*due, *[seconds] * (turn % 2), fresh, seconds, checks):
                if offer := next(source, None):
                    hand[offer[0]] = self._seconds.get(*offer)
                    break
        return hand

    def _free(self, offers: Iterable[Offer], hand: dict[int, str]) -> Iterator[Offer]:
        for number, reason in offers:
            taken = number in self._answered or number in hand
            if not taken and self._others[number] < votes_wanted(self._project, number):
                yield number, reason

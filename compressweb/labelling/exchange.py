"""One round trip of labelling, for the page and the API alike: answers in, questions out."""

from typing import Annotated
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from ninja import Field, Schema

from compressweb.accounts.models import Right, User
from compressweb.accounts.ownership import Request, fetch
from compressweb.labelling import answering, dealing
from compressweb.labelling.models import KEYS, Action, Project, Question, Reason

Number = Annotated[int, Field(ge=0, lt=2**31)]

_LONGEST_TEXT = 50_000


class AnswerIn(Schema):
    token: UUID = Field(description="Any new UUID. Sending the same one again changes nothing")
    number: Number
    action: Action = Action.LABEL
    label: Number | None = Field(None, description="A label's id")


class ExchangeIn(Schema):
    answers: list[AnswerIn] = Field([], max_length=200)
    showing: Number | None = Field(None, description="A question to keep first")
    have: list[Number] = Field([], max_length=200, description="Texts that need not be sent")


class LabelOut(Schema):
    id: int
    name: str
    key: str


class DealtDocumentOut(Schema):
    number: int
    id: str
    title: str = Field(description="Empty if the text holds it")
    text: str
    cut: bool = Field(description=f"Whether it has over {_LONGEST_TEXT:,} characters")


class QuestionOut(Schema):
    number: int
    reason: Reason
    why: str


class ExchangeOut(Schema):
    refused: dict[str, str] = Field(description="Causes by token. Every other answer is stored")
    questions: list[QuestionOut] = Field(description="Yours for ten minutes, best first")
    documents: list[DealtDocumentOut]
    labels: list[LabelOut]
    labelled: int = Field(description="By you")


def fetch_to_label(request: Request, pk: UUID) -> Project:
    project = fetch(request, Project, pk, Right.LABEL)
    if not project.takes_labels_from(request.user):
        raise PermissionDenied
    return project


def labels_of(project: Project) -> list[LabelOut]:
    pairs = zip(project.labels.all(), KEYS, strict=False)
    return [LabelOut(id=label.pk, name=label.name, key=key) for label, key in pairs]


def replies(answers: list[AnswerIn]) -> list[answering.Reply]:
    return [answering.Reply(**dict(answer)) for answer in answers]


def exchange(project: Project, user: User, sent: ExchangeIn) -> ExchangeOut:
    with transaction.atomic():
        refused = answering.record(project, user, replies(sent.answers))
        hand = dealing.deal(project, user, sent.showing)
    wanted = [question.number for question in hand if question.number not in sent.have]
    return ExchangeOut(
        refused={str(token): cause for token, cause in refused.items()},
        questions=list(map(_question, hand)),
        documents=[
            DealtDocumentOut(
                number=number,
                id=document.id,
                title="" if document.title in document.text else document.title,
                text=document.text[:_LONGEST_TEXT],
                cut=len(document.text) > _LONGEST_TEXT,
            )
            for number, document in zip(wanted, project.store().documents(wanted), strict=True)
        ],
        labels=labels_of(project),
        labelled=project.questions.filter(user=user, label__isnull=False).count(),
    )


def _question(question: Question) -> QuestionOut:
    reason = Reason(question.reason)
    return QuestionOut(number=question.number, reason=reason, why=str(reason.label))

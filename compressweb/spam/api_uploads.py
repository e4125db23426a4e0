"""Routes that take uploaded mail and answer with a job, and the results of those jobs."""

from typing import Literal
from uuid import UUID

from ninja import Field, File, Form, Query, Router, Schema, UploadedFile

from compressweb.accounts.models import Right
from compressweb.accounts.ownership import Request, fetch
from compressweb.api.shapes import Window, validated
from compressweb.jobs.api import JobOut
from compressweb.jobs.models import Job
from compressweb.spam import evaluating, jobs
from compressweb.spam.forms import LabelledForm, MailboxForm
from compressweb.spam.forms_evaluation import PlanForm
from compressweb.spam.mailstore import Entry
from compressweb.spam.models import AnyFilter, Mailbox, SpamEvaluation, Starter, StoredFilter
from compressweb.spam.results import Outcome
from engine.errors import InputError
from engine.roc import Estimate
from engine.spam.verdicts import Verdict

router = Router()
_Optional = File[list[UploadedFile]]


class TableColumnsIn(Schema):
    """Of a labelled table. Each is guessed unless given."""

    text_column: str = ""
    title_column: str = ""
    label_column: str = ""


class SpamPlanIn(TableColumnsIn):
    protocol: Literal["online", "folds"] = "online"
    folds: int = 10
    methods: Literal["both", "default", "published"] = "both"
    vary: Literal["", "model", "order", "length", "adaptive", "noise"] = ""
    values: str = Field("", description="Of the order, length or noise in per cent, as in 2,4,6")
    model: Literal["ppm", "ctw", "dmc"] = "ppm"
    order: int | None = None
    subject_only: bool = False
    seed: int = 0


class VerdictsIn(Window):
    verdict: Verdict | None = None
    sort: Literal["number", "score", "-score"] = "number"


class VerdictOut(Schema):
    number: int
    name: str
    sender: str
    subject: str
    verdict: Verdict
    score: float
    probability: float | None


class SpamOutcomeOut(Schema):
    name: str = Field(alias="variant.name")
    one_minus_auc: Estimate = Field(alias="area")
    p_value: float | None = Field(description="Of its difference from the best, which has null")
    learning_curve: list[tuple[int, float]]


@router.post("/spam/filters/{uuid:spam_filter}/trainings", response=JobOut)
def train_spam_filter(
    request: Request,
    spam_filter: UUID,
    columns: Form[TableColumnsIn],
    spam: _Optional = [],  # noqa: B006
    ham: _Optional = [],  # noqa: B006
    labelled: _Optional = [],  # noqa: B006
) -> Job:
    """`spam` and `ham` are mailboxes or archives; `labelled` is mail that names its classes."""
    stored = fetch(request, StoredFilter, spam_filter)
    mail = validated(LabelledForm(dict(columns), request.FILES))
    return jobs.start_training(stored, request.user, mail.uploads(), mail.columns())


@router.post("/spam/starter/mailboxes", response=JobOut)
def score_mailbox_with_starter(request: Request, mail: File[list[UploadedFile]]) -> Job:
    return _score(request, Starter())


@router.post("/spam/filters/{uuid:spam_filter}/mailboxes", response=JobOut)
def score_mailbox(request: Request, spam_filter: UUID, mail: File[list[UploadedFile]]) -> Job:
    """Judge every message. The job's `subject` is the mailbox."""
    return _score(request, fetch(request, StoredFilter, spam_filter, Right.VIEW))


@router.get("/spam/mailboxes/{uuid:mailbox}/verdicts", response=list[VerdictOut])
def list_verdicts(request: Request, mailbox: UUID, wanted: Query[VerdictsIn]) -> list[Entry]:
    found = fetch(request, Mailbox, mailbox)
    if found.counts is None:
        raise InputError("The job that scores this mailbox has not finished.")
    return found.mail.entries(wanted.verdict or "", wanted.sort)[wanted.span]


@router.delete("/spam/mailboxes/{uuid:mailbox}", response={204: None})
def delete_mailbox(request: Request, mailbox: UUID) -> None:
    fetch(request, Mailbox, mailbox, Right.OWN).delete()


@router.post("/spam/evaluations", response=JobOut)
def evaluate_spam_filtering(
    request: Request,
    wanted: Form[SpamPlanIn],
    spam: _Optional = [],  # noqa: B006
    ham: _Optional = [],  # noqa: B006
    labelled: _Optional = [],  # noqa: B006
) -> Job:
    """Takes mail as training does. The job's `subject` is the evaluation."""
    plan = validated(PlanForm(dict(wanted)))
    mail = validated(LabelledForm(dict(wanted), request.FILES))
    return evaluating.start(plan.evaluation(request.user, columns=mail.columns()), mail.uploads())


@router.get("/spam/evaluations/{uuid:spam_evaluation}", response=list[SpamOutcomeOut])
def get_spam_evaluation(request: Request, spam_evaluation: UUID) -> list[Outcome]:
    found = fetch(request, SpamEvaluation, spam_evaluation)
    if not found.done:
        raise InputError("The job that runs this evaluation has not finished.")
    return found.results().outcomes


@router.delete("/spam/evaluations/{uuid:spam_evaluation}", response={204: None})
def delete_spam_evaluation(request: Request, spam_evaluation: UUID) -> None:
    fetch(request, SpamEvaluation, spam_evaluation, Right.OWN).delete()


def _score(request: Request, found: AnyFilter) -> Job:
    form = validated(MailboxForm({}, request.FILES))
    return jobs.start_scoring(found, request.user, form.cleaned_data["mail"])

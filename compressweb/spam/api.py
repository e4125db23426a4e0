"""Routes for filters: scoring, teaching and the log. Those that take uploads are added below."""

from typing import Annotated
from uuid import UUID

import numpy as np
from django.http import FileResponse
from ninja import Field, Path, Query, Router, Schema

from compressweb.accounts.models import Right
from compressweb.accounts.ownership import Request, fetch
from compressweb.api.shapes import CharacterScores, Name, Window, character_scores
from compressweb.spam import api_uploads, filters, lessons
from compressweb.spam.decoding import decode
from compressweb.spam.forms import LONGEST_PASTE
from compressweb.spam.models import AnyFilter, Starter, StoredFilter
from compressweb.spam.teaching import Changes
from engine.presets import Preset
from engine.spam.message import Label
from engine.spam.verdicts import Verdict

router = Router()
router.add_router("", api_uploads.router, tags=["spam"])
_ONE = "/spam/filters/{uuid:spam_filter}"


class FilterIn(Schema):
    name: Name
    preset: Preset = Preset.DEFAULT


class FilterOut(Schema):
    id: UUID
    name: str
    preset: Preset
    from_starter: bool


class FilterStateOut(FilterOut):
    ham: int = Field(alias="filter.learned.ham")
    spam: int = Field(alias="filter.learned.spam")
    threshold: float = Field(alias="filter.threshold")


class MailIn(Schema):
    text: str = Field(max_length=LONGEST_PASTE, description="A raw message, or any text")


class ScoreIn(MailIn):
    adaptive: bool | None = Field(None, description="Overrules the filter's own way")


class JudgementOut(Schema):
    verdict: Verdict
    score: float
    probability: float | None = Field(description="Of spam; null for the published method")


class ScoredOut(JudgementOut):
    text: str = Field(description="The message as it was decoded")
    scores: CharacterScores
    bias: float = Field(description="`score` is this plus the sum of `scores`")


class LessonIn(MailIn):
    label: Label


class TaughtOut(Schema):
    key: str
    before: JudgementOut
    after: JudgementOut
    changes: Changes


class CorrectionIn(Schema):
    label: Label


class ThresholdIn(Schema):
    threshold: float | None = Field(description="The least score that is spam; null for the usual")


Key = Annotated[str, Field(pattern=lessons.KEY_PATTERN)]


@router.post("/spam/starter/score", response=ScoredOut)
def score_mail_with_starter(request: Request, asked: ScoreIn) -> ScoredOut:
    """The starter learned from mail of the early 2000s. Nothing is stored."""
    return _scored(Starter(), asked)


@router.post("/spam/starter/copy", response=FilterOut)
def copy_starter_filter(request: Request) -> StoredFilter:
    """Your own copy of the starter, which can be taught. It is made if you have none."""
    return filters.changeable(Starter(), request.user)


@router.get("/spam/filters", response=list[FilterOut])
def list_spam_filters(request: Request, window: Query[Window]) -> list[StoredFilter]:
    return list(StoredFilter.visible_to(request.user)[window.span])


@router.post("/spam/filters", response=FilterOut)
def create_spam_filter(request: Request, wanted: FilterIn) -> StoredFilter:
    """A filter that knows nothing yet."""
    return filters.create(request.user, wanted.name, wanted.preset)


@router.get(_ONE, response=FilterStateOut)
def get_spam_filter(request: Request, spam_filter: UUID) -> AnyFilter:
    return filters.usable(fetch(request, StoredFilter, spam_filter))


@router.delete(_ONE, response={204: None})
def delete_spam_filter(request: Request, spam_filter: UUID) -> None:
    """With its log and the mailboxes that it scored."""
    filters.delete(fetch(request, StoredFilter, spam_filter, Right.OWN))


@router.get(
    f"{_ONE}/file",
    openapi_extra={"responses": {200: {"content": {"application/octet-stream": {}}}}},
)
def download_spam_filter(request: Request, spam_filter: UUID) -> FileResponse:
    """Without its log. The counts still reveal fragments of the mail."""
    return filters.download(fetch(request, StoredFilter, spam_filter))


@router.post(f"{_ONE}/score", response=ScoredOut)
def score_mail(request: Request, spam_filter: UUID, asked: ScoreIn) -> ScoredOut:
    """The verdict, and each character's part in it. Nothing is stored."""
    return _scored(fetch(request, StoredFilter, spam_filter, Right.VIEW), asked)


@router.put(f"{_ONE}/threshold", response=FilterStateOut)
def set_spam_threshold(request: Request, spam_filter: UUID, wanted: ThresholdIn) -> StoredFilter:
    filters.set_threshold(stored := fetch(request, StoredFilter, spam_filter), wanted.threshold)
    return stored


@router.post(f"{_ONE}/lessons", response=TaughtOut)
def teach_spam_filter(request: Request, spam_filter: UUID, lesson: LessonIn) -> filters.Taught:
    """Learn a message, or correct the label that it was taught with."""
    stored = fetch(request, StoredFilter, spam_filter)
    return filters.teach(stored, decode(lesson.text), lesson.label)


@router.get(f"{_ONE}/lessons", response=list[lessons.TaughtMessage])
def list_taught_mail(
    request: Request, spam_filter: UUID, window: Query[Window]
) -> list[lessons.TaughtMessage]:
    """The log, latest first, which only the filter's owner may read."""
    filters.require_idle(stored := fetch(request, StoredFilter, spam_filter, Right.OWN))
    return lessons.taught(stored.log_path)[window.span]


@router.put(f"{_ONE}/lessons/{{lesson}}", response=Changes)
def correct_taught_mail(
    request: Request, spam_filter: UUID, lesson: Path[Key], correction: CorrectionIn
) -> Changes:
    stored = fetch(request, StoredFilter, spam_filter, Right.OWN)
    return filters.revise(stored, lesson, correction.label)


@router.delete(f"{_ONE}/lessons/{{lesson}}", response=Changes)
def forget_taught_mail(request: Request, spam_filter: UUID, lesson: Path[Key]) -> Changes:
    return filters.revise(fetch(request, StoredFilter, spam_filter, Right.OWN), lesson, None)


def _scored(found: AnyFilter, asked: ScoreIn) -> ScoredOut:
    judgement, why = filters.usable(found).filter.explain(asked.text, adaptive=asked.adaptive)
    scores = character_scores(np.array(why.scores))
    return ScoredOut(**judgement._asdict(), text=why.text, scores=scores, bias=why.bias)

from typing import Literal
from uuid import UUID

from django.http import FileResponse
from ninja import Field, Query, Router, Schema

from compressweb.accounts.models import Right
from compressweb.accounts.ownership import Request, fetch
from compressweb.api.shapes import CharacterScores, Window, character_scores, validated
from compressweb.categories import jobs
from compressweb.categories.dataset import Unlabelled
from compressweb.categories.forms import LONGEST_PASTE, ApplyForm, TrainForm
from compressweb.categories.models import Application, StoredCategoriser
from compressweb.categories.predictions import Predictions, StoredPrediction
from compressweb.categories.report import Quality
from compressweb.corpora.models import Corpus
from compressweb.corpora.shapes import RunIn
from compressweb.jobs.api import JobOut
from compressweb.jobs.models import Job
from engine.categories.categoriser import Ranked
from engine.errors import InputError

router = Router()


class TrainingIn(RunIn):
    name: str = ""
    largest: int | None = None
    unlabelled: Unlabelled = Unlabelled.AUTO
    order: int | None = None
    escape: Literal["C", "D"] = "D"
    adaptive: bool | None = None
    feature_cutoff: bool = True


class CategoriserOut(Schema):
    id: UUID
    name: str
    categories: list[str] = Field(description="Empty until it is trained")
    accuracy: float | None


class RatesOut(Schema):
    name: str
    training: int
    test: int
    precision: float
    recall: float
    f1: float


class CategoriserReportOut(Schema):
    quality: Quality
    baselines: dict[str, Quality]
    categories: list[RatesOut]


class CategoriseIn(Schema):
    text: str = Field(max_length=LONGEST_PASTE)
    category: str | None = Field(None, description="The one to explain; by default the likeliest")


class CategorisedOut(Schema):
    ranking: list[Ranked]
    category: str
    unit: str
    scores: CharacterScores


class ApplicationIn(Schema):
    corpus: UUID


@router.get("/categorisers", response=list[CategoriserOut])
def list_categorisers(request: Request, window: Query[Window]) -> list[StoredCategoriser]:
    return list(StoredCategoriser.visible_to(request.user)[window.span])


@router.post("/corpora/{uuid:corpus}/categorisers", response=JobOut)
def train_categoriser(request: Request, corpus: UUID, wanted: TrainingIn) -> Job | None:
    """Train and evaluate. The job's `subject` is the categoriser."""
    form = TrainForm(request.user, fetch(request, Corpus, corpus), wanted.as_form_data())
    jobs.start_training(stored := validated(form).categoriser())
    return stored.job


@router.get("/categorisers/{uuid:categoriser}/report", response=CategoriserReportOut)
def get_categoriser_report(request: Request, categoriser: UUID) -> dict[str, object]:
    report = _trained(request, categoriser).report()
    baselines = {baseline.name: baseline.quality for baseline in report.baselines}
    return {"quality": report.quality, "baselines": baselines, "categories": report.categories}


@router.get(
    "/categorisers/{uuid:categoriser}/file",
    openapi_extra={"responses": {200: {"content": {"application/octet-stream": {}}}}},
)
def download_categoriser(request: Request, categoriser: UUID) -> FileResponse:
    """The model, for the `classify` commands and Python. It reveals fragments of its texts."""
    return _trained(request, categoriser).download()


@router.delete("/categorisers/{uuid:categoriser}", response={204: None})
def delete_categoriser(request: Request, categoriser: UUID) -> None:
    """Its predictions go with it."""
    fetch(request, StoredCategoriser, categoriser, Right.OWN).delete()


@router.post("/categorisers/{uuid:categoriser}/categorise", response=CategorisedOut)
def categorise_text(request: Request, categoriser: UUID, asked: CategoriseIn) -> CategorisedOut:
    """Rank the categories, and score each character for one of them."""
    why = _trained(request, categoriser).model().explain(asked.text, asked.category)
    return CategorisedOut(
        ranking=list(why.ranking),
        category=why.shown.category,
        unit=why.unit,
        scores=character_scores(why.characters),
    )


@router.post("/categorisers/{uuid:categoriser}/predictions", response=JobOut)
def apply_categoriser(request: Request, categoriser: UUID, wanted: ApplicationIn) -> Job | None:
    """Categorise a whole corpus. The job's `subject` is the set of predictions."""
    stored, form = _trained(request, categoriser), ApplyForm(request.user, dict(wanted))
    jobs.start_applying(application := validated(form).application(stored))
    return application.job


@router.get("/predictions/{uuid:application}", response=list[StoredPrediction])
def list_predictions(
    request: Request, application: UUID, window: Query[Window]
) -> list[StoredPrediction]:
    found = fetch(request, Application, application)
    if found.counts is None:
        raise InputError("The job that makes these predictions has not finished.")
    return Predictions(found.path)[window.span]


def _trained(request: Request, categoriser: UUID) -> StoredCategoriser:
    stored = fetch(request, StoredCategoriser, categoriser, Right.VIEW)
    if not stored.categories:
        raise InputError("The job that trains this categoriser has not finished.")
    return stored

from dataclasses import asdict
from itertools import islice
from typing import Literal
from uuid import UUID

from ninja import Field, Query, Router, Schema

from compressweb.accounts.models import Right
from compressweb.accounts.ownership import Request, fetch
from compressweb.api.shapes import Name, Window, validated
from compressweb.corpora.models import Corpus
from compressweb.jobs.api import JobOut
from compressweb.jobs.models import Job
from compressweb.labelling import advice, answering, charts, starting
from compressweb.labelling.exchange import (
    AnswerIn,
    ExchangeIn,
    ExchangeOut,
    LabelOut,
    Number,
    exchange,
    fetch_to_label,
    labels_of,
    replies,
)
from compressweb.labelling.forms import ComparisonForm, ProjectForm
from compressweb.labelling.models import Comparison, Project
from compressweb.labelling.tables import TABLES
from compressweb.labelling.tally import Tally
from engine.active.methods import Classifier, Strategy

router = Router()


class ProjectIn(Schema):
    labels: list[Name] = []
    guidelines: str = ""
    seeded: bool = Field(False, description="Start from the corpus's own labels")
    name: str = ""
    strategy: Strategy = Strategy.DEFAULT
    classifier: Classifier | None = None
    held_out: int = Field(20, description="Per cent of the questions")
    overlap: int = Field(10, description="Per cent of the documents")
    seed: int = 0


class ProjectOut(Schema):
    id: UUID
    name: str
    guidelines: str
    labels: list[LabelOut]

    @staticmethod
    def resolve_labels(project: Project) -> list[LabelOut]:
        return labels_of(project)


class NamesIn(Schema):
    renamed: dict[int, Name] = Field({}, description="New names by label id")
    added: list[Name] = []


class SettlementIn(Schema):
    number: Number
    label: Number | None = Field(description="With none, the votes decide again")


class PointOut(Schema):
    labelled: int
    accuracy: float
    low: float
    high: float


class AgreementOut(Schema):
    documents: int
    unanimous: int
    alpha: float | None


class ProgressOut(Schema):
    current: bool = Field(description="Whether the model has learned the latest answers")
    checks: int = Field(description="Held-out answers that the curve is measured on")
    curve: list[PointOut]
    verdict: str
    advice: str
    agreement: AgreementOut
    disputed: list[int] = Field(description="Numbers of the documents that wait to be settled")


class SimulationIn(Schema):
    target: str = Field("", description="One label against the rest")
    budget: int = 100
    repeats: int = 5
    classifier: Classifier = Classifier.SVM
    seed: int = 0


class MeanCurveOut(Schema):
    strategy: Strategy
    repeats: int
    accuracies: list[float] = Field(description="The mean after each label")


class SimulationOut(Schema):
    job: JobOut | None
    curves: list[MeanCurveOut]


@router.post("/corpora/{uuid:corpus}/projects", response=ProjectOut)
def create_project(request: Request, corpus: UUID, wanted: ProjectIn) -> Project:
    """Start labelling a corpus."""
    own = {"corpus": fetch(request, Corpus, corpus).pk, "labels": "\n".join([*wanted.labels, ""])}
    return validated(ProjectForm(request.user, wanted.model_dump(mode="json") | own)).save()


@router.get("/projects", response=list[ProjectOut])
def list_projects(request: Request, window: Query[Window]) -> list[Project]:
    visible = Project.visible_to(request.user, Right.LABEL)
    return list(visible.prefetch_related("labels")[window.span])


@router.get("/projects/{uuid:project}", response=ProjectOut)
def get_project(request: Request, project: UUID) -> Project:
    return fetch(request, Project, project, Right.LABEL)


@router.delete("/projects/{uuid:project}", response={204: None})
def delete_project(request: Request, project: UUID) -> None:
    """With all its labels."""
    fetch(request, Project, project, Right.OWN).delete()


@router.post("/projects/{uuid:project}/labels", response=ProjectOut)
def name_labels(request: Request, project: UUID, wanted: NamesIn) -> Project:
    found = fetch(request, Project, project)
    answering.name_labels(found, wanted.renamed, wanted.added)
    return found


@router.post("/projects/{uuid:project}/questions", response=ExchangeOut)
def answer_and_ask(request: Request, project: UUID, sent: ExchangeIn) -> ExchangeOut:
    """Store any answers, new or changed, and get your next questions."""
    return exchange(fetch_to_label(request, project), request.user, sent)


@router.post("/projects/{uuid:project}/examples", response=dict[str, str])
def add_example(request: Request, project: UUID, answer: AnswerIn) -> dict[str, str]:
    """Label a document of your own choosing. Gives the cause, by token, if it is refused."""
    found = fetch(request, Project, project)
    refused = answering.record(found, request.user, replies([answer]), unasked=True)
    return {str(token): cause for token, cause in refused.items()}


@router.post("/projects/{uuid:project}/settlements", response={204: None})
def settle_document(request: Request, project: UUID, wanted: SettlementIn) -> None:
    answering.settle(fetch(request, Project, project), request.user, wanted.number, wanted.label)


@router.get("/projects/{uuid:project}/progress", response=ProgressOut)
def get_progress(request: Request, project: UUID) -> dict[str, object]:
    found = fetch(request, Project, project)
    tally = Tally(found)
    said = advice.on_stopping(found, tally)
    return asdict(advice.assessment_of(found)) | {
        "current": found.learned == found.version,
        "advice": f"{said.heading}. {said.text}",
        "agreement": tally.agreement(),
        "disputed": tally.disputed(),
    }


@router.get("/projects/{uuid:project}/results/{table}", response=list[dict[str, object]])
def get_results(
    request: Request,
    project: UUID,
    table: Literal["labels", "votes", "predictions"],
    window: Query[Window],
) -> list[dict[str, object]]:
    """The rows of the page's downloads. There are predictions once they have been asked for."""
    headings, rows = TABLES[table](fetch(request, Project, project))
    wanted = islice(rows, window.span.start, window.span.stop)
    return [dict(zip(headings, row, strict=True)) for row in wanted]


@router.post("/projects/{uuid:project}/predictions", response=JobOut)
def predict_project(request: Request, project: UUID) -> Job:
    """Predict a label for every document."""
    return starting.predict(fetch(request, Project, project), request.user)


@router.post("/projects/{uuid:project}/categorisers", response=JobOut)
def keep_categoriser(request: Request, project: UUID) -> Job:
    """Store the model as a categoriser, which will have the job's id."""
    found = fetch(request, Project, project)
    fetch(request, Corpus, found.corpus_id)
    return starting.keep(found, request.user)


@router.post("/corpora/{uuid:corpus}/simulations", response=JobOut)
def start_simulation(request: Request, corpus: UUID, wanted: SimulationIn) -> Job:
    """Compare the strategies on a corpus that has labels. The job's `subject` is the simulation."""
    form = ComparisonForm(request.user, fetch(request, Corpus, corpus), wanted.model_dump())
    return starting.compare(validated(form).comparison())


@router.get("/simulations/{uuid:comparison}", response=SimulationOut)
def get_simulation(request: Request, comparison: UUID) -> dict[str, object]:
    found = fetch(request, Comparison, comparison)
    return {"job": found.job, "curves": charts.mean_curves(found.curves.all())}

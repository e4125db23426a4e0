from uuid import UUID

from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema

from compressweb.accounts.ownership import Request, fetch
from compressweb.api.shapes import CharacterScores, character_scores, validated
from compressweb.corpora.models import Corpus
from compressweb.corpora.shapes import RunIn
from compressweb.corpora.store import Store
from compressweb.explore import presenting
from compressweb.explore.forms import SampleForm
from compressweb.explore.models import FIRST_PICKS, ExplainedPick, Sample, SamplePick
from compressweb.jobs.api import JobOut
from compressweb.jobs.models import Job

router = Router()


class SampleIn(RunIn):
    count: int = FIRST_PICKS
    background: UUID | None = Field(None, description="A corpus to treat as already known")
    exact: bool = False


class KeywordOut(Schema):
    text: str
    share: float


class PickOut(Schema):
    id: str = Field(description="The document's own id")
    number: int = Field(description="The document's position in its corpus")
    gain: float = Field(description="Bits per symbol")
    importance: float | None
    keywords: list[KeywordOut]


class SamplePickOut(PickOut):
    stands_for: int | None = Field(
        description="How many documents are more like it than like any other pick, with itself; "
        "null until the job has counted them"
    )


class ExplainedPickOut(PickOut):
    text: str
    scores: CharacterScores


class SampleOut(Schema):
    id: UUID
    job: JobOut | None
    picks: list[SamplePickOut]


def pick_out(pick: ExplainedPick, document_id: str) -> PickOut:
    keywords = [KeywordOut(text=text, share=share) for text, share in pick.keywords]
    return PickOut(
        id=document_id,
        number=pick.number,
        gain=pick.gain,
        importance=pick.importance,
        keywords=keywords,
    )


def explained_out(pick: ExplainedPick, store: Store) -> ExplainedPickOut:
    document = store.document(pick.number)
    fields = dict(pick_out(pick, document.id))
    return ExplainedPickOut(**fields, text=document.content, scores=character_scores(pick.scores))


@router.post("/corpora/{uuid:corpus}/samples", response=JobOut)
def start_sample(request: Request, corpus: UUID, wanted: SampleIn) -> Job | None:
    """Pick representative documents. The job's `subject` is the sample."""
    form = SampleForm(request.user, fetch(request, Corpus, corpus), wanted.as_form_data())
    return validated(form).start().job


@router.get("/samples/{uuid:sample}", response=SampleOut)
def get_sample(request: Request, sample: UUID) -> dict[str, object]:
    """The picks so far, best first."""
    found = fetch(request, Sample, sample)
    rows = presenting.listed(found.store(), found.picks.defer("packed_scores"))
    picks = [dict(pick_out(r.pick, r.entry.id), stands_for=r.pick.stands_for) for r in rows]
    return {"id": found.pk, "job": found.job, "picks": picks}


@router.delete("/samples/{uuid:sample}", response={204: None})
def delete_sample(request: Request, sample: UUID) -> None:
    fetch(request, Sample, sample).delete()


@router.get("/samples/{uuid:sample}/picks/{int:rank}", response=ExplainedPickOut)
def explain_pick(request: Request, sample: UUID, rank: int) -> ExplainedPickOut:
    """A pick, counted from 1, with character scores that add up to its gain."""
    found = fetch(request, Sample, sample)
    return explained_out(get_object_or_404(SamplePick, sample=found, rank=rank), found.store())

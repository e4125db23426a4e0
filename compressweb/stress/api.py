from typing import Literal
from uuid import UUID

from django.utils.datastructures import MultiValueDict
from ninja import Field, File, Form, Query, Router, Schema, UploadedFile

from compressweb.accounts.models import Right, User
from compressweb.accounts.ownership import Request, fetch
from compressweb.api.shapes import Window, validated
from compressweb.jobs.api import JobOut
from compressweb.jobs.models import Job
from compressweb.stress import marking
from compressweb.stress.forms import USUAL_CLITICS, LexiconForm
from compressweb.stress.models import Lexicon, model_of
from engine.presets import Preset
from engine.stress.text import Source

router = Router()


class StressTextIn(Schema):
    text: str = Field(max_length=marking.LONGEST_PASTE)


class StressingOut(Schema):
    stressed: str
    probability: float


class StressedWordOut(Schema):
    start: int = Field(description="Where it is in the text that was sent, in code points")
    original: str
    stressed: str
    source: Source
    probability: float = Field(description="1 for an accent that you typed or had remembered")
    is_doubtful: bool
    alternatives: list[StressingOut] = Field(description="The model's stressings, likeliest first")


class StressedTextOut(Schema):
    text: str
    words: list[StressedWordOut] = Field(description="Only those that have a stress")


class StressTrainingIn(Schema):
    preset: Preset = Preset.DEFAULT
    order: int | None = None
    direction: Literal["both", "forward", "backward"] = "both"
    switching: bool = True
    seed: int = 0
    encoding: str = ""
    clitics: str = Field(USUAL_CLITICS, description="Words to leave unmarked")


class StressModelOut(Schema):
    id: UUID
    name: str
    words: int = Field(description="0 until it is trained")
    word_accuracy: float | None = Field(description="On unseen words; null until it is tested")
    problem_count: int
    problems: list[str] = Field(description="The first rows that were left out, and why")

    @staticmethod
    def resolve_word_accuracy(lexicon: Lexicon) -> float | None:
        return lexicon.report["word_accuracy"] if lexicon.report else None


@router.post("/stress/mark", response=StressedTextOut)
def mark_slovenian_stress(request: Request, asked: StressTextIn) -> dict[str, object]:
    """Stress a text with the built-in model, and the words that you had remembered."""
    return _stressed(request.user, None, asked.text)


@router.get("/stress/models", response=list[StressModelOut])
def list_stress_models(request: Request, window: Query[Window]) -> list[Lexicon]:
    return list(Lexicon.visible_to(request.user)[window.span])


@router.post("/stress/models", response=JobOut)
def train_stress_model(
    request: Request, files: File[list[UploadedFile]], wanted: Form[StressTrainingIn]
) -> Job | None:
    """Train on a lexicon and test the result. The job's `subject` is the model."""
    settings = wanted.model_dump(mode="json", exclude_none=True)
    form = LexiconForm(settings, MultiValueDict({"upload": list(files)}))
    return validated(form).start_training(request.user).job


@router.get("/stress/models/{uuid:lexicon}", response=StressModelOut)
def get_stress_model(request: Request, lexicon: UUID) -> Lexicon:
    return fetch(request, Lexicon, lexicon)


@router.post("/stress/models/{uuid:lexicon}/mark", response=StressedTextOut)
def mark_stress(request: Request, lexicon: UUID, asked: StressTextIn) -> dict[str, object]:
    """Stress a text with a trained model, and the words that you had remembered with it."""
    return _stressed(request.user, fetch(request, Lexicon, lexicon, Right.VIEW), asked.text)


def _stressed(user: User, lexicon: Lexicon | None, text: str) -> dict[str, object]:
    pieces = marking.stress_paste(user, lexicon, text)
    alternatives = model_of(lexicon).alternatives(
        piece.original for piece in pieces if piece.source != Source.NONE
    )
    words, start = [], 0
    for piece in pieces:
        if piece.source != Source.NONE:
            more = {"is_doubtful": piece.is_doubtful, "alternatives": alternatives[piece.original]}
            words.append({"start": start, **piece._asdict(), **more})
        start += len(piece.original)
    return {"text": "".join(piece.stressed for piece in pieces), "words": words}

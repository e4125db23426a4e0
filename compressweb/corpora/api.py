import datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from django.http import Http404, HttpResponseBase
from django.utils.datastructures import MultiValueDict
from ninja import Field, File, Query, Router, Schema, UploadedFile

from compressweb.accounts.models import Right
from compressweb.accounts.ownership import Request, fetch
from compressweb.api.shapes import Name, Window, validated
from compressweb.corpora import importing
from compressweb.corpora.export import download_documents
from compressweb.corpora.forms import SelectionForm
from compressweb.corpora.forms_import import ConfirmForm, UploadForm
from compressweb.corpora.models import Corpus, Upload
from compressweb.corpora.report import read_report
from compressweb.corpora.shapes import SelectionIn
from compressweb.corpora.similar import similar
from compressweb.corpora.store import Numbers
from compressweb.jobs.api import JobOut
from compressweb.jobs.models import Job
from compressweb.readers import DateOrder, Problem
from engine.errors import InputError

router = Router()


class UploadOut(Schema):
    id: UUID
    job: JobOut | None
    preview: dict[str, Any] | None = Field(description="First rows and guesses, once the job ends")


class ImportIn(Schema):
    """What is left out stays as the preview guessed it. "" means no column."""

    name: Name | None = None
    text: str | None = None
    title: str | None = None
    date: str | None = None
    label: str | None = None
    id: str | None = None
    folders: bool | None = Field(None, description="Whether folder names are the labels")
    date_order: DateOrder | None = None
    encoding: str | None = Field(None, description="A change starts a new preview, not the import")
    sheet: str | None = Field(None, description="Likewise")
    passages: int | None = Field(None, description="Characters in a passage")


class CorpusOut(Schema):
    id: UUID
    name: str
    created: datetime.datetime
    count: int
    revision: int


class ProblemOut(Schema):
    place: str
    reason: str
    kept: bool


class ListingIn(SelectionIn):
    sort: Literal["arrival", "relevance"] = Field("arrival", description="Relevance is to `q`")


class DocumentOut(Schema):
    number: int
    id: str
    title: str
    text: str
    date: datetime.date | None
    labels: list[str]
    extra: dict[str, Any]


class DocumentsOut(Schema):
    count: int
    documents: list[DocumentOut]


def _receive(request: Request, files: list[UploadedFile], corpus: Corpus | None) -> Upload:
    form = validated(UploadForm({}, MultiValueDict({"upload": list(files)})))
    return importing.receive(request.user, form.cleaned_data["upload"], corpus)


def _select(corpus: Corpus, wanted: ListingIn) -> Numbers:
    selection = validated(SelectionForm(corpus, wanted.as_form_data())).selection()
    return corpus.listing(selection) if wanted.sort == "relevance" else corpus.select(selection)


def _documents(corpus: Corpus, numbers: list[int]) -> list[DocumentOut]:
    return [
        DocumentOut(
            number=n,
            id=d.id,
            title=d.title,
            text=d.text,
            date=d.date,
            labels=list(d.labels),
            extra=d.extra,
        )
        for n, d in zip(numbers, corpus.store().documents(numbers), strict=True)
    ]


@router.post("/uploads", response=UploadOut)
def upload_files(request: Request, files: File[list[UploadedFile]]) -> Upload:
    """Send the files of a new corpus. When the job ends, import the upload."""
    return _receive(request, files, None)


@router.post("/corpora/{uuid:corpus}/uploads", response=UploadOut)
def upload_more(request: Request, corpus: UUID, files: File[list[UploadedFile]]) -> Upload:
    """Send files to add to a corpus."""
    return _receive(request, files, fetch(request, Corpus, corpus))


@router.get("/uploads/{uuid:upload}", response=UploadOut)
def get_upload(request: Request, upload: UUID) -> Upload:
    return fetch(request, Upload, upload)


@router.post("/uploads/{uuid:upload}/import", response=JobOut)
def import_upload(request: Request, upload: UUID, wanted: ImportIn) -> Job:
    """When the job is done, its `subject` is the corpus."""
    found = fetch(request, Upload, upload)
    if found.corpus_id:
        fetch(request, Corpus, found.corpus_id)
    if not found.preview:
        raise InputError("The preview is not ready. Wait for the upload's job to end.")
    guessed = {field.name: field.value() for field in ConfirmForm(found)}
    return validated(ConfirmForm(found, guessed | wanted.model_dump(exclude_none=True))).submit()


@router.get("/corpora", response=list[CorpusOut])
def list_corpora(request: Request, window: Query[Window]) -> list[Corpus]:
    return list(Corpus.visible_to(request.user)[window.span])


@router.get("/corpora/{uuid:corpus}", response=CorpusOut)
def get_corpus(request: Request, corpus: UUID) -> Corpus:
    return fetch(request, Corpus, corpus)


@router.delete("/corpora/{uuid:corpus}", response={204: None})
def delete_corpus(request: Request, corpus: UUID) -> None:
    """With every result made from it."""
    fetch(request, Corpus, corpus, Right.OWN).remove()


@router.get("/corpora/{uuid:corpus}/problems", response=list[ProblemOut])
def list_problems(
    request: Request,
    corpus: UUID,
    window: Query[Window],
    revision: Annotated[int | None, Field(ge=1)] = None,
) -> list[Problem]:
    """What one import left out or doubted: the latest, unless `revision` names another."""
    part = fetch(request, Corpus, corpus).parts[:revision][-1]
    return list(read_report(part.report_path, window.offset, window.limit))


@router.get("/corpora/{uuid:corpus}/documents", response=DocumentsOut)
def list_documents(
    request: Request, corpus: UUID, wanted: Query[ListingIn], window: Query[Window]
) -> DocumentsOut:
    numbers = _select(found := fetch(request, Corpus, corpus), wanted)
    return DocumentsOut(
        count=len(numbers), documents=_documents(found, numbers[window.span].tolist())
    )


@router.get("/corpora/{uuid:corpus}/documents/{int:number}/similar", response=list[DocumentOut])
def list_similar(request: Request, corpus: UUID, number: int) -> list[DocumentOut]:
    if number >= (found := fetch(request, Corpus, corpus)).count:
        raise Http404
    return _documents(found, similar(found, number))


@router.get("/corpora/{uuid:corpus}/export")
def export_documents(
    request: Request,
    corpus: UUID,
    wanted: Query[ListingIn],
    format: Literal["csv", "xlsx", "jsonl"] = "csv",
) -> HttpResponseBase:
    found = fetch(request, Corpus, corpus)
    return download_documents(request, found, _select(found, wanted))

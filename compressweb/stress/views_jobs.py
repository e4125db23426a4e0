"""Lexicons and whole files: starting their jobs, and showing what came of them."""

from pathlib import PurePath
from uuid import UUID

from django.contrib import messages
from django.http import FileResponse, Http404, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from compressweb.accounts.models import Right
from compressweb.accounts.ownership import Request, fetch
from compressweb.corpora.export import table_of
from compressweb.stress import jobs, presenting
from compressweb.stress.forms import LexiconForm, MarkingForm
from compressweb.stress.models import Lexicon, Marking
from compressweb.stress.tables import report_tables
from compressweb.ui.downloads import download
from compressweb.ui.paging import paginate
from engine.stress.evaluation import Mistake, Report


def lexicons(request: Request) -> HttpResponse:
    form = LexiconForm(request.POST, request.FILES) if request.method == "POST" else LexiconForm()
    if form.is_valid():
        return redirect(form.start_training(request.user))
    page = paginate(request, Lexicon.visible_to(request.user).select_related("job"))
    return render(request, "stress/lexicons.html", {"form": form, "page": page})


def lexicon(request: Request, lexicon: UUID) -> HttpResponse:
    found = fetch(request, Lexicon, lexicon)
    context: dict[str, object] = {"lexicon": found, "job": found.job}
    context["can_delete"] = found.allows(request.user, Right.OWN)
    if found.report:
        report = Report.from_json(found.report)
        context |= {
            "report": report,
            "tables": report_tables(report),
            "charts": presenting.length_charts(report),
            "page": paginate(request, _mistakes(request, found), 20),
        }
    return render(request, "stress/lexicon.html", context)


def table(request: Request, lexicon: UUID, stress_table: str) -> HttpResponseBase:
    found = fetch(request, Lexicon, lexicon)
    name = f"{PurePath(found.name).stem} {stress_table}"
    if found.report and stress_table == "mistakes":
        return download(request, name, Mistake._fields, _mistakes(request, found))
    for each in report_tables(Report.from_json(found.report)) if found.report else []:
        if each.name == stress_table:
            return download(request, name, each.headings, each.rows)
    raise Http404


def model_file(request: Request, lexicon: UUID) -> HttpResponseBase:
    found = fetch(request, Lexicon, lexicon)
    if not found.words:
        raise Http404
    name = f"{PurePath(found.name).stem}.model"
    return FileResponse(found.model_path.open("rb"), as_attachment=True, filename=name)


@require_POST
def delete_lexicon(request: Request, lexicon: UUID) -> HttpResponse:
    found = fetch(request, Lexicon, lexicon, Right.OWN)
    found.delete()
    messages.success(request, f"Deleted {found.name}.")
    return redirect("stress:lexicons")


def markings(request: Request) -> HttpResponse:
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    form = MarkingForm(request.user, *sent, initial=request.GET.dict())
    if form.is_valid():
        given = form.cleaned_data
        source = given["corpus"] or given["upload"]
        return redirect(jobs.start_marking(request.user, given["model"], source, given["encoding"]))
    page = paginate(request, Marking.visible_to(request.user).select_related("job"))
    return render(request, "stress/markings.html", {"form": form, "page": page})


def marking(request: Request, marking: UUID) -> HttpResponseBase:
    found = fetch(request, Marking, marking)
    is_done = found.result_path.exists() and not (found.job and found.job.active)
    if "format" not in request.GET:
        context = {"marking": found, "job": found.job, "is_done": is_done}
        return render(request, "stress/marking.html", context)
    if not is_done:
        raise Http404
    name = f"{PurePath(found.name).stem} stressed"
    if found.documents is None:
        return FileResponse(
            found.result_path.open("rb"), as_attachment=True, filename=f"{name}.txt"
        )
    if request.GET["format"] == "txt":
        return presenting.text_download(f"{name}.txt", jobs.stored_documents(found.result_path))
    kept = {key: None for each in jobs.stored_documents(found.result_path) for key in each.extra}
    documents = jobs.stored_documents(found.result_path)
    return download(request, name, *table_of(documents, list(kept)))


@require_POST
def delete_marking(request: Request, marking: UUID) -> HttpResponse:
    found = fetch(request, Marking, marking)
    found.delete()
    messages.success(request, f"Deleted the stressed copy of {found.name}.")
    return redirect("stress:markings")


def _mistakes(request: Request, found: Lexicon) -> list[Mistake]:
    """All of them, or those in words of `?letters=`."""
    mistakes = map(Mistake._make, jobs.stored_lines(found.mistakes_path))
    letters = request.GET.get("letters")
    return [m for m in mistakes if not letters or str(sum(map(str.isalpha, m.right))) == letters]

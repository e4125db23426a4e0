"""The page on which words are stressed as they are typed. `?model=` names a user's model."""

from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from compressweb.accounts.ownership import Request
from compressweb.stress import marking, presenting
from compressweb.stress.forms import STARTER_NAME
from compressweb.stress.models import Lexicon, model_of
from engine.errors import InputError

EXAMPLES = {
    "relief": "relief",
    "peljati": "Ti moraš peljati.",
    "najlepša": "Najlepša hvala za prijazno povabilo!",
    "A paragraph": (
        "Ljubljana je glavno mesto Slovenije. Skozi središče teče reka, nad katero stoji "
        "srednjeveški grad.\n\nOb sobotah se na tržnici zberejo prodajalci zelenjave, "
        "čebelarji in radovedni obiskovalci."
    ),
}
_CHANGED = {"HX-Trigger": "stress:changed"}  # has the page stress its text again


def index(request: Request) -> HttpResponse:
    lexicon = _chosen(request)
    text = (request.POST or request.GET).get("text", "").replace("\r\n", "\n")
    context = _result(request, lexicon, text)
    if request.headers.get("HX-Request"):
        return render(request, "stress/result.html", context)
    context |= {
        "text": text,
        "about": (lexicon.report if lexicon else model_of(None).about) or {},
        "lexicons": Lexicon.visible_to(request.user).filter(words__gt=0).only("name"),
        "starter_name": STARTER_NAME,
        "examples": {} if lexicon else EXAMPLES,
    }
    return render(request, "stress/index.html", context)


def word(request: Request) -> HttpResponse:
    """A word's alternatives. `?word=` is the word as it is now stressed."""
    lexicon, shown = _chosen(request), request.GET.get("word", "")
    model = model_of(lexicon)
    try:
        explanation = model.explain(shown)
    except InputError as error:
        return render(request, "stress/word.html", {"error": error})
    context = {
        "shown": shown,
        "is_remembered": shown.lower() in marking.fixes_of(request.user, lexicon).values(),
        "explanation": explanation,
        "heatmap": presenting.evidence_heatmap(explanation),
        "meanings": presenting.mark_meanings(explanation, model.panel.alphabet),
    }
    return render(request, "stress/word.html", context)


@require_POST
def remember(request: Request) -> HttpResponse:
    try:
        marking.remember(request.user, _chosen(request), request.POST.get("stressed", ""))
    except InputError as error:
        return HttpResponse(str(error), "text/plain; charset=utf-8", status=400)
    return HttpResponse(status=204, headers=_CHANGED)


@require_POST
def forget(request: Request) -> HttpResponse:
    marking.forget(request.user, _chosen(request), request.POST.get("form", ""))
    return HttpResponse(status=204, headers=_CHANGED)


def _chosen(request: Request) -> Lexicon | None:
    """Using a model changes nothing in it, so the right to view is enough."""
    if not (chosen := request.GET.get("model")):
        return None
    try:
        return Lexicon.visible_to(request.user).get(pk=UUID(chosen), words__gt=0)
    except ValueError, Lexicon.DoesNotExist:
        raise Http404 from None


def _result(request: Request, lexicon: Lexicon | None, text: str) -> dict[str, object]:
    context: dict[str, object] = {
        "lexicon": lexicon,
        "query": f"?model={lexicon.pk}" if lexicon else "",
        # Pairs, since a template would take `.items` for the word "items" if that is remembered.
        "fixes": marking.fixes_of(request.user, lexicon).items(),
    }
    try:
        pieces = marking.stress_paste(request.user, lexicon, text)
    except InputError as error:
        return context | {"error": error}
    return context | {
        "stressed": presenting.stressed_html(pieces),
        "doubtful": sum(piece.is_doubtful for piece in pieces),
        "sources": {piece.source for piece in pieces},
    }

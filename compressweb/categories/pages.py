"""What every page of one categoriser has."""

from collections.abc import Mapping

from django.http import HttpResponse
from django.shortcuts import render

from compressweb.accounts.models import Right
from compressweb.accounts.ownership import Request
from compressweb.categories.models import StoredCategoriser


def render_page(
    request: Request, name: str, stored: StoredCategoriser, context: Mapping[str, object]
) -> HttpResponse:
    """A model may be shared without its corpus, which its pages then neither name nor link to."""
    common = {"stored": stored, "sees_corpus": stored.corpus.allows(request.user, Right.VIEW)}
    return render(request, f"categories/{name}.html", {**common, **context})

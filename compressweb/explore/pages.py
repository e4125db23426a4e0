"""The pages that samples, timelines and groupings have in common."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator
from django.views.decorators.http import require_POST

from compressweb.accounts.ownership import Request, fetch
from compressweb.corpora.forms import RunForm
from compressweb.corpora.models import Corpus
from compressweb.explore.models import Exploration

_MOST_LISTED = 20


@dataclass(frozen=True)
class RunPages[AnyRun: Exploration, AnyForm: RunForm]:
    """The views of an app's tab, under the names `latest`, `new` and `delete`."""

    app: str
    model: type[AnyRun]
    form: type[AnyForm]
    start: Callable[[AnyForm], AnyRun]

    def latest(self, request: Request, corpus: UUID) -> HttpResponse:
        found = fetch(request, Corpus, corpus)
        run = self.runs_of(found).first()
        return redirect(run) if run else redirect(f"{self.app}:new", found.pk)

    def new(self, request: Request, corpus: UUID) -> HttpResponse:
        found = fetch(request, Corpus, corpus)
        form = self.form(request.user, found, request.POST or None, initial=request.GET.dict())
        if form.is_valid():
            return redirect(self.start(form))
        return self.render(request, "new", found, {"form": form})

    @method_decorator(require_POST)
    def delete(self, request: Request, **route: UUID) -> HttpResponse:
        (key,) = route.values()
        run = fetch(request, self.model, key)
        run.delete()
        return redirect(f"{self.app}:latest", run.corpus_id)

    def runs_of(self, corpus: Corpus) -> QuerySet[AnyRun]:
        """The newest first."""
        return self.model._default_manager.filter(corpus=corpus)[:_MOST_LISTED]

    def render(
        self, request: Request, page: str, corpus: Corpus, context: Mapping[str, object]
    ) -> HttpResponse:
        frame = {"corpus": corpus, "tab": f"{self.app}:latest", "runs": self.runs_of(corpus)}
        return render(request, f"{self.app}/{page}.html", {**frame, **context})

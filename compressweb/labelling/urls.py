from django.urls import path

from compressweb.accounts.middleware import View
from compressweb.labelling import views, views_corpus, views_labeller

_project: list[tuple[str, View, str]] = [
    ("", views_labeller.label, "label"),
    ("sync/", views_labeller.sync, "sync"),
    ("history/", views_labeller.history, "history"),
    ("documents/<int:number>/", views_labeller.document, "document"),
    ("documents/<int:number>/guess/", views_labeller.guess, "guess"),
    ("progress/", views.progress, "progress"),
    ("documents/", views.documents, "documents"),
    ("search/", views.search, "search"),
    ("results/", views.results, "results"),
    ("results/<slug:table>/", views.table, "table"),
    ("keep/", views.keep, "keep"),
    ("settings/", views.settings, "settings"),
    ("delete/", views.delete, "delete"),
]

app_name = "labelling"
urlpatterns = [
    path("labelling/", views_labeller.index, name="index"),
    *(path(f"labelling/<uuid:project>/{route}", view, name=name) for route, view, name in _project),
    path("corpora/<uuid:corpus>/labelling/", views_corpus.start, name="corpus"),
    path("simulations/<uuid:comparison>/", views_corpus.comparison, name="comparison"),
    path(
        "simulations/<uuid:comparison>/delete/",
        views_corpus.delete_comparison,
        name="delete_comparison",
    ),
]

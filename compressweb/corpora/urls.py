from django.urls import path

from compressweb.corpora import views, views_browse

app_name = "corpora"
urlpatterns = [
    path("", views.index, name="index"),
    path("corpora/sample/", views.load_example, name="example"),
    path("uploads/<uuid:upload>/", views.confirm, name="confirm"),
    path("uploads/<uuid:upload>/discard/", views.discard, name="discard"),
    path("corpora/<uuid:corpus>/", views.detail, name="detail"),
    path("corpora/<uuid:corpus>/about/", views.about, name="about"),
    path("corpora/<uuid:corpus>/add/", views.append, name="append"),
    path("corpora/<uuid:corpus>/imports/<int:revision>/", views.report, name="report"),
    path(
        "corpora/<uuid:corpus>/documents/<int:number>/similar/",
        views_browse.similar,
        name="similar",
    ),
    path("corpora/<uuid:corpus>/delete/", views.delete, name="delete"),
    path("corpora/<uuid:corpus>/index/", views_browse.reindex, name="reindex"),
    path("corpora/<uuid:corpus>/documents/", views_browse.documents, name="documents"),
    path("corpora/<uuid:corpus>/documents/<int:number>/", views_browse.document, name="document"),
]

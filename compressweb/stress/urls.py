from django.urls import path

from compressweb.stress import views, views_jobs

app_name = "stress"
urlpatterns = [
    path("stress/", views.index, name="index"),
    path("stress/word/", views.word, name="word"),
    path("stress/remember/", views.remember, name="remember"),
    path("stress/forget/", views.forget, name="forget"),
    path("stress/files/", views_jobs.markings, name="markings"),
    path("stress/files/<uuid:marking>/", views_jobs.marking, name="marking"),
    path("stress/files/<uuid:marking>/delete/", views_jobs.delete_marking, name="delete_marking"),
    path("stress/models/", views_jobs.lexicons, name="lexicons"),
    path("stress/models/<uuid:lexicon>/", views_jobs.lexicon, name="lexicon"),
    path("stress/models/<uuid:lexicon>/file/", views_jobs.model_file, name="model_file"),
    path("stress/models/<uuid:lexicon>/delete/", views_jobs.delete_lexicon, name="delete_lexicon"),
    path(
        "stress/models/<uuid:lexicon>/tables/<slug:stress_table>/", views_jobs.table, name="table"
    ),
]

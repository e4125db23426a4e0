from django.urls import path

from compressweb.categories import views, views_apply, views_explain

_ONE = "categorisers/<uuid:categoriser>"

app_name = "categories"
urlpatterns = [
    path("categorisers/", views.index, name="index"),
    path("corpora/<uuid:corpus>/categorisers/", views.new, name="new"),
    path(f"{_ONE}/", views.report, name="report"),
    path(f"{_ONE}/categories/<int:column>/", views.category, name="category"),
    path(f"{_ONE}/model/", views.model_file, name="model"),
    path(f"{_ONE}/delete/", views.delete, name="delete"),
    path(f"{_ONE}/try/", views_explain.paste, name="paste"),
    path(f"{_ONE}/tested/", views_explain.tested, name="tested"),
    path(f"{_ONE}/on/<uuid:corpus>/<int:number>/", views_explain.document, name="document"),
    path(f"{_ONE}/use/", views_apply.use, name="use"),
    path("predictions/<uuid:application>/", views_apply.application, name="application"),
]

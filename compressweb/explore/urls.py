from django.urls import path

from compressweb.explore import views

app_name = "explore"
urlpatterns = [
    path("corpora/<uuid:corpus>/samples/", views.pages.latest, name="latest"),
    path("corpora/<uuid:corpus>/samples/new/", views.pages.new, name="new"),
    path("samples/<uuid:sample>/", views.detail, name="sample"),
    path("samples/<uuid:sample>/after/<int:rank>/", views.fresh_picks, name="fresh_picks"),
    path("samples/<uuid:sample>/picks/<int:rank>/", views.pick, name="pick"),
    path("samples/<uuid:sample>/more/", views.more, name="more"),
    path("samples/<uuid:sample>/delete/", views.pages.delete, name="delete"),
]

from django.urls import path

from compressweb.groups import views

app_name = "groups"
urlpatterns = [
    path("corpora/<uuid:corpus>/groupings/", views.pages.latest, name="latest"),
    path("corpora/<uuid:corpus>/groupings/new/", views.pages.new, name="new"),
    path("groupings/<uuid:grouping>/", views.detail, name="grouping"),
    path("groupings/<uuid:grouping>/members/", views.members, name="members"),
    path("groupings/<uuid:grouping>/groups/<int:position>/name/", views.rename, name="rename"),
    path("groupings/<uuid:grouping>/comparison/", views.comparison, name="comparison"),
    path("groupings/<uuid:grouping>/delete/", views.pages.delete, name="delete"),
]

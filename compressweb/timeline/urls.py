from django.urls import path

from compressweb.timeline import views

app_name = "timeline"
urlpatterns = [
    path("corpora/<uuid:corpus>/timelines/", views.pages.latest, name="latest"),
    path("corpora/<uuid:corpus>/timelines/new/", views.pages.new, name="new"),
    path("timelines/<uuid:timeline>/", views.detail, name="detail"),
    path("timelines/<uuid:timeline>/figure/", views.figure_part, name="figure"),
    path("timelines/<uuid:timeline>/stories/", views.stories_part, name="stories"),
    path("timelines/<uuid:timeline>/stories/<int:story>/", views.story, name="story"),
    path("timelines/<uuid:timeline>/growth/", views.growth, name="growth"),
    path("timelines/<uuid:timeline>/delete/", views.pages.delete, name="delete"),
]

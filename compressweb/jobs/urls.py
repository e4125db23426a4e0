from django.urls import path

from compressweb.jobs import views

app_name = "jobs"
urlpatterns = [
    path("jobs/", views.index, name="index"),
    path("jobs/<uuid:job>/", views.detail, name="detail"),
    path("jobs/<uuid:job>/status/", views.status, name="status"),
    path("jobs/<uuid:job>/cancel/", views.cancel, name="cancel"),
]

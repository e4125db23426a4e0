from django.urls import path

from compressweb.spam import views, views_evaluations, views_filters, views_mailboxes, views_tested

_FILTER = "spam/filters/<uuid:spam_filter>"
_MAILBOX = "spam/mailboxes/<uuid:mailbox>"
_EVALUATION = "spam/evaluations/<uuid:spam_evaluation>"
_TRIAL = f"{_EVALUATION}/<int:trial>"

app_name = "spam"
urlpatterns = [
    path("spam/", views.index, name="index"),
    path("spam/starter/", views.paste, name="starter"),
    path("spam/starter/mailboxes/", views_mailboxes.upload, name="starter_mailboxes"),
    path("spam/starter/accuracy/", views_evaluations.of_starter, name="starter_accuracy"),
    path("spam/filters/", views_filters.new, name="new"),
    path(f"{_FILTER}/", views.paste, name="paste"),
    path(f"{_FILTER}/mailboxes/", views_mailboxes.upload, name="mailboxes"),
    path(f"{_FILTER}/train/", views_filters.train, name="train"),
    path(f"{_FILTER}/taught/", views_filters.taught, name="taught"),
    path(f"{_FILTER}/manage/", views_filters.manage, name="manage"),
    path(f"{_FILTER}/file/", views_filters.file, name="file"),
    path(f"{_FILTER}/threshold/", views_filters.threshold, name="threshold"),
    path(f"{_FILTER}/delete/", views_filters.delete, name="delete"),
    path(f"{_MAILBOX}/", views_mailboxes.verdicts, name="mailbox"),
    path(f"{_MAILBOX}/<int:message>/", views_mailboxes.message, name="scored"),
    path(f"{_MAILBOX}/delete/", views_mailboxes.delete, name="delete_mailbox"),
    path("spam/evaluations/", views_evaluations.new, name="evaluations"),
    path(f"{_EVALUATION}/", views_evaluations.report, name="evaluation"),
    path(f"{_EVALUATION}/again/", views_evaluations.again, name="again"),
    path(f"{_EVALUATION}/delete/", views_evaluations.delete, name="delete_evaluation"),
    path(f"{_TRIAL}/", views_tested.mistakes, name="mistakes"),
    path(f"{_TRIAL}/<int:message>/", views_tested.message, name="tested"),
]

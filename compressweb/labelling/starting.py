"""The jobs that a person starts."""

from django.db import transaction
from django.urls import reverse

from compressweb.accounts.models import User
from compressweb.jobs import lifecycle
from compressweb.jobs.models import Job
from compressweb.labelling.models import Comparison, Project


@transaction.atomic
def predict(project: Project, user: User) -> Job:
    project = project.locked()
    if not (project.predicting and project.predicting.active):
        title = f"Predicting the labels of {project.name}"
        url = reverse("labelling:results", args=[project.pk])
        project.predicting = lifecycle.start(
            "labelling.predict", user, title, subject=project, url=url
        )
        project.save(update_fields=["predicting"])
    return project.predicting


def keep(project: Project, user: User) -> Job:
    """The categoriser will have the job's id."""
    title = f"Making a categoriser of {project.name}"
    return lifecycle.start("labelling.keep", user, title, subject=project)


@transaction.atomic
def compare(comparison: Comparison) -> Job:
    title, url = f"Simulating labelling of {comparison.corpus.name}", comparison.get_absolute_url()
    comparison.job = lifecycle.start(
        "labelling.compare", comparison.owner, title, subject=comparison, url=url
    )
    comparison.save()
    return comparison.job

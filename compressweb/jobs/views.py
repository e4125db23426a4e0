from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from compressweb.accounts.ownership import Request, fetch
from compressweb.jobs import lifecycle
from compressweb.jobs.models import Job, Queue, State
from compressweb.ui.paging import paginate


def index(request: Request) -> HttpResponse:
    jobs = Job.objects.filter(owner=request.user, parent=None)
    page = paginate(request, jobs.exclude(queue=Queue.SHORT, state=State.DONE))
    context = {"page": page, "any_active": any(job.active for job in page)}
    return render(request, "jobs/index.html", context)


def detail(request: Request, job: UUID) -> HttpResponse:
    """Shows progress until there is a result to go to."""
    found = fetch(request, Job, job)
    if found.state == State.DONE and found.url:
        return redirect(found.url)
    return render(request, "jobs/detail.html", {"job": found})


def status(request: Request, job: UUID) -> HttpResponse:
    """The fragment that a page polls. When the job ends, the page loads again."""
    found = fetch(request, Job, job)
    if not found.active:
        return HttpResponseClientRefresh()
    return render(request, "jobs/status.html", {"job": found})


@require_POST
def cancel(request: Request, job: UUID) -> HttpResponse:
    lifecycle.cancel(fetch(request, Job, job))
    return HttpResponseClientRefresh()

from datetime import datetime
from uuid import UUID

from ninja import Field, Query, Router, Schema

from compressweb.accounts.ownership import Request, fetch
from compressweb.api.shapes import Window
from compressweb.jobs import lifecycle
from compressweb.jobs.models import Job, State

router = Router()


class JobOut(Schema):
    id: UUID
    title: str
    created: datetime
    state: State
    stage: str
    progress: float
    error: str
    lacks_worker: bool
    subject: UUID | None = Field(description="The id of what the job makes or works on")


@router.get("/jobs", response=list[JobOut])
def list_jobs(request: Request, window: Query[Window]) -> list[Job]:
    """Your jobs, newest first."""
    return list(Job.objects.filter(owner=request.user, parent=None)[window.span])


@router.get("/jobs/{uuid:job}", response=JobOut)
def get_job(request: Request, job: UUID) -> Job:
    return fetch(request, Job, job)


@router.post("/jobs/{uuid:job}/cancel", response=JobOut)
def cancel_job(request: Request, job: UUID) -> Job:
    lifecycle.cancel(fetch(request, Job, job))
    return fetch(request, Job, job)

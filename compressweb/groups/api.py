from uuid import UUID

from django.shortcuts import get_object_or_404
from ninja import Field, Query, Router, Schema

from compressweb.accounts.ownership import Request, fetch
from compressweb.api.shapes import Window, validated
from compressweb.corpora.models import Corpus
from compressweb.corpora.shapes import RunIn
from compressweb.groups import comparing
from compressweb.groups import grouping as sorting
from compressweb.groups.forms import GroupingForm, RenameForm
from compressweb.groups.models import Group, Grouping
from compressweb.jobs.api import JobOut
from compressweb.jobs.models import Job
from engine.groups.settings import Seeding

router = Router()


class GroupingIn(RunIn):
    k: int = Field(10, description="How many groups")
    seeding: Seeding = Seeding.CERS


class GroupNameIn(Schema):
    name: str = Field(description="Empty, to go by the keywords again")


class GroupMemberOut(Schema):
    id: str = Field(description="The document's own id")
    number: int = Field(description="The document's position in its corpus")


class GroupOut(Schema):
    position: int = Field(description="From 1, largest first")
    name: str
    size: int
    keywords: list[str]
    typical: GroupMemberOut
    subset: UUID = Field(description="Selects the group's documents wherever `subset` is taken")


class GroupingOut(Schema):
    id: UUID
    job: JobOut | None
    groups: list[GroupOut]


class MapPointOut(Schema):
    number: int
    group: int
    x: float
    y: float
    seed: bool = Field(description="Whether k-means started from this document")


class SeedingComparisonOut(Schema):
    job: JobOut | None
    results: list[comparing.Summary]


def _groups_out(grouping: Grouping, groups: list[Group]) -> list[GroupOut]:
    return [
        GroupOut(
            position=group.position,
            name=group.name,
            size=group.size,
            keywords=group.keywords,
            typical=GroupMemberOut(id=entry.id, number=entry.number),
            subset=group.pk,
        )
        for group, entry in zip(
            groups, grouping.store().entries(group.typical for group in groups), strict=True
        )
    ]


@router.post("/corpora/{uuid:corpus}/groupings", response=JobOut)
def start_grouping(request: Request, corpus: UUID, wanted: GroupingIn) -> Job | None:
    """Sort documents into groups. The job's `subject` is the grouping."""
    form = GroupingForm(request.user, fetch(request, Corpus, corpus), wanted.as_form_data())
    return validated(form).start().job


@router.get("/groupings/{uuid:grouping}", response=GroupingOut)
def get_grouping(request: Request, grouping: UUID) -> dict[str, object]:
    found = fetch(request, Grouping, grouping)
    return {"id": found.pk, "job": found.job, "groups": _groups_out(found, found.listed())}


@router.delete("/groupings/{uuid:grouping}", response={204: None})
def delete_grouping(request: Request, grouping: UUID) -> None:
    fetch(request, Grouping, grouping).delete()


@router.get("/groupings/{uuid:grouping}/map", response=list[MapPointOut])
def get_map(request: Request, grouping: UUID) -> list[MapPointOut]:
    """Up to 3,000 of the documents, with similar ones close together."""
    found = fetch(request, Grouping, grouping)
    seeds = set(found.seeds)
    return [
        MapPointOut(number=n, group=g, x=x, y=y, seed=n in seeds) for n, g, x, y in found.points
    ]


@router.get("/groupings/{uuid:grouping}/groups/{int:position}", response=list[GroupMemberOut])
def list_group_members(
    request: Request, grouping: UUID, position: int, window: Query[Window]
) -> list[GroupMemberOut]:
    found = fetch(request, Grouping, grouping)
    numbers = get_object_or_404(found.groups, position=position).members[window.span]
    return [GroupMemberOut(id=e.id, number=e.number) for e in found.store().entries(numbers)]


@router.patch("/groupings/{uuid:grouping}/groups/{int:position}", response=GroupOut)
def rename_group(request: Request, grouping: UUID, position: int, wanted: GroupNameIn) -> GroupOut:
    found = fetch(request, Grouping, grouping)
    group = get_object_or_404(found.groups, position=position)
    sorting.rename(group, validated(RenameForm({"name": wanted.name})).cleaned_data["name"])
    return _groups_out(found, [group])[0]


@router.post("/groupings/{uuid:grouping}/comparison", response=JobOut)
def start_seeding_comparison(request: Request, grouping: UUID) -> Job | None:
    """Measure each seeding against the documents' labels."""
    return comparing.start(fetch(request, Grouping, grouping)).comparison_job


@router.get("/groupings/{uuid:grouping}/comparison", response=SeedingComparisonOut)
def get_seeding_comparison(request: Request, grouping: UUID) -> dict[str, object]:
    """Conditional entropy in bits and centroid drift, with standard errors, for each k."""
    found = fetch(request, Grouping, grouping)
    return {"job": found.comparison_job, "results": comparing.summaries(found)}

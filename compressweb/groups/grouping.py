"""Sorting into groups as a job."""

import numpy as np

from compressweb.explore.standing import stored_texts
from compressweb.groups.models import Group, Grouping
from compressweb.jobs.attempt import Attempt
lazy from engine.groups.clustering import cluster  # with scipy, which pages do not need


def start(grouping: Grouping) -> Grouping:
    return grouping.start_job("groups.sort", f"Sorting {grouping.corpus.name} into groups")


def rename(group: Group, name: str) -> None:
    """Without a name, a group goes by its keywords again."""
    group.given_name = " ".join(name.split())
    group.save(update_fields=["given_name"])


def run(attempt: Attempt) -> None:
    grouping, progress = attempt.subject(Grouping), attempt.progress
    progress.report("Loading the documents", 0)
    numbers = grouping.numbers()
    found = cluster(
        stored_texts(grouping.store(), numbers),
        grouping.wanted,
        preset=grouping.preset,
        seeding=grouping.seeding,
        seed=grouping.seed,
        progress=progress.part(0, 0.8),
    )
    groups = [
        Group(
            grouping=grouping,
            position=position,
            size=len(group.members),
            keywords=group.keywords,
            typical=int(numbers[group.typical]),
            packed_members=numbers[group.members].astype("<u4").tobytes(),
        )
        for position, group in enumerate(found.groups, 1)
    ]
    shown, places = found.map(seed=grouping.seed, progress=progress.part(0.8, 1))
    columns = (numbers[shown], found.assignments[shown] + 1, *places.T.astype(np.float64).round(4))
    grouped = sum(group.size for group in groups)
    with attempt.finishing():
        Group.objects.bulk_create(groups)
        Grouping.objects.filter(pk=grouping.pk).update(
            grouped_count=grouped,
            empty_count=len(numbers) - grouped,
            seeds=numbers[found.seeds].tolist(),
            points=list(zip(*(column.tolist() for column in columns), strict=True)),
        )

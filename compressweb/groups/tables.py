"""What can be downloaded."""

from collections.abc import Sequence
from dataclasses import astuple, fields

import numpy as np

from compressweb.corpora.export import table_of
from compressweb.groups import comparing
from compressweb.groups.models import Grouping
from compressweb.ui.downloads import Rows

Table = tuple[list[str], Rows]


def groups(grouping: Grouping) -> Table:
    listed = grouping.listed()
    typical = grouping.store().entries(group.typical for group in listed)
    rows = (
        [group.position, group.name, group.size, group.keywords, entry.id, entry.heading]
        for group, entry in zip(listed, typical, strict=True)
    )
    return ["group", "name", "size", "keywords", "typical", "typical_title"], rows


def members(grouping: Grouping) -> Table:
    """Every grouped document with its group, in the order of the corpus."""
    store, listed = grouping.store(), list(grouping.groups.all())
    positions = np.zeros(store.count, np.int64)
    for group in listed:
        positions[group.members] = group.position
    numbers = np.flatnonzero(positions)
    of_each, names = positions[numbers].tolist(), {group.position: group.name for group in listed}
    results: dict[str, Sequence[object]] = {
        "group": of_each,
        "name": [names[position] for position in of_each],
    }
    return table_of(store.documents(numbers), grouping.corpus.totals.columns, results)


def comparison(grouping: Grouping) -> Table:
    headings = [field.name for field in fields(comparing.Summary)]
    return headings, map(astuple, comparing.summaries(grouping))

"""Labelled documents as a simulation takes them, from a file or from a corpus."""

from collections.abc import Iterable, Sequence

from compressweb.categories.labels import merge_spellings
from engine.errors import InputError


def single_labels(labels: Iterable[Sequence[str]], target: str = "") -> list[str | None]:
    """Each document's one label, or None if it has none or several.

    With a `target`, that label stands against all others.
    """
    labels = list(labels)
    names, _ = merge_spellings([*(label for own in labels for label in own), target])
    merged = [{names[label] for label in own if label in names} for own in labels]
    if not any(merged):
        raise InputError("No document has a label. Say which column holds the labels.")
    if not target:
        return [own.pop() if len(own) == 1 else None for own in merged]
    name = names.get(target, "")
    if not any(name in own for own in merged):
        raise InputError(f"No document has the label “{target}”.")
    # Where it is the only label, the rest are the documents without it.
    unlabelled = None if len(set(names.values())) > 1 else f"not {name}"
    return [name if name in own else f"not {name}" if own else unlabelled for own in merged]

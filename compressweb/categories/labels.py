"""Labels as people type them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from unicodedata import normalize

from compressweb.categories.notes import Note, Topic, quoted

_MOST_NOTES = 10


def essence(label: str) -> str:
    """What all spellings of a label have in common."""
    return "".join(normalize("NFKC", label).casefold().split())


def merge_spellings(labels: Iterable[str]) -> tuple[dict[str, str], list[Note]]:
    """Each label's category. Those that differ only in case or spaces take the commonest form."""
    groups = defaultdict(list)
    for label, _ in Counter(labels).most_common():
        groups[essence(label)].append(label)
    groups.pop("", None)
    names = {label: " ".join(group[0].split()) for group in groups.values() for label in group}
    merged = [group for group in groups.values() if len(group) > 1]
    messages = [f"{quoted(group[1:])} counted as “{names[group[0]]}”." for group in merged]
    if len(merged) > _MOST_NOTES:
        rest = quoted([names[group[0]] for group in merged[_MOST_NOTES - 1 :]])
        messages[_MOST_NOTES - 1 :] = [f"Spellings were also merged for {rest}."]
    return names, [Note(Topic.SPELLINGS, message) for message in messages]

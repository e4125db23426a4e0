"""A project's results as rows, with the user's own ids."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from django.http import Http404

from compressweb.categories.predictions import Predictions
from compressweb.labelling.models import Answer, Project
from compressweb.labelling.tally import Tally

Table = tuple[list[str], Iterator[Sequence[object]]]


def labels(project: Project) -> Table:
    """A row for each document. `who` and `when` are of those whose word decided it."""
    tally = Tally(project)

    def rows() -> Iterator[Sequence[object]]:
        documents = project.store().documents(tally.outcomes)
        for document, outcome in zip(documents, tally.outcomes.values(), strict=True):
            votes = [outcome.settlement] if outcome.settlement else outcome.votes
            yield [
                *(document.id, tally.names.get(outcome.label or 0), outcome.status),
                *([vote.who for vote in votes], _time(votes[-1].when) if votes else None),
                *(outcome.held_out, document.title, document.text),
            ]

    return ["id", "label", "status", "who", "when", "held_out", "title", "text"], rows()


def votes(project: Project) -> Table:
    """Everything that anyone answered, oldest first. `current` is false once they changed it."""
    answers = list(
        Answer.objects.filter(question__project=project)
        .order_by("pk")
        .values_list(
            "question__number", "action", "label__name", "question__user__username", "created"
        )
    )
    latest = {(number, who): place for place, (number, _, _, who, _) in enumerate(answers)}
    entries = project.store().entries(answer[0] for answer in answers)
    rows = (
        [entries[place].id, action, label, who, _time(when), latest[number, who] == place]
        for place, (number, action, label, who, when) in enumerate(answers)
    )
    return ["id", "action", "label", "who", "when", "current"], rows


def predictions(project: Project) -> Table:
    """`label` is what people or the corpus said, if they did, and otherwise the model's guess."""
    if project.predicted is None:
        raise Http404
    tally = Tally(project)

    def rows() -> Iterator[Sequence[object]]:
        for each in Predictions(project.predictions_path):
            outcome, guess = tally.outcomes.get(each.number), next(iter(each.labels), None)
            given = tally.names.get(outcome.label or 0) if outcome else None
            probability = round(each.scores[guess], 4) if guess else None
            giver = "corpus" if outcome and outcome.status == "seeded" else "person"
            source = giver if given else "model" if guess else None
            yield [each.id, given or guess, source, guess, probability]

    return ["id", "label", "source", "predicted", "probability"], rows()


TABLES = {"labels": labels, "votes": votes, "predictions": predictions}


def _time(when: datetime) -> str:
    return when.isoformat(timespec="seconds")

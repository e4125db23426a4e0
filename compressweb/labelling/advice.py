"""The learning curve and the agreement, in plain words."""

from dataclasses import dataclass

from compressweb.categories.notes import counted, quoted
from compressweb.labelling.models import Project
from compressweb.labelling.tally import Tally
from engine.active.agreement import Agreement
from engine.active.stopping import LEAST_CHECKS, LEAST_EXAMPLES, Assessment, Point, Verdict

_ENOUGH_SHARED = 30


@dataclass(frozen=True)
class Advice:
    heading: str
    text: str


def assessment_of(project: Project) -> Assessment:
    stored = project.assessment or {"checks": 0, "curve": [], "verdict": Verdict.TOO_EARLY}
    curve = [Point(**point) for point in stored["curve"]]
    return Assessment(**stored | {"curve": curve, "verdict": Verdict(stored["verdict"])})


def on_stopping(project: Project, tally: Tally) -> Advice:
    found = assessment_of(project)
    scarce = [tally.names[n] for n, size in tally.examples().items() if size < LEAST_EXAMPLES]
    if not project.held_out:
        return Advice("Accuracy is not measured", "This project holds no questions out.")
    if found.verdict is Verdict.TOO_EARLY:
        needed = f"Advice needs a model and {LEAST_CHECKS} held-out answers"
        share = f"Of the questions, {project.held_out}% are held out"
        return Advice("Too early to tell", f"{needed}, and has {found.checks:,} so far. {share}.")
    if found.verdict is Verdict.SCARCE and scarce:
        return Advice(
            "Some labels need more examples",
            f"There are fewer than {LEAST_EXAMPLES} of {quoted(scarce)}. Search for some.",
        )
    if found.verdict is Verdict.GUESSING:
        return Advice(
            "Keep labelling",
            "On the held-out documents, always giving the commonest label would do as well.",
        )
    added = counted(found.curve[-1].labelled - found.since, "label", "labels")
    points = round(100 * found.gain)
    moved = f"{'raised' if points > 0 else 'lowered'} accuracy by "
    moved = moved + counted(abs(points), "point", "points") if points else "left accuracy as it was"
    change = f"The last {added} {moved}"
    if found.verdict is Verdict.HELPING:
        return Advice("More labels are still helping", f"{change}. Keep going.")
    if found.verdict is Verdict.LEVEL:
        return Advice("More labels have stopped helping", f"{change}. You can stop here.")
    return Advice(
        "It is not clear yet whether more labels help",
        f"{change}, but {found.checks:,} held-out answers are too few to be sure.",
    )


def on_agreement(found: Agreement) -> str:
    """The thresholds are Krippendorff's."""
    if found.alpha is None:
        return "They all have the same label, so agreement cannot be told from chance yet."
    if found.documents < _ENOUGH_SHARED:
        return "That is too few documents to rely on."
    if found.alpha >= 0.8:
        return "You agree well."
    if found.alpha >= 0.667:
        return "You agree fairly well. Clearer guidelines may help."
    return "You often disagree. Look at the disagreements, and make the guidelines clearer."

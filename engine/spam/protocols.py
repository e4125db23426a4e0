"""The two ways to test a filter (thesis section 5.4.1). As in a real filter, a second copy of a
message is scored but not learned again."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import call

from engine.models.batch import Batch
from engine.parallel import thread_map
from engine.progress import Progress
from engine.spam.classifier import Classifier, score
from engine.spam.message import Example, Label
from engine.spam.recipe import Recipe
from engine.spam.regression import UNTAUGHT, Learner

_REPORT_EVERY = 200  # messages


def online(examples: Sequence[Example], recipe: Recipe, progress: Progress) -> list[float]:
    """Each message's score from a filter that has learned the ones before it."""
    texts, targets = [recipe.excerpt(message) for message, _ in examples], _targets(examples)
    done = [0, 0]

    def code_lengths(target: int) -> list[float]:
        """One class's model needs nothing from the other, so each has a thread."""
        model, bits = recipe.new_model(), list[float]()
        for number, text in enumerate(texts, 1):
            if targets[number - 1] == target or number % _REPORT_EVERY == 0 or number == len(texts):
                bits += model.code_lengths(texts[len(bits) : number], adaptive=recipe.adaptive)
            if targets[number - 1] == target:
                model.learn(text)
            if number % _REPORT_EVERY == 0:
                done[target] = number
                progress.report("Scoring and learning", sum(done) / 2 / len(texts))
        return bits

    def log_odds() -> Sequence[float]:
        return (
            Learner().learn(Batch(texts), targets, progress) if recipe.fused else [0] * len(texts)
        )

    tasks: list[Callable[[], Sequence[float]]]
    tasks = [partial(code_lengths, 0), partial(code_lengths, 1), log_odds]
    return [score(recipe, *parts) for parts in zip(*thread_map(call, tasks), strict=True)]


def cross_validated(
    examples: Sequence[Example], folds: Sequence[int], recipe: Recipe, progress: Progress
) -> list[float]:
    """Each message's score from a filter that has learned the other folds."""
    scores, names = [0.0] * len(examples), sorted(set(folds))
    for done, fold in enumerate(names):
        progress.report(f"Fold {done + 1} of {len(names)}", done / len(names))
        tested = [i for i, own in enumerate(folds) if own == fold]
        for i, value in zip(tested, in_fold(examples, folds, fold, recipe, progress), strict=True):
            scores[i] = value
    return scores


def in_fold(
    examples: Sequence[Example], folds: Sequence[int], fold: int, recipe: Recipe, progress: Progress
) -> list[float]:
    """The scores of one fold's messages, in order."""
    classifier = trained(outside_fold(examples, folds, fold), recipe, progress)
    tested = [message for (message, _), own in zip(examples, folds, strict=True) if own == fold]
    halves = tested[: len(tested) // 2], tested[len(tested) // 2 :]
    first, second = thread_map(partial(classifier.scores, progress=progress), halves)
    return first + second


def outside_fold(examples: Sequence[Example], folds: Sequence[int], fold: int) -> list[Example]:
    """In the order of their keys, as a real filter takes them, which mixes the classes."""
    others = (example for example, own in zip(examples, folds, strict=True) if own != fold)
    return sorted(others, key=lambda example: example[0].key)


def trained(examples: Sequence[Example], recipe: Recipe, progress: Progress) -> Classifier:
    """The filter after learning these messages, in this order."""
    texts, targets = [recipe.excerpt(message) for message, _ in examples], _targets(examples)
    models, learner = [recipe.new_model(), recipe.new_model()], Learner() if recipe.fused else None

    def learn(target: int) -> None:
        own = (text for text, taught in zip(texts, targets, strict=True) if taught == target)
        models[target].learn_many(own, progress=progress)

    thread_map(learn, (0, 1))
    if learner:
        learner.learn(Batch(texts), targets, progress)
    return Classifier(recipe, models[0], models[1], learner)


def _targets(examples: Sequence[Example]) -> bytes:
    first: dict[Example, int] = {}
    return bytes(
        (example[1] is Label.SPAM) if first.setdefault(example, number) == number else UNTAUGHT
        for number, example in enumerate(examples)
    )

"""The `spam` commands that read labelled mail: train, forget and evaluate."""

import warnings
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import asdict
from itertools import chain, islice
from pathlib import Path

from compressweb.cli.output import note, print_json, print_table, show_progress
from compressweb.spam.filter import Mail, SpamFilter
from compressweb.spam.label_files import is_table
from compressweb.spam.labelled import LabelledMail, read_as, read_labelled
from compressweb.spam.mailboxes import read_messages
from compressweb.spam.teaching import RebuiltWarning, files, has_lessons
from engine.errors import InputError
from engine.presets import Preset
from engine.progress import Progress
from engine.spam.message import Label
from engine.spam.recipe import Recipe
from engine.spam.verdicts import Verdict
lazy from compressweb.cli.files import read_options  # slow to import
lazy from compressweb.spam.starter import copy_starter
lazy from engine.spam import evaluation  # needs numpy


def teach(arguments: Namespace) -> None:
    forgetting = arguments.action == "forget"
    spam_filter = SpamFilter(arguments.model, preset=arguments.preset or Preset.DEFAULT)
    with show_progress() as progress, warnings.catch_warnings():
        warnings.simplefilter("always", RebuiltWarning)
        warnings.showwarning = lambda message, *_, **__: note(f"warning: {message}")
        lessons = _lessons(arguments, progress.part(0, 0.7))
        # Reading ahead, so that mail which is refused leaves no filter behind.
        first = list(islice(lessons, None if arguments.starter else 1))
        _prepare(spam_filter, arguments, bool(first))
        lessons = chain(first, lessons)
        changes = spam_filter.teach(
            ((mail, None if forgetting else label) for mail, label in lessons), progress
        )
    ham, spam = spam_filter.learned
    if arguments.json:
        print_json([asdict(changes) | {"ham": ham, "spam": spam}])
        return
    done = f"Learned {changes.learned:,}, corrected {changes.corrected:,}, already knew"
    if forgetting:
        done = f"Forgot {changes.forgotten:,}, had not been taught"
    print(f"{done} {changes.unchanged:,}. The filter now knows {spam:,} spam and {ham:,} ham.")


def _prepare(spam_filter: SpamFilter, arguments: Namespace, any_mail: bool) -> None:
    model, base, log = files(spam_filter.path)
    exists, remembered = model.exists(), not model.exists() and has_lessons(log)
    if arguments.action == "forget" and not (exists or remembered):
        raise InputError(f"There is no filter at {spam_filter.path}.")
    if remembered and (arguments.starter or arguments.preset):
        raise InputError(
            f"{spam_filter.path} is missing, but its log remains. To start afresh, delete "
            f"{log} and {base} too. To make it again from them, leave out --starter and --preset."
        )
    if arguments.starter:
        if exists or arguments.preset == Preset.PUBLISHED:
            raise InputError("--starter makes a new filter, with the default preset.")
        copy_starter(spam_filter.path)
    elif not any_mail:
        raise InputError("Give some mail: --spam PATH, --ham PATH or labelled mail.")
    elif exists and arguments.preset:
        fused = Recipe.of(arguments.preset).fused
        if spam_filter.state.recipe.fused != fused:
            raise InputError(f"{spam_filter.path} has the other preset, which cannot be changed.")


def _lessons(arguments: Namespace, progress: Progress) -> Iterator[tuple[Mail, Label]]:
    for label in Label.SPAM, Label.HAM:  # a message given as both ends up as ham
        for path in getattr(arguments, label):
            mail = None
            if arguments.action == "forget":
                found = read_messages(path, progress=progress)
            else:
                found = read_as(path, label, progress)
            for mail in found:
                yield mail.data, label
            if mail is None:
                note(f"warning: there are no messages in {path}")
    for path in arguments.labelled:
        yield from _labelled(arguments, path, progress).examples


def _labelled(arguments: Namespace, path: str, progress: Progress) -> LabelledMail:
    options = None
    if is_table(path):
        options = read_options(arguments)
    mail = read_labelled(path, options, progress=progress)
    for guess in mail.guesses:
        note(f"note: {guess}. Name another with --text.")
    for problem in mail.problems:
        note(f"warning: {problem}")
    if mail.unlabelled:
        note(f"warning: left out {mail.unlabelled:,} messages marked neither spam nor ham")
    return mail


def evaluate(arguments: Namespace) -> None:
    recipe = Recipe.of(arguments.preset)
    order = recipe.order if arguments.order is None else arguments.order
    adaptive = recipe.adaptive and not arguments.static
    recipe = recipe._replace(model=arguments.compressor, order=order, adaptive=adaptive)
    with show_progress() as progress:
        mail, folds = _labelled(arguments, arguments.index, progress.part(0, 0.2)), None
        if arguments.folds:
            folds = mail.folds or evaluation.make_folds(
                mail.examples, arguments.folds, arguments.seed
            )
        elif mail.sorted_by_class:
            note("This mail is sorted by class, not by arrival, so it is shuffled first.")
            mail.shuffle(arguments.seed)
        trial = evaluation.Trial(recipe, folds)
        result = evaluation.evaluate(mail.examples, trial, progress.part(0.2, 1))
    if arguments.results:
        with Path(arguments.results).open("w", encoding="utf-8", errors="replace") as file:
            for i, (name, (_, label)) in enumerate(zip(mail.names, mail.examples, strict=True)):
                verdict, score, _ = result.judgement(i)
                called = "spam" if verdict is Verdict.SPAM else "ham"
                print(f"file={name} judge={label} class={called} score={score!r}", file=file)
    area, verdicts = result.area_above(arguments.seed), {c: result.verdicts(c) for c in Label}
    if arguments.json:
        percents = {"one_minus_auc_percent": 100 * area.value}
        interval = {"interval": [100 * area.low, 100 * area.high]}
        counts = {c.value: {v.value: n for v, n in row.items()} for c, row in verdicts.items()}
        print_json([{"messages": len(result.scores), **percents, **interval, **counts}])
        return
    print(f"1-AUC {area.value:.4%} (95% interval {area.low:.4%} to {area.high:.4%})\n")
    rows = ([label, *(f"{n:,}" for n in row.values())] for label, row in verdicts.items())
    print_table(["really", *(f"called {verdict}" for verdict in Verdict)], rows)

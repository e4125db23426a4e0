"""Training, evaluating and applying a stored categoriser, as jobs."""

from dataclasses import replace

from django.db import transaction

from compressweb.categories import predictions
from compressweb.categories.dataset import Dataset, Unlabelled, prepare
from compressweb.categories.models import Application, StoredCategoriser
from compressweb.categories.training import predict, train
from compressweb.corpora.models import Corpus
from compressweb.jobs import lifecycle
from compressweb.jobs.attempt import Attempt, publish
from engine.categories.categoriser import Categoriser
from engine.categories.settings import Settings
from engine.presets import Preset
lazy from compressweb.categories.evaluation import evaluate  # scikit-learn is slow to import


@transaction.atomic
def start_training(stored: StoredCategoriser) -> None:
    title, url = f"Training {stored.name}", stored.get_absolute_url()
    stored.job = lifecycle.start("categories.train", stored.owner, title, subject=stored, url=url)
    stored.save()


@transaction.atomic
def start_applying(application: Application) -> None:
    title, url = f"Categorising {application.corpus.name}", application.get_absolute_url()
    owner = application.owner
    application.job = lifecycle.start(
        "categories.apply", owner, title, subject=application, url=url
    )
    application.save()


def train_and_evaluate(attempt: Attempt) -> None:
    stored, progress = attempt.subject(StoredCategoriser), attempt.progress
    progress.report("Loading the documents", 0)
    options = dict(stored.options)
    dataset = _dataset(stored, options.pop("unlabelled"), options.pop("largest"))
    settings = Settings(preset=Preset(stored.preset), seed=stored.seed, **options)
    own_split = bool(dataset.part(tested=True))
    result = evaluate(dataset, settings, progress.part(0, 1 if own_split else 0.7))
    models = {stored.model_path: result.categoriser}
    if not own_split:  # the documents that were held out are too good to waste
        final = train(dataset, settings, progress.part(0.7, 1)).categoriser
        models = {stored.model_path: final, stored.tested_path: result.categoriser}
    drafts = {path: attempt.draft(path.name) for path in (*models, stored.report_path)}
    for path, model in models.items():
        model.save(drafts[path])
    drafts[stored.report_path].write_bytes(result.report.to_json())
    stored.categories = models[stored.model_path].categories
    stored.accuracy = result.report.quality.accuracy
    with attempt.finishing():
        for path, draft in drafts.items():
            publish(draft, path)
        stored.save(update_fields=["categories", "accuracy"])


def adopt(attempt: Attempt, corpus: Corpus, name: str, model: Categoriser) -> None:
    """End a job by storing a model that it trained as a categoriser of `corpus`."""
    stored = StoredCategoriser(
        id=attempt.job.pk,  # a retry reuses the folder
        owner=attempt.job.owner,
        corpus=corpus,
        revision=corpus.revision,
        name=name[:200],
        categories=model.categories,
    )
    model.save(draft := attempt.draft("model.cwm"))
    with attempt.finishing(url=stored.get_absolute_url()):
        publish(draft, stored.model_path)
        stored.save()


def apply(attempt: Attempt) -> None:
    application = attempt.subject(Application)
    numbers = application.numbers().tolist()
    model, documents = application.categoriser.model(), application.store().documents(numbers)
    found = predict(model, documents, attempt.progress, count=len(numbers))
    draft = attempt.draft("predictions.sqlite3")
    application.counts = predictions.write(draft, zip(numbers, found, strict=True)).most_common()
    with attempt.finishing():
        publish(draft, application.path)
        application.save(update_fields=["counts"])


def _dataset(stored: StoredCategoriser, unlabelled: Unlabelled, largest: int | None) -> Dataset:
    """With each example's position changed to its number in the corpus."""
    numbers = stored.numbers().tolist()
    dataset = prepare(stored.store().documents(numbers), unlabelled=unlabelled, largest=largest)
    examples = [each._replace(position=numbers[each.position]) for each in dataset.examples]
    return replace(dataset, examples=examples)

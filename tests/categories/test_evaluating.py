from dataclasses import replace

import numpy as np
import pytest

from compressweb.categories.dataset import prepare
from compressweb.categories.evaluation import evaluate
from compressweb.categories.metrics import curves
from compressweb.categories.report import Outcome, Report
from compressweb.categories.training import predict, train
from engine.categories.settings import Settings
from engine.progress import Progress


@pytest.fixture(scope="module")
def corpus(documents):
    """Of twelve test documents, one on farming is labelled "sea", and one on the sky "new"."""
    test = documents(12, seed=1, split="test")
    test[0].labels, test[2].labels = ("sea",), ("new",)
    return documents(60, split="train") + test


@pytest.fixture(scope="module", params=["default", "published"])
def report(request, corpus):
    return evaluate(prepare(corpus), Settings(preset=request.param)).report


def test_precision_and_recall_count_the_planted_mistakes(report):
    assert [(c.name, c.training, c.test, c.precision, c.recall) for c in report.categories] == [
        ("farm", 20, 3, 3 / 4, 1),
        ("sea", 20, 5, 1, 4 / 5),
        ("sky", 20, 3, 3 / 4, 1),
        ("new", 0, 1, 0, 0),
    ]
    assert report.quality.accuracy == report.quality.micro_f1 == pytest.approx(10 / 12)
    assert report.quality.mean_precision_recall == pytest.approx((6 * 7 / 8 + 5 * 0.9) / 12)
    assert {b.name: b.quality for b in report.baselines} == dict.fromkeys(
        ["Naive Bayes", "Linear SVM"], report.quality
    )


def test_cells_and_mistakes_lead_to_their_documents(report):
    assert [(o.position, o.id) for o in report.confusion()["sea", "farm"]] == [(60, "d1-0")]
    assert {outcome.id for outcome in report.mistakes()} == {"d1-0", "d1-2"}
    assert any("“new”" in note.message for note in report.notes)


def test_a_report_survives_json(report):
    assert Report.from_json(report.to_json()) == report


def test_test_labels_have_no_effect_on_the_model(corpus):
    relabelled = [*corpus[:60], *(replace(d, labels=("sky",)) for d in corpus[60:])]
    models = [evaluate(prepare(c), baselines=False).categoriser for c in (corpus, relabelled)]
    assert models[0].explain("wheat orbit").ranking == models[1].explain("wheat orbit").ranking


@pytest.mark.parametrize("preset", ["default", "published"])
def test_one_tag_against_untagged_documents_with_steady_progress(documents, preset):
    tagged = [d if d.labels == ("sea",) else replace(d, labels=()) for d in documents(90)]
    done = []
    progress = Progress(lambda stage, fraction: done.append(fraction))
    report = evaluate(prepare(tagged), Settings(preset=preset), progress).report
    assert {cell: len(own) for cell, own in report.confusion().items()} == {
        ("sea", "sea"): 6,
        (None, None): 12,
    }
    assert 0 <= min(done) < 0.9 < max(done) <= 1


def test_with_several_labels_each_missed_one_meets_each_wrong_one():
    assert Outcome(0, "", ("a", "b"), ("a", "c"), {}).cells() == [("a", "a"), ("b", "c")]
    assert Outcome(0, "", ("a", "b"), ("a",), {}).cells() == [("a", "a"), ("b", None)]


def test_curves_have_the_areas_worked_out_by_counting():
    roc, precision_recall = curves(np.array([1, 0, 1, 0], bool), np.array([0.9, 0.8, 0.7, 0.1]))
    assert (roc.area, precision_recall.area) == pytest.approx((3 / 4, (1 + 2 / 3) / 2))
    assert (0.5, 1, 0.7) in zip(roc.x, roc.y, roc.thresholds, strict=True)
    assert (precision_recall.x[-1], precision_recall.y[-1]) == (1, 0.5)


def test_progress_in_predicting_follows_the_scoring_not_the_reading(documents):
    model, done = train(prepare(documents(30))).categoriser, []
    long = [replace(each, text=each.text * 200) for each in documents(60)]
    progress = Progress(lambda stage, fraction: done.append(fraction))
    assert len(list(predict(model, long, progress, count=120))) == 60
    assert 0.1 < max(done) <= 0.5


@pytest.mark.filterwarnings("error")
def test_many_small_categories_bring_no_warning_from_scikit_learn(documents):
    many = documents(66)
    for number, document in enumerate(many):
        document.labels = (f"kind {number % 30}",)
    assert len(evaluate(prepare(many)).report.baselines) == 2

import numpy as np
import pytest

from engine.active.learner import Learner, Reason
from engine.active.methods import Method, Strategy
from engine.active.pool import Pool
from engine.sampling import sample
from tests.support.texts import TOPICS, articles

ROWS = articles(80)
TEXTS = [row["text"] for row in ROWS]
TRUTH = [list(TOPICS).index(row["label"]) for row in ROWS]


def learner(strategy, classifier=None, texts=TEXTS, order=None):
    order = np.arange(len(texts)) if order is None else np.array(order)
    pool = Pool(lambda numbers: [texts[n] for n in numbers], order, seed=0)
    return Learner(pool, Method.of(strategy, classifier))


def choose(it, answers, classes=4, **options):
    return it.choose(answers, it.fit(answers), classes=classes, **options)


def test_unsupervised_cers_is_algorithm_1_whatever_the_answers():
    picks = [pick.index for pick in sample(TEXTS, 6, preset="published", exact=True)]
    it = learner("cers")
    assert [choice.number for choice in choose(it, {}, count=6)] == picks
    assert choose(it, {picks[0]: 0, picks[1]: 1})[0].number == picks[2]


def test_near_boundary_is_unsupervised_until_two_classes_are_seen():
    assert choose(learner("near-boundary"), {0: 0, 4: 0}) == choose(learner("cers"), {0: 0, 4: 0})


def test_near_boundary_takes_the_best_gain_among_the_ten_most_uncertain():
    answers = {0: 0, 1: 1, 4: 0, 5: 1}
    ten = [choice.number for choice in choose(learner("uncertainty"), answers, count=10)]
    others = set(range(len(TEXTS))) - set(ten)
    best = choose(learner("cers"), answers, barred=others)[0]
    chosen = choose(learner("near-boundary"), answers)[0]
    assert (chosen.number, chosen.reason) == (best.number, Reason.BOUNDARY)


@pytest.mark.parametrize("classifier", ["svm", "bayes"])
def test_uncertainty_is_the_margin_between_the_top_two(classifier):
    texts = ["wheat barley", "orbit comet", "vaccine surgeon", "wheat wheat", "comet vaccine"]
    it = learner("uncertainty", classifier, texts)
    assert choose(it, {0: 0, 1: 1, 2: 2}, classes=3)[0].number == 4


def test_the_default_starts_with_every_topic():
    assert {TRUTH[choice.number] for choice in choose(learner("default"), {}, count=4)} == {
        *range(4)
    }


@pytest.mark.parametrize("strategy", Strategy)
def test_each_document_is_asked_about_once_unless_barred(strategy):
    chosen = choose(learner(strategy), {0: 0, 1: 1}, count=500, barred=[7])
    assert sorted(choice.number for choice in chosen) == sorted({*range(2, 80)} - {7})


def test_a_withdrawn_answer_leaves_no_trace():
    used = learner("default")
    choose(used, dict(enumerate(TRUTH[:30])), count=5)
    assert choose(used, {3: 3}, count=5) == choose(learner("default"), {3: 3}, count=5)


def test_documents_outside_the_pool_are_learned_from_but_not_asked_about():
    it = learner("default", order=range(40, 80))
    answers = {0: 0, 41: 1, 2: 2, 43: 3}
    assert it.fit(answers).predict(it.features.rows([3, 42, 1, 40])).tolist() == [3, 2, 1, 0]
    assert min(choice.number for choice in choose(it, answers, count=80)) == 40

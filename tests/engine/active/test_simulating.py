import random

import numpy as np
import pytest

from engine.active.methods import Classifier, Method, Strategy
from engine.active.simulation import Simulation
from engine.categories.categoriser import Categoriser
from engine.errors import InputError


def sparse_topics(count, seed, letters="abcdefghijklmnopqrstuvwxyz", gap=" ", length=7):
    """Two topics of 150 words each. Two texts of one topic mostly share no word."""
    spell = random.Random(0)
    words = [["".join(spell.choices(letters, k=length)) for _ in range(150)] for _ in "ab"]
    draw = random.Random(seed)
    texts = [gap.join(draw.choices(words[n % 2], k=7)) for n in range(count)]
    return texts, ["ab"[n % 2] for n in range(count)]


@pytest.fixture(scope="module")
def simulation():
    return Simulation(*sparse_topics(400, 1), *sparse_topics(200, 2))


def test_the_unlabelled_pool_makes_few_labels_go_further(simulation):
    *_, topics = simulation.run(Method.of("random", "topics"), 12)
    *_, plain = simulation.run(Method.of("random", "svm"), 12)
    assert topics.accuracy > plain.accuracy + 0.05


@pytest.mark.parametrize("classifier", Classifier)
def test_the_stored_model_is_as_accurate_as_the_simulation_said(simulation, classifier, tmp_path):
    *_, last = simulation.run(Method.of("random", classifier), 21)
    last.fit.categoriser(simulation.names).save(tmp_path / "model")
    texts, labels = sparse_topics(200, 2)
    given = Categoriser.load(tmp_path / "model").predict(texts).given
    assert np.mean(given[:, 1] == np.equal(labels, "b")) == pytest.approx(last.accuracy, abs=0.011)
    assert last.accuracy > 0.65


@pytest.mark.parametrize("strategy", Strategy)
def test_a_script_without_spaces_is_learned(strategy):
    spelling = [chr(0x4E00 + n) for n in range(3000)], "", 2
    chinese = Simulation(*sparse_topics(120, 1, *spelling), *sparse_topics(100, 2, *spelling))
    *_, last = chinese.run(Method.of(strategy), 40)
    assert last.accuracy > 0.85


@pytest.mark.parametrize("strategy", Strategy)
@pytest.mark.parametrize("classifier", Classifier)
@pytest.mark.parametrize("texts", [["!", "?", "…"], ["same", "same", "same"], ["a", "b c", "d"]])
def test_a_tiny_pool_runs_out_and_its_unlabelled_text_is_never_asked(strategy, classifier, texts):
    tiny = Simulation(texts, ["x", None, "y"], ["other"], ["x"])
    assert sorted(step.document for step in tiny.run(Method(strategy, classifier), 9)) == [0, 2]


def test_one_label_is_refused():
    with pytest.raises(InputError, match="two different labels"):
        Simulation(["a", "b"], ["x", "x"], ["c"], ["x"])


def test_each_step_has_the_fit_of_its_own_answers(simulation):
    steps = list(simulation.run(Method(), 14))
    texts, labels = sparse_topics(200, 2)
    for step in steps[7], steps[13]:
        guesses = step.fit.predict(step.fit.space.rows(texts))
        assert np.mean(guesses == np.equal(labels, "b")) == step.accuracy
    assert steps[7].accuracy != steps[13].accuracy

import math
import random

import pytest

from engine.errors import CancelledError, InputError
from engine.progress import Progress
from engine.stress.evaluation import evaluate_stress
from engine.stress.method import StressMethod
from engine.stress.model import StressModel
from engine.stress.spelling import entry
from engine.stress.text import Source
from tests.support.lexicons import plain, stressed_words

UNSEEN = [word for word, _ in stressed_words(100, seed=2)]


def test_rules_carry_over_to_unseen_words_with_one_stress_or_two(model):
    floor = 0.9 if model.method.is_published else 0.98
    for words in (UNSEEN, [word for word in UNSEEN if word.startswith("nàj")]):
        assert sum(model.mark(plain(word)) == word for word in words) > floor * len(words)


def test_the_letters_add_up_to_the_odds_between_the_first_two(model):
    for word in UNSEEN[:40]:
        explanation = model.explain(word)
        first, second, *_ = explanation.alternatives
        assert first.stressed == model.mark(plain(word))
        assert sum(each.probability for each in explanation.alternatives) == pytest.approx(1)
        odds = math.log2(first.probability / second.probability)
        assert explanation.evidence.sum() == pytest.approx(odds, abs=1e-3)


def test_probabilities_match_how_often_guesses_are_right():
    """Three lemmas in ten, at random, break the rule."""
    draw = random.Random(3)
    roots = {"".join(draw.choices("bcdfgklmnpstvz", k=4)) for _ in range(1500)}
    vowels = {root: "áa" if draw.random() < 0.7 else "aá" for root in sorted(roots)}
    words = [
        entry(f"{r[:2]}{v[0]}{r[2:]}{v[1]}{end}", r) for r, v in vowels.items() for end in "mt"
    ]
    report, _ = evaluate_stress(words)
    claimed = sum(band.words * band.probability for band in report.bands) / report.words
    assert 0.6 < report.word_accuracy < 0.75
    assert claimed == pytest.approx(report.word_accuracy, abs=0.04)


def test_a_word_of_sixty_letters_is_stressed(model):
    word = "ba" * 30
    assert word != model.mark(word)
    assert plain(model.mark(word)) == word


def test_a_lexicons_words_are_looked_up_with_all_their_variants(entries):
    model = StressModel.train([*entries, "bábalati", "dókoda", "dokodá"])
    known, _, doubled, _, guessed = model.analyse("babalati dokoda bebalati")
    assert (known.stressed, known.source, known.is_doubtful) == ("bábalati", Source.KNOWN, False)
    assert (doubled.source, doubled.is_doubtful) == (Source.KNOWN, True)
    assert guessed.source == Source.GUESSED
    assert {each.stressed for each in model.explain("Dokoda").alternatives} == {"Dókoda", "Dokodá"}


def test_another_script_needs_only_its_lexicon():
    roots = [a + b + c for a in "бвгдз" for b in "аоуё" for c in "клмн"]
    model = StressModel.train([f"{root}о\u0301й" for root in roots[1:]])
    assert model.mark("БАКОЙ, bakoj") == "БАКО\u0301Й, bakoj"


def test_a_lexicon_of_one_word_makes_a_model():
    assert StressModel.train(["míza"]).mark("miza zima maza") == "míza zíma maza"


def test_the_same_seed_gives_the_same_model_in_any_order_of_rows(entries):
    first, second = (StressModel.train(rows) for rows in (entries[:200], entries[199::-1]))
    assert first.analyse("kobeda dusiti")[0].probability == pytest.approx(
        second.analyse("kobeda dusiti")[0].probability, abs=1e-6
    )


def test_training_can_be_cancelled(entries):
    progress = Progress(lambda *_: progress.cancel())
    with pytest.raises(CancelledError):
        StressModel.train(entries, progress=progress)


@pytest.mark.parametrize("setting", [{"order": 9}, {"direction": "up"}, {"preset": "best"}])
def test_a_bad_setting_is_named(setting):
    with pytest.raises(InputError, match=next(iter(setting))):
        StressMethod(**setting)

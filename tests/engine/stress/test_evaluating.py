import pytest

from engine.errors import InputError
from engine.stress.evaluation import evaluate_stress
from engine.stress.spelling import entry

ROOTS = [a + b for a in "bdfgkmnp" for b in "lstvz"]


def test_the_figures_count_each_kind_of_mistake():
    regular = [entry(f"{root}é{end}a", root) for root in ROOTS for end in "bdg"]  # 120 words
    odd = [entry("blebá", "bl"), entry("dsêda", "ds")]
    report, mistakes = evaluate_stress([*regular, *regular, *odd])
    assert {(m.right, m.predicted) for m in mistakes} == {("blebá", "bléba"), ("dsêda", "dséda")}
    assert report.words == 122
    assert report.ceiling == 120 / 122
    assert report.position_accuracy == 121 / 122
    assert report.syllable_accuracy == 242 / 244
    assert report.vowels == [("a", 122, 121 / 122, None), ("e", 122, 121 / 122, 120 / 121)]
    assert report.lengths == [(5, 122, 120 / 122, 121 / 122, 1, 1)]


def test_no_lemma_is_guessed_from_its_own_forms():
    """Nothing but the lemma itself tells where its stress is."""
    patterns = ["{}ála{}", "{}alá{}"]
    words = [
        entry(patterns[sum(map(ord, root)) // 3 % 2].format(root * 2, end), root)
        for root in ROOTS
        for end in "bdgkm"
    ]
    assert evaluate_stress(words)[0].word_accuracy < 0.8
    assert (
        evaluate_stress([word._replace(lemma=word.form) for word in words])[0].word_accuracy > 0.9
    )


def test_too_few_lemmas_are_refused():
    with pytest.raises(InputError, match="too few lemmas"):
        evaluate_stress(["míza", "zíma"])

from dataclasses import replace
from unicodedata import normalize

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.categories.categoriser import Categoriser
from engine.categories.telling import telling_strings

PIECES = [
    "wheat",
    " ",
    "\r\n",
    "茶叶",
    "Cafe\u0301",
    "İ",
    "👩‍🌾",
    "\ud800",
    "\0",
    "\u1112\u1161",
    "\u0958",
]


@given(st.lists(st.sampled_from(PIECES)).map("".join), st.sampled_from(["farm", "tea"]))
def test_characters_add_up_to_the_score(categoriser, text, category):
    explanation = categoriser.explain(text, category)
    assert len(explanation.characters) == len(text)
    assert explanation.characters.sum() == pytest.approx(explanation.shown.score, abs=1e-3)


def test_texts_explained_together_are_scored_as_each_alone(categoriser):
    texts = ["", "Café wheat", "", "茶叶 cargo", ""]
    together = categoriser.method.character_scores(texts, 1)
    for text, scores in zip(texts, together, strict=True):
        assert scores == pytest.approx(categoriser.explain(text, "sea").characters, abs=1e-5)
    assert categoriser.method.character_scores([], 1) == []


def test_the_topical_word_carries_the_score(categoriser):
    text = "the report said  lighthouse was very near"
    explanation = categoriser.explain(text)
    assert explanation.shown == explanation.ranking[0]
    assert explanation.shown.category == "sea"
    start = text.index("lighthouse")
    assert explanation.characters[start : start + 11].sum() > 0.6 * explanation.shown.score > 0


def test_an_explanation_states_the_probabilities_of_a_prediction(categoriser):
    stated = {r.category: r.probability for r in categoriser.explain("wheat cargo").ranking}
    predicted = categoriser.predict(["other text", "wheat cargo"]).probabilities[1]
    assert [stated[name] for name in categoriser.categories] == pytest.approx(predicted, abs=1e-6)


def test_composition_and_line_ends_change_nothing(categoriser):
    text = "Café\nwheat"
    retyped = normalize("NFD", text).replace("\n", "\r\n")
    assert categoriser.explain(retyped).ranking == categoriser.explain(text).ranking


def test_text_past_the_reach_is_marked_as_not_scored(corpus):
    method = Categoriser.train(*corpus(30), "abc", multi_label=False).method
    short = replace(
        method,
        vocabulary=replace(method.vocabulary, reach=10),
        openings=replace(method.openings, reach=6),
    )
    explanation = Categoriser(("a", "b", "c"), short).explain("wheat\r\nbarley harvest")
    assert np.isnan(explanation.characters).tolist() == [False] * 11 + [True] * 10
    assert np.nansum(explanation.characters) == pytest.approx(explanation.shown.score, abs=1e-3)


def test_telling_strings_are_the_topics_own_words(categoriser, corpus):
    texts, truth = corpus(150, several=categoriser.multi_label)
    farm, _, tea = telling_strings(categoriser, texts, truth, count=4)
    assert len(farm) == len(tea) == 4
    assert {s.text for s in farm} < {"wheat", "barley", "harvest", "tractor", "meadow", "cattle"}
    assert {s.text for s in tea} < {"茶叶", "乌龙", "茶壶", "泡茶", "龙井", "茶园"}

from base64 import b64decode

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from compressweb.ui.charts import label
from compressweb.ui.heatmap import Heatmap


def heatmap(text, scores):
    return Heatmap(text, np.array(scores, float), "for", "against", " bits")


def blocks(text, scores):
    return LexborHTMLParser(heatmap(text, scores).html()).css("text-block")


@given(st.lists(st.tuples(st.characters(codec="utf-8"), st.integers(-9, 9))))
def test_each_utf16_unit_has_its_score_and_they_add_up(pairs):
    total = 0
    for block in blocks("".join(c for c, _ in pairs), [score for _, score in pairs]):
        scores = np.frombuffer(b64decode(block.attributes["data-scores"]), "<f4")
        units = len(block.text().encode("utf-16-le")) // 2
        assert units == len(scores) == len(block.attributes["data-starts"])
        total += np.nansum(scores)
    assert total == sum(score for _, score in pairs)


@pytest.mark.parametrize("grapheme", ["c\u030c", "👩‍💻", "🇸🇮", "कि", "น้ำ"])
@pytest.mark.parametrize("between", ["", " ", "\n"])
def test_a_grapheme_is_never_split(grapheme, between):
    text = "a" + (grapheme + between) * 6000
    found = blocks(text, [1] * len(text))
    assert len(found) > 1
    assert "".join(block.text() for block in found) == text
    assert sum(block.text().count(grapheme) for block in found) == 6000
    starts = "".join(block.attributes["data-starts"] for block in found)
    assert len(starts.replace("-", "")) == 1 + 6000 * (1 + len(between))


def test_unscored_text_has_no_scores_and_markup_is_text():
    assert heatmap("<a>", [np.nan] * 3).html() == "<text-block>&lt;a&gt;</text-block>"


def test_an_empty_text_shows_nothing():
    empty = heatmap("", [])
    assert (empty.html(), empty.sides(), empty.darkest()["words"]) == ("", [], 1)


def test_the_strongest_passages_of_each_side():
    text = "cheap pills " + "and " * 20 + "meeting notes"
    scores = [1] * 11 + [0] * 81 + [-1] * 13
    sides = {
        side: [(p.text, p.score) for p in found] for side, found in heatmap(text, scores).sides()
    }
    assert sides == {"for": [("cheap pills", 11)], "against": [("meeting notes", -13)]}


def test_a_chart_label_is_text():
    assert label("<a href='x'>%{y}</a>") == "&lt;a href='x'&gt;%\u200b{y}&lt;/a&gt;"
    assert label("var(--ink)") == "var\u200b(--ink)"

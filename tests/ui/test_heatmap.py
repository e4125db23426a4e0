import html
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from compressweb.ui.charts import label
from compressweb.ui.heatmap import Heatmap


def heatmap(text, scores):
    return Heatmap(text, np.array(scores, float), "for", "against", " bits")


def values(markup, tag):
    return [float(value) for value in re.findall(rf"<{tag} class=\w+ data-v=([^>]+)>", markup)]


@given(st.lists(st.tuples(st.characters(codec="utf-8"), st.integers(-9, 9) | st.just(np.nan))))
def test_the_text_is_unchanged_and_both_grains_add_up(pairs):
    text, scores = "".join(c for c, _ in pairs), [score for _, score in pairs]
    markup = heatmap(text, scores).html()
    assert html.unescape(re.sub("<[^>]*>", "", markup)) == text
    assert sum(values(markup, "i")) == sum(values(markup, "b")) == np.nansum(scores)


@pytest.mark.parametrize("grapheme", ["c\u030c", "👩‍💻", "🇸🇮", "कि", "น้ำ"])
def test_a_grapheme_is_never_split(grapheme):
    markup = heatmap(grapheme, [1] * len(grapheme)).html()
    assert f"data-v={len(grapheme)}>{grapheme}</i>" in markup


def test_unscored_text_has_no_colour_and_markup_is_text():
    markup = heatmap("<a> b", [np.nan] * 4 + [-2]).html()
    assert markup == "<div>&lt;a&gt; <b class=n6 data-v=-2><i class=n6 data-v=-2>b</i></b></div>"


def test_the_strongest_passages_of_each_side():
    text = "cheap pills " + "and " * 20 + "meeting notes"
    scores = [1] * 11 + [0] * 81 + [-1] * 13
    sides = {
        side: [(p.text, p.score) for p in found] for side, found in heatmap(text, scores).sides()
    }
    assert sides == {"for": [("cheap pills", 11)], "against": [("meeting notes", -13)]}


def test_a_chart_label_is_text():
    assert label("<a href='x'>%{y}</a>") == "&lt;a href='x'&gt;%\u200b{y}&lt;/a&gt;"

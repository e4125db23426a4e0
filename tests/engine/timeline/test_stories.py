from datetime import date

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.presets import Preset
from engine.progress import Progress
from engine.sampling.model import Settings
from engine.timeline import Calendar, mine, news_timeline
from tests.engine.sampling.test_against_slow_model import bits
from tests.support.news import MONTHS, STORIES, news

ROWS = news()
TEXTS, DATES = [row["text"] for row in ROWS], [row["date"] for row in ROWS]


def labels(period):
    return [ROWS[pick.index]["label"] for pick in period.picks]


@pytest.mark.parametrize("preset", Preset)
def test_each_story_leads_the_month_in_which_it_breaks(preset):
    periods = {p.start.month: p for p in news_timeline(TEXTS, DATES, by="month", preset=preset)}
    assert tuple(periods) == MONTHS
    assert [labels(periods[month])[0] for month in (2, 3, 6)] == ["volcano", "strike", "chess"]
    assert periods[3].picks[0].keywords[0].text in STORIES["strike"][2]
    assert [m for m, period in periods.items() if not period.has_past] == [1]
    assert [m for m, period in periods.items() if not period.has_look_ahead] == [7]


def test_a_story_is_not_picked_twice_while_others_wait():
    february = news_timeline(TEXTS, DATES, by="month")[1]
    assert labels(february) == ["volcano", "heist", "routine", "routine", "routine"]


def test_a_story_that_breaks_late_is_found_by_looking_ahead():
    first = next(index for index, row in enumerate(ROWS) if row["label"] == "strike")
    dates = [date(2020, 4, 1) if row["label"] == "strike" else row["date"] for row in ROWS]
    dates[first] = date(2020, 3, 31)
    assert news_timeline(TEXTS, dates, by="month")[2].picks[0].index == first


@pytest.mark.parametrize("preset", Preset)
def test_a_period_is_the_same_in_any_run(preset):
    calendar, choices = Calendar(DATES, "week"), {"preset": preset, "seed": 3}

    def picks(*runs):
        mined = (mine(TEXTS, calendar, run, 3, progress=Progress(), **choices) for run in runs)
        return [pick for periods in mined for period in periods for pick in period.picks]

    whole = picks(range(len(calendar)))
    parts = picks(range(1), range(1, 7), range(7, 7), range(7, 8), range(8, len(calendar)))
    assert [pick.index for pick in parts] == [pick.index for pick in whole]
    assert [pick.gain for pick in parts] == pytest.approx([pick.gain for pick in whole])


def test_published_gains_are_those_of_algorithm_3():
    texts = ["the cat sat", "a ćat ran", "the dog ran", "dogs ran off", "never read"]
    dates = [date(2020, 1, day) for day in (1, 2, 2, 3, 4)]
    past, first, second, ahead, _ = ([(tuple(text.encode()), 1)] for text in texts)
    settings = Settings(256, 5, 255 / 256)

    def gain(candidate, data):
        saved = bits([past], data, settings) - bits([past, candidate], data, settings)
        return saved / sum(len(document[0][0]) for document in data)

    gains = {1: gain(first, [second, ahead]), 2: gain(second, [first, ahead])}
    pick = news_timeline(texts, dates, by="day", preset="published")[1].picks[0]
    assert pick.index == max(gains, key=gains.get)
    assert pick.gain == pytest.approx(gains[pick.index], abs=1e-6)


def test_a_story_is_found_in_a_script_without_spaces():
    routine = ["股市今天上涨", "球队赢得比赛", "天气晴朗温暖", "银行调整利率"]
    texts = [f"{text} {day}" for day in range(3) for text in routine * 2]
    texts += [f"汶川地震 {word}" for word in ("救援", "伤亡", "捐款", "余震", "重建")]
    dates = [date(2008, 5, 11 + day) for day in range(3) for _ in range(8)] + [
        date(2008, 5, 12)
    ] * 5
    pick = news_timeline(texts, dates, by="day")[1].picks[0]
    assert pick.keywords[0].text in "汶川地震"


WORDS = st.sampled_from(["the", "lava", "Éire", "地震", "😀", "12", "\n", "a@b.org", "\ud800"])
DOCUMENTS = st.tuples(st.lists(WORDS, max_size=5).map(" ".join), st.integers(1, 4))


@given(st.lists(DOCUMENTS, min_size=1, max_size=8), st.sampled_from(Preset))
def test_scores_add_up_in_any_small_corpus(documents, preset):
    texts, dates = [text for text, _ in documents], [date(2020, 1, day) for _, day in documents]
    for period in news_timeline(texts, dates, 9, by="day", preset=preset):
        assert len({pick.index for pick in period.picks}) == len(period.picks)
        for pick in period.picks:
            assert dates[pick.index] == period.start
            assert len(pick.scores) == len(texts[pick.index])
            assert np.nansum(pick.scores) == pytest.approx(pick.gain, abs=1e-9)

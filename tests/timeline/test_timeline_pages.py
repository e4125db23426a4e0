import csv
from datetime import date

import pytest
from django.db import connection
from django.shortcuts import render
from django.test.utils import CaptureQueriesContext
from django.utils.html import escape

from compressweb.accounts.models import Right
from compressweb.accounts.ownership import fetch
from compressweb.explore import pages
from compressweb.timeline import jobs, views
from compressweb.timeline.models import Period, Story, Timeline
from engine.timeline import news_timeline
from tests.support.news import news
from tests.support.site import as_shown


def start(owner, corpus, **choices):
    url = f"/corpora/{corpus.pk}/timelines/new/"
    return owner.post(url, as_shown(owner.get(url).context["form"], **choices)).url


@pytest.fixture
def make_timeline(owner, make_corpus, work):
    def make(rows=None, name="news", **choices):
        url = start(owner, make_corpus(rows or news(), name), **choices)
        work()
        return url

    return make


def test_periods_fill_in_run_by_run_to_the_result_of_one_run(owner, make_corpus, work, monkeypatch):
    monkeypatch.setattr(jobs, "runs", lambda *_: [range(2), range(2, 4), range(4, 6)])
    url = start(owner, make_corpus(rows := news()), by="month")
    assert "Make another" in owner.get(url).text
    work(2)
    assert owner.get(url).text.count("Not read yet") == 4
    assert owner.get(f"{url}growth/?seen=2").status_code == 204
    assert "timeline:grown" in owner.get(f"{url}growth/?seen=0")["HX-Trigger"]
    work()
    expected = news_timeline([r["text"] for r in rows], [r["date"] for r in rows], by="month")
    stored = [story.number for story in Story.objects.all()]
    assert stored == [pick.index for period in expected for pick in period.picks]
    assert Timeline.objects.get().job.state == "done"


@pytest.mark.parametrize("part", ["", "figure/", "stories/"])
def test_a_page_that_the_job_overtakes_shows_it_as_not_begun(
    owner, make_corpus, work, monkeypatch, part
):
    url = start(owner, make_corpus(news()))

    def overtaken(*arguments):
        found = fetch(*arguments)
        work()
        return found

    monkeypatch.setattr(views, "fetch", overtaken)
    response = owner.get(url + part)
    assert Story.objects.exists()
    assert response.status_code == 200
    assert "No past" not in response.text


def test_a_page_keeps_polling_if_the_job_ends_as_it_is_made(owner, make_corpus, work, monkeypatch):
    url = start(owner, make_corpus(news()))
    monkeypatch.setattr(pages, "render", lambda *arguments: (work(), render(*arguments))[1])
    assert "growth/" in owner.get(url).text


def test_a_retry_carries_on_after_the_finished_periods(make_timeline, work):
    make_timeline(by="month")
    before = list(Story.objects.values_list("number", "gain"))
    Story.objects.filter(period__start__month__gt=2).delete()
    Period.objects.filter(start__month__gt=2).update(finished=False)
    jobs.start(Timeline.objects.get())
    work()
    assert list(Story.objects.values_list("number", "gain")) == before


def test_gaps_edges_and_undated_documents_are_shown(owner, make_timeline):
    rows = [*news(), {"id": "x", "text": "lava lava", "date": "", "label": ""}]
    text = owner.get(make_timeline(rows, by="month")).text
    assert "No documents for 31 days" in text
    assert "1 left out for having no date" in text
    assert text.count("No past:") == text.count("No look-ahead:") == 1


def test_the_chart_opens_stories_periods_and_mentions(owner, make_timeline):
    url = make_timeline(by="month")
    page = owner.get(url, {"keyword": "LAVA"})
    circles, volume, followed = page.context["chart"].traces
    holders = sum("lava" in row["text"] for row in news())
    assert f">{holders} documents</a>" in page.text
    assert volume["y"] == [24, 38, 31, 24, 31, 24]
    assert followed["y"] == [0, holders / 38, 0, 0, 0, 0]
    assert owner.get(volume["links"][1]).context["page"].paginator.count == 38
    assert owner.get(followed["links"][1]).context["page"].paginator.count == holders
    assert owner.get(circles["links"][0]).context["heatmap"].total == pytest.approx(100, abs=0.01)


def test_a_story_leads_to_the_rest_of_its_coverage(owner, make_timeline):
    make_timeline(by="month", count=1)
    story = Story.objects.get(period__start=date(2020, 3, 1))
    word, _, query = story.linked_keywords[0]
    assert escape(query) in owner.get(story.get_absolute_url()).text
    assert "since=2020-03-01" in query
    listed = owner.get(f"/corpora/{story.period.timeline.corpus_id}/documents/?{query}")
    assert listed.context["page"].paginator.count == sum(word in row["text"] for row in news()) > 1


def test_the_download_holds_the_part_in_view(owner, make_timeline):
    view = {"format": "csv", "since": "2020-02-15", "until": "2020-03-01"}
    content = owner.get(make_timeline(by="month", count=1), view).getvalue().decode("utf-8-sig")
    found = [(row["period"], row["labels"]) for row in csv.DictReader(content.splitlines())]
    assert found == [("2020-02-01", "volcano"), ("2020-03-01", "strike")]


@pytest.mark.parametrize("order", ["", "importance"])
def test_queries_do_not_grow_with_the_periods(owner, make_timeline, order):
    counts = []
    for url in [make_timeline(name=by, by=by) for by in ("month", "day")]:
        with CaptureQueriesContext(connection) as queries:
            owner.get(url, {"order": order, "keyword": "lava"})
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_corpus_without_dates_is_told_what_to_do(owner, make_corpus):
    corpus = make_corpus([{"id": row["id"], "text": row["text"]} for row in news()])
    url = f"/corpora/{corpus.pk}/timelines/"
    assert "import it again" in owner.get(url, follow=True).text
    owner.post(f"{url}new/", {"count": 5, "preset": "default", "seed": 0})
    assert not Timeline.objects.exists()


def test_one_period_with_too_few_documents_gives_them_all(owner, make_timeline):
    rows = [row | {"date": date(2020, 1, 1)} for row in news()[:3]]
    page = owner.get(make_timeline(rows, by="year"))
    assert "fall in one year" in page.text
    assert len(page.context["sections"][0].rows) == 3


def test_the_api_gives_periods_scores_and_mentions(api_client, make_corpus, work):
    client, url = api_client(), f"/api/corpora/{make_corpus(news()).pk}/timelines"
    job = client.post(url, {"by": "month", "count": 2}, "application/json").json()
    url = f"/api/timelines/{job['subject']}"
    assert client.get(url).json()["periods"] == []
    work()
    march = client.get(url, {"offset": 2, "limit": 1}).json()["periods"][0]
    assert (march["start"], march["end"], march["documents"]) == ("2020-03-01", "2020-03-31", 31)
    story = client.get(f"{url}/stories/{march['stories'][0]['number']}").json()
    assert sum(filter(None, story["scores"])) == pytest.approx(story["gain"], rel=1e-4)
    mentions = client.get(f"{url}/mentions", {"keyword": "picket"}).json()
    assert [each["period"] for each in mentions if each["mentions"]] == ["2020-03-01"]
    assert client.delete(url).status_code == 204
    assert not Timeline.objects.exists()


def test_a_peak_is_not_one_mention_in_a_thin_period(owner, make_timeline):
    lone = {"id": "x", "text": "lava lamps", "date": date(2020, 9, 1), "label": ""}
    page = owner.get(make_timeline([*news(), lone], by="month"), {"keyword": "lava"})
    assert page.context["followed"].peak.start == date(2020, 2, 1)


def test_a_viewer_is_told_who_can_make_a_timeline(owner, corpus, sign_in):
    viewer = sign_in("friend")
    owner.post(f"/share/{corpus.pk}/", {"person": viewer.user.pk, "right": Right.VIEW})
    page = viewer.get(f"/corpora/{corpus.pk}/timelines/", follow=True)
    assert "Only those who may edit" in page.text

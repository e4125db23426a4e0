import html
import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from compressweb.accounts.models import Right
from compressweb.groups.comparing import TRIALS
from tests.support.texts import TOPICS, articles


def downloaded(client, url):
    lines = client.get(url, {"format": "jsonl"}).getvalue().splitlines()
    return [json.loads(line) for line in lines]


def test_each_group_opens_the_documents_of_one_topic(owner, corpus, grouping):
    topics = []
    for group in grouping.groups.all():
        page = owner.get(f"/corpora/{corpus.pk}/documents/", {"subset": group.pk})
        assert group.size == len(page.context["entries"]) == 15
        topics += {entry.labels[0] for entry in page.context["entries"]}
    assert sorted(topics) == sorted(TOPICS)


def test_a_group_of_another_corpus_selects_nothing(owner, grouping, make_corpus):
    url = f"/corpora/{make_corpus(name='other').pk}/documents/"
    for key in (grouping.groups.first().pk, "nonsense"):
        assert "subset" in owner.get(url, {"subset": key}).context["form"].errors


def test_a_part_of_the_corpus_keeps_its_own_numbers(owner, corpus, make_grouping):
    grouping = make_grouping(corpus, since="2020-02-22")
    members = sorted(group.members.tolist() for group in grouping.groups.all())
    assert members == [[52, 56], [53, 57], [54, 58], [55, 59]]
    assert [point[0] for point in grouping.points] == list(range(52, 60))
    assert all(group.typical in group.members for group in grouping.groups.all())


def test_the_map_is_coloured_by_label_and_marks_the_seeds(owner, grouping):
    traces = owner.get(grouping.get_absolute_url(), {"colour": "label"}).context["map"].traces
    sizes = {trace["name"]: len(trace["x"]) for trace in traces}
    assert sizes == dict.fromkeys(TOPICS, 15) | {"Representative documents": 4}


def test_a_name_stays_text_and_reaches_the_downloads(owner, grouping):
    url, name = grouping.get_absolute_url(), "<i>=mine</i>"
    page = owner.post(f"{url}groups/1/name/", {"name": name}, follow=True)
    assert name not in page.text
    assert page.context["map"].traces[0]["name"] == "&lt;i&gt;=mine&lt;/i&gt;"
    assert downloaded(owner, url)[0]["name"] == name
    named = [row["id"] for row in downloaded(owner, f"{url}members/") if row["name"] == name]
    assert named == [f"a{number}" for number in range(0, 60, 4)]
    assert "not renamed" in owner.post(f"{url}groups/1/name/", {"name": "\0"}, follow=True).text
    owner.post(f"{url}groups/1/name/", {"name": " "})
    assert downloaded(owner, url)[0]["name"].split(",")[0] in TOPICS["farming"]


def test_three_documents_get_three_groups_and_a_reason(owner, make_corpus, make_grouping):
    grouping = make_grouping(make_corpus(articles(3)), k=10)
    assert "too few or too alike for more than 3" in owner.get(grouping.get_absolute_url()).text


def test_more_groups_take_no_more_queries(owner, corpus, make_grouping):
    counts = []
    for grouping in [make_grouping(corpus, k=k) for k in (2, 12)]:
        with CaptureQueriesContext(connection) as queries:
            owner.get(grouping.get_absolute_url())
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_the_comparison_runs_once_as_child_jobs(owner, grouping, work):
    url = f"{grouping.get_absolute_url()}comparison/"
    owner.post(url)
    owner.post(url)
    work()
    grouping.refresh_from_db()
    assert grouping.comparison_job.children.filter(state="done").count() == TRIALS
    entropy = {(row["seeding"], row["k"]): row["entropy"] for row in downloaded(owner, url)}
    assert entropy["cers", 4] == 0
    assert entropy["cers", 3] == pytest.approx(0.5)  # two of four equal topics share a group
    assert [len(chart.traces) for chart in owner.get(url).context["curves"]] == [4, 4]


def test_the_comparison_says_when_it_lacks_labels(owner, corpus, make_grouping, work):
    url = f"{make_grouping(corpus, label='space').get_absolute_url()}comparison/"
    owner.post(url)
    work()
    assert "at least two different labels" in owner.get(url).text


def test_the_api_groups_lists_and_renames(api_client, corpus, work):
    client, as_json = api_client(), {"content_type": "application/json"}
    start = f"/api/corpora/{corpus.pk}/groupings"
    assert client.post(start, {"k": 0}, **as_json).status_code in (400, 422)
    url = f"/api/groupings/{client.post(start, {'k': 4}, **as_json).json()['subject']}"
    client.post(f"{url}/comparison")
    work()
    assert [group["size"] for group in client.get(url).json()["groups"]] == [15] * 4
    members = client.get(f"{url}/groups/2", {"offset": 1, "limit": 2}).json()
    assert [member["id"] for member in members] == ["a5", "a9"]
    assert client.patch(f"{url}/groups/2", {"name": "Money"}, **as_json).json()["name"] == "Money"
    assert sum(point["seed"] for point in client.get(f"{url}/map").json()) == 4
    assert client.get(f"{url}/comparison").json()["results"][0]["k"] == 2
    assert client.delete(url).status_code == 204
    assert client.get(url).status_code == 404


def test_a_large_group_with_hardly_a_keyword_is_not_passed_off_as_a_subject(owner, grouping):
    url, caution = grouping.get_absolute_url(), "may not be one subject"
    assert caution not in owner.get(url).text
    grouping.groups.filter(position=1).update(size=40, keywords=["hesh"])
    assert owner.get(url).text.count(caution) == 1


def test_grouping_differently_starts_from_the_same_choices(owner, corpus, make_grouping):
    grouping = make_grouping(corpus, seeding="k-means++", preset="published")
    link = re.search(
        r'href="([^"]+)">Group differently', owner.get(grouping.get_absolute_url()).text
    )
    form = owner.get(html.unescape(link[1])).context["form"]
    assert [form[name].value() for name in ("seeding", "preset")] == ["k-means++", "published"]


def test_a_viewer_is_told_who_can_run_the_comparison(owner, corpus, grouping, sign_in):
    viewer = sign_in("viewer")
    owner.post(f"/share/{corpus.pk}/", {"person": viewer.user.pk, "right": Right.VIEW})
    assert "Only those who may edit" in viewer.get(f"{grouping.get_absolute_url()}comparison/").text

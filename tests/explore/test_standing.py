import json
import re

from compressweb.explore import standing
from compressweb.explore.models import Sample
from tests.explore.test_sampling_pages import search


def test_one_pick_a_topic_stands_for_that_topic_everywhere(owner, corpus, work, api_client):
    url = search(owner, corpus, count=4).url
    work()
    page = owner.get(url)
    links = re.findall(r'href="([^"]+)">Stands for 15 documents', page.text)
    for link, row in zip(links, page.context["rows"], strict=True):
        assert [e.labels for e in owner.get(link).context["entries"]] == [row.entry.labels] * 15
    lines = owner.get(url, {"format": "jsonl"}).getvalue().splitlines()
    assert [json.loads(line)["stands_for"] for line in lines] == [15] * 4
    picks = api_client().get(f"/api/samples/{page.context['sample'].pk}").json()["picks"]
    assert [pick["stands_for"] for pick in picks] == [15] * 4


def test_picking_more_counts_again_and_old_links_keep_their_documents(owner, corpus, work):
    url = search(owner, corpus, count=4, until="2020-02-09").url
    work()
    link = re.search(r'href="([^"]+)">Stands for', owner.get(url).text)[1]
    owner.post(f"{url}more/", {"count": 8})
    work()
    counts = [row.pick.stands_for for row in owner.get(url).context["rows"]]
    assert (len(counts), sum(counts)) == (12, 40)
    assert len(owner.get(link).context["entries"]) == 10


def test_the_picks_are_stored_before_the_counting_starts(make_corpus, monkeypatch):
    stored = []
    monkeypatch.setattr(
        standing, "count", lambda *_: stored.append(Sample.objects.get().picks.count())
    )
    make_corpus()
    assert stored == [25]

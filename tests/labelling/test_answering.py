from uuid import uuid4

import pytest

from compressweb.jobs.models import Job
from compressweb.labelling.models import Answer, Project
from tests.labelling.people import Labeller, downloaded, start_project, topic_of
from tests.support.site import as_shown
from tests.support.texts import articles


def given(owner, project):
    return {row["id"]: row["label"] for row in downloaded(owner, project, "labels")}


def test_with_no_worker_every_document_can_be_labelled(owner, project, me):
    me.label(100)
    assert given(owner, project) == {row["id"]: row["label"] for row in articles()}
    assert Job.objects.filter(task="labelling.learn").count() == 1
    assert b"No worker is running" in owner.get(f"{me.url}progress/").content


def test_a_late_retry_does_not_overwrite_a_later_answer(owner, project, me):
    number = me.hand[0]
    first = me.answer(number, "space")
    me.send(first, me.answer(number, "banking"))
    assert me.send(first)["refused"] == {}
    assert given(owner, project) == {f"a{number}": "banking"}
    votes = [(row["label"], row["current"]) for row in downloaded(owner, project, "votes")]
    assert votes == [("space", False), ("banking", True)]


def test_undo_asks_again_and_skip_does_not(owner, project, me):
    undone, skipped = me.hand[:2]
    me.send(me.answer(undone), me.answer(skipped, action="skip"))
    me.send(me.answer(undone, action="undo"), showing=undone)
    assert me.hand[0] == undone
    assert given(owner, project) == {}
    assert skipped not in [question["number"] for question in me.label(100)]


def test_a_bad_answer_is_refused_and_the_rest_are_stored(owner, project, me):
    unasked = min(set(range(60)) - set(me.hand))
    bad = [me.answer(unasked), me.answer(me.hand[0]) | {"label": 10**6}]
    assert set(me.send(*bad, me.answer(me.hand[1]))["refused"]) == {each["token"] for each in bad}
    assert Answer.objects.count() == 1
    assert owner.post(f"{me.url}sync/", "{", "application/json").status_code == 400


def test_any_answer_can_be_changed_in_the_history(owner, project, me):
    number = me.label(3, "space")[0]["number"]
    change = {"token": uuid4(), "number": number, "label": me.ids["banking"]}
    page = owner.post(f"{me.url}history/", change, follow=True)
    assert [row[0].label.name for row in page.context["rows"]] == ["space", "space", "banking"]
    assert given(owner, project)[f"a{number}"] == "banking"


def test_labels_are_renamed_and_added_and_keep_their_keys(owner, project, me):
    me.label(1, "space")
    url, field = f"{me.url}settings/", f"label-{me.ids['space']}"
    form = owner.get(url).context["form"]
    assert b"both called" in owner.post(url, as_shown(form, **{field: " Banking"})).content
    owner.post(url, as_shown(form, added="sport, other", **{field: "cosmos"}))
    keys = {label["key"]: label["name"] for label in me.send()["labels"]}
    assert (keys["3"], keys["5"]) == ("cosmos", "sport, other")
    assert list(given(owner, project).values()) == ["cosmos"]


def test_a_rare_label_is_started_from_a_search(owner, project, me):
    page = owner.get(f"{me.url}search/?q=comet")
    number = page.context["rows"][0][0].number
    owner.post(f"{me.url}search/", {"token": uuid4(), "number": number, "label": me.ids["space"]})
    (row,) = downloaded(owner, project, "labels")
    assert (topic_of(number), row["label"], row["held_out"]) == ("space", "space", False)


def test_a_search_that_could_not_run_is_not_said_to_match_nothing(owner, project, me):
    assert "No document matches" in owner.get(f"{me.url}search/?q=zebra").text
    project.corpus.imports.update(indexed=False)
    page = owner.get(f"{me.url}search/?q=comet").text
    assert "still being indexed" in page
    assert "No document matches" not in page


def test_the_corpus_seeds_a_project_and_is_not_asked_again(owner, make_corpus, work):
    rows = [row | {"label": row["label"].upper() * (n < 20)} for n, row in enumerate(articles())]
    project = start_project(owner, make_corpus(rows), seeded=True)
    work()
    assert Project.objects.get().trained
    assert given(owner, project) == {f"a{n}": topic_of(n) for n in range(20)}
    assert {question["number"] for question in Labeller(owner, project).label(99)} == {
        *range(20, 60)
    }


@pytest.mark.parametrize(("typed", "names"), [("yes, no", "yes|no"), ("a, b\r\n\r\n c ", "a, b|c")])
def test_labels_as_people_type_them(owner, corpus, typed, names):
    project = start_project(owner, corpus, labels=typed)
    assert [label.name for label in project.labels.all()] == names.split("|")


def test_labels_do_not_go_with_their_corpus(owner, corpus, project, me):
    me.label(2)
    page = owner.post(f"/corpora/{corpus.pk}/delete/", follow=True)
    assert (page.status_code, len(given(owner, project))) == (200, 2)
    owner.post(f"{me.url}delete/")
    assert not Answer.objects.exists()

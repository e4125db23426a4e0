from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from compressweb.accounts import invitations
from compressweb.accounts.models import Right
from compressweb.labelling.models import Question
from tests.labelling.people import Labeller, downloaded, guest, start_project
from tests.support.texts import articles


@pytest.mark.parametrize(("overlap", "least", "most"), [(0, 0, 0), (25, 35, 65), (100, 200, 200)])
def test_people_share_only_the_chosen_overlap(owner, sign_in, make_corpus, overlap, least, most):
    project = start_project(owner, make_corpus(articles(200)), overlap=overlap)
    people = [guest(sign_in, project, name) for name in ("ana", "bo", "cy")]
    for person in people * 20:
        person.send()
        person.label(10)
    sizes = [len(row["who"]) for row in downloaded(owner, project, "labels")]
    assert (len(sizes), max(sizes)) == (200, 2 if overlap else 1)
    assert least <= sizes.count(2) <= most


def test_an_abandoned_document_returns_to_the_pool(owner, sign_in, corpus):
    project = start_project(owner, corpus, overlap=0)
    gone, stays = guest(sign_in, project, "gone"), guest(sign_in, project, "stays")
    assert len(stays.label(60)) == 60 - len(gone.hand)
    Question.objects.update(held_until=F("held_until") - timedelta(minutes=11))
    stays.send()
    assert sorted(stays.hand) == sorted(gone.hand)


def test_a_settlement_decides_and_keeps_the_votes(owner, sign_in, corpus):
    project = start_project(owner, corpus, overlap=100)
    ana, bo = guest(sign_in, project, "ana"), guest(sign_in, project, "bo")
    first, second, third = ana.hand[:3]
    ana.send(*map(ana.answer, (first, second, third), ("space", "banking", "space"), strict=True))
    bo.send(*map(bo.answer, (first, second, third), ("space", "banking", "banking"), strict=True))
    page = owner.get(f"{ana.url}progress/")
    assert page.context["agreement"].alpha == pytest.approx(4 / 9)
    assert b"2 of the 3 documents" in page.content
    assert [row[0].number for row in owner.get(f"{ana.url}documents/").context["rows"]] == [third]
    assert downloaded(owner, project, "labels")[2]["label"] is None

    choice = {"token": uuid4(), "number": third, "label": ana.ids["medicine"]}
    owner.post(f"{ana.url}documents/", choice)
    row = downloaded(owner, project, "labels")[2]
    assert (row["label"], row["status"], row["who"]) == ("medicine", "settled", ["owner"])
    votes = [(v["who"], v["label"]) for v in downloaded(owner, project, "votes") if v["current"]]
    assert votes[2::3] == [("ana", "space"), ("bo", "banking")]
    said = strip_tags(owner.get(f"{ana.url}documents/?show=settled").text)
    assert "settled by owner: medicine" in said  # those who only view see no buttons


@pytest.mark.parametrize("is_guest", [True, False])
def test_a_labeller_sees_only_their_own_work(owner, sign_in, corpus, project, me, is_guest):
    me.label(5)
    hidden = start_project(owner, corpus, name="another project")
    ana = guest(sign_in, project, "ana")
    type(ana.client.user).objects.filter(username="ana").update(is_guest=is_guest)
    unasked = min(set(range(60)) - set(ana.hand))
    closed = "progress documents search results results/votes results/labels settings"
    urls = [f"{ana.url}{page}/" for page in closed.split()]
    urls += [f"{ana.url}documents/{unasked}/", f"{ana.url}documents/{unasked}/guess/"]
    for url in (*urls, f"/corpora/{corpus.pk}/documents/", hidden.get_absolute_url()):
        response = ana.client.get(url)
        assert response.status_code == 404 or response.url == "/labelling/", url
    assert ana.client.get(f"{ana.url}history/").context["rows"] == []
    assert list(ana.client.get("/labelling/").context["page"]) == [project]
    assert ana.client.get(f"{ana.url}documents/{ana.hand[0]}/").status_code == 200


def test_viewing_the_corpus_is_no_right_to_label(sign_in, corpus, project, me):
    viewer = sign_in("viewer")
    invitations.grant(viewer.user, corpus.pk, Right.VIEW)
    assert viewer.get(me.url).url == f"{me.url}progress/"
    assert viewer.post(f"{me.url}sync/", {}, "application/json").status_code == 403


def test_the_share_page_admits_who_comes_in_through_the_corpus(owner, corpus, project):
    said = strip_tags(owner.get(f"/share/{project.pk}/").text)
    assert f"Anyone who may view or edit the corpus {corpus} may do the same" in said
    assert "not shared with anyone" not in said


def test_queries_do_not_grow_with_the_answers(owner, project):
    def queries():
        with CaptureQueriesContext(connection) as made:
            me.send()
            for page in ("history", "progress", "documents"):
                owner.get(f"{me.url}{page}/")
        return len(made)

    me = Labeller(owner, project)
    me.label(2)
    few = queries()
    me.label(30)
    assert queries() == few

import pytest
from django.urls import reverse

from compressweb.accounts.models import Right
from compressweb.explore.models import Sample


@pytest.fixture
def share(owner, corpus, sign_in):
    def with_right(right):
        friend = sign_in("friend")
        owner.post(f"/share/{corpus.pk}/", {"person": friend.user.pk, "right": right})
        return friend

    return with_right


def test_a_viewer_sees_the_corpus_its_results_and_their_jobs_but_changes_nothing(share, corpus):
    viewer, sample = share(Right.VIEW), Sample.objects.get()
    assert corpus.name in viewer.get("/").text
    assert "shared with you to view" in viewer.get(sample.get_absolute_url()).text
    assert viewer.get(f"/jobs/{sample.job_id}/status/").status_code == 200
    for url in (f"/samples/{sample.pk}/more/", f"/jobs/{sample.job_id}/cancel/"):
        assert viewer.post(url, {"count": 1}).status_code == 403


def test_an_editor_changes_it_but_cannot_share_it_on(share, corpus, work):
    editor, sample = share(Right.EDIT), Sample.objects.get()
    editor.post(f"/samples/{sample.pk}/more/", {"count": 1})
    work()
    assert sample.picks.count() == 26
    assert editor.get(f"/share/{corpus.pk}/").status_code == 404


def test_a_share_can_be_taken_back(share, owner, corpus):
    viewer = share(Right.VIEW)
    owner.post(f"/share/{corpus.pk}/", {"remove": "friend"})
    assert viewer.get(Sample.objects.get().get_absolute_url()).status_code == 404


def test_ownership_cannot_be_given_away(share, corpus):
    assert share(Right.OWN).get(corpus.get_absolute_url()).status_code == 404


@pytest.mark.parametrize("view", ["explore:new", "categories:new", "labelling:corpus"])
def test_a_viewer_is_told_why_there_is_nothing_to_start(share, owner, corpus, view):
    url = reverse(view, args=[corpus.pk])
    assert "Only those who may edit" in share(Right.VIEW).get(url).text
    assert "Only those who may edit" not in owner.get(url).text

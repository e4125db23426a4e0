import json

import pytest
from playwright.sync_api import expect

from compressweb import TextClassifier
from compressweb.accounts.models import Right
from tests.categories.examples import apply, train
from tests.support.server import import_in_browser
from tests.support.site import as_shown
from tests.support.texts import articles


@pytest.fixture
def one_wrong_label(make_corpus):
    """Documents 40 to 59 are for testing, and 42, about space, is labelled banking."""
    rows = [row | {"split": "test" if n >= 40 else "train"} for n, row in enumerate(articles())]
    rows[42]["label"] = "banking"
    return make_corpus(rows)


def test_a_cell_of_the_matrix_opens_its_documents(owner, work, one_wrong_label):
    stored = train(owner, work, one_wrong_label, since="2020-01-05")  # positions are not numbers
    assert stored.accuracy == 19 / 20
    headings, rows = owner.get(stored.get_absolute_url()).context["confusion"]
    cell = dict(rows)["banking"][headings.index("space")]
    assert cell.text == "1"
    listed = owner.get(f"/categorisers/{stored.pk}/tested/?{cell.query}").context["rows"]
    assert [entry.id for entry, _ in listed] == ["a42"]


@pytest.mark.parametrize("preset", ["default", "published"])
def test_a_mistake_is_explained_for_any_category(owner, work, one_wrong_label, preset):
    stored = train(owner, work, one_wrong_label, preset=preset)
    url = f"/categorisers/{stored.pk}/on/{one_wrong_label.pk}/42/"
    page = owner.get(url, {"tested": "", "category": "banking"})
    assert page.context["given"] == ["space"]
    assert page.context["why"].shown.category == "banking"
    assert page.context["heatmap"].total == pytest.approx(page.context["why"].shown.score, rel=1e-4)


def test_predictions_for_another_corpus_keep_its_ids(owner, work, corpus, make_corpus):
    rows = articles(8, seed=5)
    new = make_corpus([{"id": f"00{n}", "text": row["text"]} for n, row in enumerate(rows)], "new")
    url = apply(owner, work, train(owner, work, corpus), new).get_absolute_url()
    lines = map(json.loads, owner.get(url, {"format": "jsonl"}).getvalue().splitlines())
    assert [(line["id"], line["labels"]) for line in lines] == [
        (f"00{n}", [row["label"]]) for n, row in enumerate(rows)
    ]
    assert [e.number for e, _ in owner.get(url, {"category": "space"}).context["rows"]] == [2, 6]


def test_the_downloaded_model_works_in_python(owner, work, corpus, tmp_path):
    stored = train(owner, work, corpus)
    (path := tmp_path / "a.cwm").write_bytes(
        owner.get(f"/categorisers/{stored.pk}/model/").getvalue()
    )
    assert list(TextClassifier.load(path).predict(["rocket orbit comet"])) == ["space"]


def test_a_model_shared_alone_does_not_open_its_corpus(owner, work, one_wrong_label, sign_in):
    stored, friend = train(owner, work, one_wrong_label), sign_in("friend")
    owner.post(f"/share/{stored.pk}/", {"person": friend.user.pk, "right": Right.VIEW})
    pasted = friend.post(f"/categorisers/{stored.pk}/try/", {"text": "rocket orbit comet"})
    assert pasted.context["given"] == ["space"]
    for path in ("tested/", f"on/{one_wrong_label.pk}/42/"):
        assert friend.get(f"/categorisers/{stored.pk}/{path}").status_code == 404


def test_a_setting_of_the_other_preset_is_refused(owner, corpus):
    url = f"/corpora/{corpus.pk}/categorisers/"
    page = owner.post(url, as_shown(owner.get(url).context["form"], order=2))
    assert "only with the published preset" in page.text


def test_a_corpus_with_one_label_fails_with_the_cause(owner, work, make_corpus):
    stored = train(owner, work, make_corpus([row | {"label": "same"} for row in articles()]))
    assert "nothing to tell apart" in owner.get(stored.get_absolute_url()).text


def test_from_one_click_to_a_pasted_text(page):
    import_in_browser(page, articles(), "to categorise")
    page.get_by_role("link", name="Categorise", exact=True).click()
    page.get_by_role("button", name="Train and evaluate").click()
    expect(page.locator(".figures")).to_contain_text("100.0%")
    page.get_by_role("link", name="Try a text").click()
    page.get_by_label("Paste or type a text").fill("the rocket and the comet")
    expect(page.locator("#explanation h2")).to_have_text("space")
    for name in ("banking", "farming"):
        page.get_by_role("button", name=name).click()
        expect(page.locator(".legend")).to_contain_text(f"for {name}")


def test_a_model_shared_alone_neither_names_nor_links_to_its_corpus(
    owner, work, make_corpus, sign_in
):
    corpus, friend = make_corpus(name="Merger plans"), sign_in("friend")
    stored = train(owner, work, corpus, name="Topics")
    owner.post(f"/share/{stored.pk}/", {"person": friend.user.pk, "right": Right.VIEW})
    for path in ("", "categories/0/", "try/", "use/"):
        mine, theirs = (who.get(stored.get_absolute_url() + path).text for who in (owner, friend))
        for private in ("Merger plans", str(corpus.pk), "/tested/"):
            assert private in mine
            assert private not in theirs


def test_a_blank_document_is_downloaded_without_a_guess(owner, work, corpus, make_corpus):
    new = make_corpus([{"id": "a", "text": "comet"}, {"id": "b", "text": " "}], "new")
    url = apply(owner, work, train(owner, work, corpus), new).get_absolute_url()
    lines = map(json.loads, owner.get(url, {"format": "jsonl"}).getvalue().splitlines())
    assert [line["likeliest"] for line in lines] == ["space", None]


def test_a_documents_labels_lead_to_their_categories_however_spelled(owner, work, make_corpus):
    rows = articles()
    rows[2]["label"], rows[3]["label"] = "SPACE", "rare"
    corpus = make_corpus(rows)
    url = f"{train(owner, work, corpus, largest=4).get_absolute_url()}on/{corpus.pk}"
    assert owner.get(f"{url}/2/").context["labels"] == [("SPACE", "space")]
    assert "(not learned)" in owner.get(f"{url}/3/").text


def test_of_many_categories_the_largest_and_no_label_come_first(owner, work, make_corpus):
    rows = [row | {"split": "test" if n >= 40 else "train"} for n, row in enumerate(articles())]
    for n, row in enumerate(rows[:25]):
        row["label"] += f"|a{n}"
    rows.append({**rows[-1], "id": "bare", "text": "nothing of note", "label": ""})
    page = owner.get(train(owner, work, make_corpus(rows)).get_absolute_url())
    assert [each.test for _, each in page.context["in_view"][:5]] == [5, 5, 5, 5, 0]
    assert page.context["confusion"][0][0] == "(none)"
    assert "5 smaller categories" in page.text
    column, first = page.context["in_view"][0]
    assert owner.get(f"{page.wsgi_request.path}categories/{column}/").context["category"] == first


def test_a_missed_second_label_is_not_said_to_be_given_nothing(owner, work, make_corpus):
    rows = [row | {"split": "test" if n >= 40 else "train"} for n, row in enumerate(articles())]
    rows[42]["label"] += "|banking"
    url = f"{train(owner, work, make_corpus(rows)).get_absolute_url()}tested/?true=banking&given="
    page = owner.get(url)
    [(entry, [(given, _)])] = page.context["rows"]
    assert (entry.id, given) == ("a42", "space")
    assert "Labelled banking, and given nothing in its place" in page.text


def test_a_corpus_without_labels_leads_to_labelling(owner, make_corpus):
    corpus = make_corpus([{"text": row["text"]} for row in articles(4)])
    page = owner.get(f"/corpora/{corpus.pk}/categorisers/")
    assert f'href="/corpora/{corpus.pk}/labelling/">Label some' in page.text

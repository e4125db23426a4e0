"""Two people label a corpus, settle what they disagree on, and use the classifier from Python."""

from playwright.sync_api import expect

from compressweb import Categoriser, TextClassifier
from tests.labelling.keyboard import KEYS, TRUTH, answer, shown, start_labelling, stored
from tests.support.accessibility import assert_accessible
from tests.support.texts import articles


def invite(page, open_page):
    page.get_by_role("link", name="Invite colleagues").click()
    page.get_by_role("button", name="Share").click()
    assert_accessible(page)
    colleague = open_page(page.get_by_text("/join").inner_text())
    colleague.locator("[name=username]").fill("labeller")
    for field in colleague.locator("[type=password]").all():
        field.fill("seven quiet harbours")
    assert_accessible(colleague)
    colleague.get_by_role("button", name="Join").click()
    expect(colleague.locator(".tabs a")).to_have_text(["Label", "Your answers"])
    return colleague


def test_label_from_two_accounts_settle_and_use_the_classifier(page, open_page, tmp_path):
    url = start_labelling(page, "together", overlap=100)
    colleague = invite(page, open_page)
    page.goto(url)
    seen = [answer(page) for _ in range(24)]
    expect(page.locator(".controls")).to_contain_text("labelled 24. All saved.")
    page.keyboard.press("g")
    expect(page.locator("#guess")).to_contain_text("guess")
    assert_accessible(page)

    colleague.reload()
    disputed = []
    while len(disputed) < 2:
        if (current := shown(colleague)) in seen:
            disputed.append(current)
            colleague.keyboard.press(KEYS["space" if TRUTH[current] != "space" else "banking"])
        else:
            answer(colleague)
    expect(colleague.locator("#saving")).to_have_text("All saved.")
    assert_accessible(colleague)

    page.get_by_role("link", name="Progress").click()
    assert_accessible(page)
    page.get_by_role("link", name="Settle 2 disagreements").click()
    assert_accessible(page)
    for left, each in zip((1, 0), sorted(disputed, key=seen.index), strict=True):
        page.get_by_role("button", name=TRUTH[each]).first.click()
        expect(page.locator(".entries > li")).to_have_count(left)
    labels = stored(page, url, "labels")
    assert all(row["label"] == TRUTH[row["id"]] for row in labels)
    assert {row["id"] for row in labels if row["status"] == "settled"} == set(disputed)

    page.locator(".empty").get_by_role("link", name="Results").click()
    assert_accessible(page)
    page.get_by_role("button", name="Make a categoriser").click()
    page.get_by_role("link", name="Apply or download").click()
    assert_accessible(page)
    with page.expect_download() as saved:
        page.get_by_role("link", name="Download the model").click()
    saved.value.save_as(model := tmp_path / "together.cwm")
    texts, truth = zip(*((row["text"], row["label"]) for row in articles(20, seed=1)), strict=True)
    assert tuple(TextClassifier.load(model).predict(texts)) == truth
    assert Categoriser.load(model).explain("orbit comet").shown.category == "space"

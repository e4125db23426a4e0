import signal

from playwright.sync_api import expect

from tests.labelling.keyboard import TRUTH, answer, shown, start_labelling, stored
from tests.support.server import query


def test_fast_keys_survive_a_stalled_connection_a_retry_a_reload_and_a_second_tab(page):
    url, stalled = start_labelling(page, "fast keys"), []
    page.route("**/sync/", lambda route: stalled.append(route))
    seen = [answer(page) for _ in range(10)]
    expect(page.locator("#saving")).to_have_text("10 not saved yet…")
    assert stored(page, url, "labels") == []

    stalled[0].fetch()  # the server stores the first request, but its reply is lost
    stalled[0].abort()
    expect(page.locator("#trouble")).to_contain_text("not answering")
    page.keyboard.press("u")
    assert shown(page) == seen[-1]
    answer(page)
    expect(page.locator("#saving")).to_have_text("12 not saved yet…")

    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(page.locator("#saving")).to_be_attached()
    page.unroute_all(behavior="ignoreErrors")
    page.reload()
    second = page.context.new_page()
    second.goto(url)
    for tab in (second, page, second):
        expect(tab.locator("#saving")).to_have_text("All saved.")
        seen.append(answer(tab))
        expect(tab.locator("#saving")).to_have_text("All saved.")
    labels = {row["id"]: row["label"] for row in stored(page, url, "labels")}
    assert labels == {each: TRUTH[each] for each in seen}
    assert len(set(seen[:10])) == 10
    assert len(stored(page, url, "votes")) == 15


def test_a_double_click_and_the_space_bar_answer_nothing_unread(page):
    url = start_labelling(page, "by mouse")
    seen = shown(page)
    page.locator("#labels button").first.dblclick()
    page.keyboard.press("Space")
    expect(page.locator("#saving")).to_have_text("All saved.")
    assert [row["id"] for row in stored(page, url, "votes")] == [seen]


def test_a_saved_answer_survives_a_kill(start_server, open_page):
    server = start_server()
    page = open_page(server.link)
    start_labelling(page, "killed")
    for _ in range(3):
        answer(page)
    expect(page.locator(".controls")).to_contain_text("labelled 3. All saved.")
    server.stop(signal.SIGKILL)
    sql = "SELECT count(*) FROM labelling_question WHERE label_id IS NOT NULL"
    assert query(server.environment, sql) == [(3,)]

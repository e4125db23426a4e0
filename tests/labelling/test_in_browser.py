import json
import signal

from playwright.sync_api import expect

from tests.support.server import import_in_browser, query
from tests.support.texts import TOPICS, articles

KEYS = dict(zip(TOPICS, "1234", strict=True))
TRUTH = {row["id"]: row["label"] for row in articles()}


def start_labelling(page, name):
    import_in_browser(page, articles(), name)
    page.goto(f"{page.url.partition('/samples')[0]}/labelling/")
    page.get_by_label("Corpus", exact=True).select_option(label=name)
    page.get_by_label("Labels, one to a line").fill("\n".join(TOPICS))
    page.get_by_text("Advanced").click()
    page.get_by_label("Overlap").fill("0")
    page.get_by_role("button", name="Start labelling").click()
    expect(page.locator("#question")).to_be_visible()
    return page.url


def shown(page):
    return page.locator("#question:visible").get_attribute("data-id")


def answer(page):
    """Presses the right key for the document on the screen, and gives its id."""
    page.keyboard.press(KEYS[TRUTH[seen := shown(page)]])
    return seen


def stored(page, url, table):
    text = page.request.get(f"{url}results/{table}/?format=jsonl").text()
    return [json.loads(line) for line in text.splitlines()]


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


def test_two_people_label_at_once(page, open_page):
    url = start_labelling(page, "two people")
    page.get_by_role("link", name="Invite colleagues").click()
    page.get_by_role("button", name="Share").click()
    colleague = open_page(page.get_by_text("/join").inner_text())
    colleague.locator("[name=username]").fill("labeller")
    for field in colleague.locator("[type=password]").all():
        field.fill("seven quiet harbours")
    colleague.get_by_role("button", name="Join").click()
    expect(colleague.locator(".tabs a")).to_have_text(["Label", "Your answers"])

    page.goto(url)
    people, expected = {"owner": page, "labeller": colleague}, {}
    for name, person in [*people.items()] * 14:
        seen = answer(person)
        expected[seen] = (TRUTH[seen], [name])
    for person in people.values():
        expect(person.locator(".controls")).to_contain_text("labelled 14. All saved.")
    assert {r["id"]: (r["label"], r["who"]) for r in stored(page, url, "labels")} == expected
    expect(page.locator("#guess")).to_be_empty()
    page.keyboard.press("g")
    expect(page.locator("#guess")).to_contain_text("guess")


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

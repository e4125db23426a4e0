"""What was typed or chosen is never lost, or left unanswered, without a word."""

from playwright.sync_api import expect

from compressweb.spam.forms import LONGEST_PASTE

END_A_JOB = """async () => {
  window.stayed = true;
  await htmx.ajax("GET", "/ended/", { swap: "none" });
  return new Promise((done) => setTimeout(() => done(window.stayed), 200));
}"""


def test_a_refused_request_says_so_until_one_is_answered(page, server):
    page.goto(f"{server.address}/stress/")
    page.route("**/stress/", lambda route: route.fulfill(status=400), times=1)
    page.fill("#text", "miza")
    expect(page.locator("#refused")).to_be_visible()
    page.fill("#text", "hiša")
    expect(page.locator("#stressed")).to_have_text("híša")
    expect(page.locator("#refused")).to_be_hidden()


def test_a_long_paste_is_refused_and_not_cut(page, server):
    page.goto(f"{server.address}/spam/starter/")
    page.focus("#paste textarea")
    page.keyboard.insert_text("pill " * (LONGEST_PASTE // 5 + 1))
    expect(page.locator("#verdict")).to_contain_text("Drop a larger message as a file")


def test_a_refused_file_leaves_the_typed_text(page, server):
    page.goto(f"{server.address}/spam/starter/")
    page.fill("#paste textarea", "Cheap pills")
    expect(page.locator(".coloured")).to_be_visible()
    file = {"name": "a.msg", "mimeType": "text/plain", "buffer": b"\xd0\xcf\0"}
    page.set_input_files("input[type=file]", file)
    expect(page.get_by_text("is not text")).to_be_visible()
    expect(page.locator("#paste textarea")).to_have_value("Cheap pills")


def test_a_job_that_ends_does_not_cut_a_long_upload_short(page, server):
    page.goto(f"{server.address}/spam/evaluations/")
    page.route("**/ended/", lambda route: route.fulfill(headers={"HX-Refresh": "true"}))
    page.set_input_files("[name=spam]", {"name": "a", "mimeType": "text/plain", "buffer": b"a"})
    page.evaluate("dispatchEvent(new Event('beforeunload'))")
    page.clock.fast_forward("01:00")
    assert page.evaluate(END_A_JOB)

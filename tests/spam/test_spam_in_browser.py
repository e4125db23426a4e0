from playwright.sync_api import expect

from tests.support.mail import mail, mbox

ENCODED = b"Subject: Hi\nContent-Type: text/plain\nContent-Transfer-Encoding: base64\n\nbHVuY2g/"


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def test_typing_dropping_and_teaching(page, server):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(f"{server.address}/spam/starter/")
    box, coloured = page.get_by_label("Paste an email"), page.locator(".coloured")
    page.set_input_files("input[type=file]", file("a.eml", ENCODED))
    expect(coloured).to_contain_text("lunch?")
    box.press("Control+End")
    box.press_sequentially(" Noon.")
    expect(coloured).to_contain_text("lunch? Noon.")
    box.fill(ENCODED.decode())
    expect(coloured).not_to_contain_text("Noon")
    expect(coloured).to_contain_text("lunch?")

    box.fill(text := 'Click here for FREE hunter2 money! <img src="/fetched.png">')
    expect(coloured).to_have_text(text)
    page.get_by_label("Compare static").check()
    expect(coloured).to_have_count(2)
    page.get_by_role("button", name="This is not spam").click()
    expect(page.locator("#verdict .notice")).to_contain_text("Learned as ham. The score went from")
    expect(box).to_have_value(text)
    page.wait_for_url("**/spam/filters/*/")
    assert "hunter2" not in str(page.evaluate("[{...localStorage}, {...sessionStorage}]"))
    page.get_by_role("link", name="Taught messages").click()
    expect(page.locator(".log summary")).to_have_text(text)
    assert not [url for url in requested if "hunter2" in url or "fetched" in url]


def test_dragging_the_threshold_and_opening_a_mistake(page, server):
    page.goto(f"{server.address}/spam/evaluations/")
    for label in "spam", "ham":
        content = mbox(mail(label, number) for number in range(20))
        page.set_input_files(f"input[name={label}]", file(f"{label}.mbox", content))
    page.get_by_label("Protocol").select_option("folds")
    page.get_by_label("Methods").select_option("default")
    page.get_by_role("button", name="Evaluate").click()
    expect(page.locator("#cut")).to_contain_text("0 of 20 spam missed")
    mark = page.locator("#roc .point")
    place = mark.get_attribute("transform")
    page.locator("#threshold").press("End")
    expect(page.locator("#cut")).not_to_contain_text(" 0 of 20 spam missed")
    expect(mark).not_to_have_attribute("transform", place)
    assert "threshold=" in page.url
    page.locator("#worst td a").first.click()
    expect(page.locator(".coloured")).to_contain_text("@example.org")

"""Stress a page of Slovenian, and correct a word."""

from playwright.sync_api import expect

from tests.support.accessibility import assert_accessible

PAGE = """😀 Miza je v hiši, ki jo je kupil stric iz ZDA.

Moja babica živi ob jezeru. Vsako jutro zakuri v peči, skuha kavo in odpre okno, da sliši zvonove.
Pravi, da je megla nad vodo najlepša tik pred sončnim vzhodom. Potem gre v gozd po gobe, jagode itd.
"""


def test_stressing_a_page_and_correcting_a_word(page):
    page.get_by_role("navigation").get_by_role("link", name="Word stress").click()
    text, result = page.get_by_label("Type or paste"), page.locator("#stressed")
    text.wait_for()
    assert_accessible(page)

    page.set_viewport_size({"width": 390, "height": 700})
    text.fill(PAGE)
    expect(result).to_contain_text("😀 Míza je v híši")
    expect(result).to_contain_text("iz ZDA.")
    result.get_by_text("Míza").click()
    expect(page.locator("#word .coloured")).to_have_text("Miza")
    expect(page.locator("#word dl")).to_contain_text("a long stressed i")
    other = page.locator(".alternatives button").nth(1)
    for each in (other, result.get_by_text("Míza")):
        expect(each).to_be_in_viewport()
    assert_accessible(page)

    fixed = other.get_attribute("value")
    other.click()
    expect(result).to_contain_text(f"😀 {fixed} je v híši")
    page.get_by_role("button", name=f"Always write {fixed}").click()
    expect(page.locator("#word")).to_contain_text("Remembered")
    page.get_by_role("button", name="Next doubtful").click()
    expect(page.locator("#word h2")).to_have_text(result.locator(".doubtful").first.inner_text())
    assert_accessible(page)

    text.fill("miza!")
    expect(result).to_have_text(f"{fixed.lower()}!")
    page.get_by_role("button", name="Forget").click()
    expect(result).to_have_text("míza!")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert download.value.path().read_text("utf-8") == "míza!"

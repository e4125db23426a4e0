from playwright.sync_api import expect

from tests.support.lexicons import lexicon_table


def test_typing_fixing_remembering_and_downloading(page, server):
    page.goto(f"{server.address}/stress/")
    result = page.locator("#stressed")
    page.get_by_label("Type or paste").press_sequentially("😀 Miza je v hiši")
    expect(result).to_have_text("😀 Míza je v híši")

    result.get_by_text("Míza").click()
    expect(page.locator("#word .coloured")).to_have_text("Miza")
    expect(page.locator("#word dl")).to_contain_text("a long stressed i")
    other = page.locator(".alternatives button").nth(1)
    fixed = other.get_attribute("value")
    other.click()
    expect(result).to_have_text(f"😀 {fixed} je v híši")

    page.get_by_role("button", name=f"Always write {fixed}").click()
    expect(page.locator(".fixes")).to_contain_text(fixed.lower())
    page.get_by_label("Type or paste").fill("miza!")
    expect(result).to_have_text(f"{fixed.lower()}!")
    page.get_by_role("button", name="Forget").click()
    expect(result).to_have_text("míza!")

    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert download.value.path().read_text("utf-8") == "míza!"


def test_training_on_a_lexicon_and_typing_with_it(page, server):
    page.goto(f"{server.address}/stress/models/")
    table = (lexicon_table() + "bapida\tbápida\tbapid\n").encode()
    page.set_input_files(
        "[type=file]", {"name": "a.tsv", "mimeType": "text/plain", "buffer": table}
    )
    page.get_by_role("button", name="Train a model").click()
    expect(page.get_by_text("How well it guesses unseen words")).to_be_visible()
    page.get_by_role("link", name="Type with this model").click()
    page.get_by_label("Type or paste").fill("bapida dupidati")
    expect(page.locator("#stressed")).to_have_text("bápida dupidáti")
    expect(page.locator("#stressed .known")).to_have_text("bápida")

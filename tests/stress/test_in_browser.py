from playwright.sync_api import expect

from tests.support.lexicons import lexicon_table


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

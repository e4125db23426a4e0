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


def test_a_stressing_is_never_written_over_another_word(page, server):
    page.goto(f"{server.address}/stress/?text=miza+v+hiši")
    expect(page.locator("#word h2")).to_have_text("míza")
    page.route("**/stress/word/*", lambda route: None)  # the panel stays on the first word
    page.locator("#stressed").get_by_text("híši").click()
    page.locator(".alternatives button").first.click()
    assert page.get_by_label("Type or paste").input_value() == "miza v hiši"


def test_a_double_click_writes_an_accent_once(page, server):
    page.goto(f"{server.address}/stress/models/")
    lexicon = {"name": "ru.txt", "mimeType": "text/plain", "buffer": "вода́\nрука́\n".encode()}
    page.set_input_files("[type=file]", lexicon)
    page.get_by_role("button", name="Train a model").click()
    page.get_by_role("link", name="Type with this model").click()
    text = page.get_by_label("Type or paste")
    text.fill("вода")
    expect(page.locator("#word h2")).to_have_text("вода́")
    page.route("**/stress/?model=*", lambda route: None)  # both clicks come before the reply
    page.locator(".alternatives button").first.dblclick()
    assert text.input_value() == "вода́"

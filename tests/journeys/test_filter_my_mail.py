"""Train on an mbox, see why a message was flagged, correct it, choose a threshold, and filter."""

import re
import subprocess
import sys

from playwright.sync_api import expect

from compressweb import SpamFilter
from tests.support.accessibility import assert_accessible
from tests.support.mail import mail, mbox

RAFFLE = b"Subject: Office raffle\n\n" + mail("spam", 70).split(b"\n\n")[1]
SPAMMY = re.compile("pills|winner|guaranteed|cash|offer")


def upload(page, field, messages):
    file = {"name": f"{field}.mbox", "mimeType": "application/mbox", "buffer": mbox(messages)}
    page.set_input_files(f"input[name={field}]", file)


def upload_both(page):
    for label in "spam", "ham":
        upload(page, label, [mail(label, number) for number in range(30)])


def follow(page, link):
    page.get_by_role("link", name=link, exact=True).click()


def downloaded(page, path):
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the filter").click()
    download.value.save_as(path)
    return path


def piped(model, message):
    words = [sys.executable, "-m", "compressweb", "spam", "filter", "--model", model]
    output = subprocess.run(words, input=message, capture_output=True, check=True).stdout
    field = re.match(rb"X-Compressweb: (\w+); score=(.+)\n", output)
    assert output[field.end() :] == message
    return field[1].decode(), float(field[2])


def test_from_an_mbox_to_a_pipe(page, server, tmp_path):
    page.goto(f"{server.address}/spam/filters/")
    upload_both(page)
    page.get_by_label("Name", exact=True).fill("Office")
    assert_accessible(page)
    page.get_by_role("button", name="Train").click()
    expect(page.locator(".trainings")).to_contain_text("Learned 60 messages")
    assert_accessible(page)

    follow(page, "Score a mailbox")
    upload(page, "mail", [mail("ham", 99), RAFFLE])
    expect(page.get_by_role("row", name="Office raffle")).to_contain_text("Spam")
    assert_accessible(page)
    follow(page, "Office raffle")
    expect(page.locator(".heatmap button", has_text=SPAMMY).first).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="This is not spam").click()
    expect(page.locator("#verdict .notice")).to_contain_text(re.compile(r"\(spam\) to .*\(ham\)"))
    expect(page.get_by_role("link", name="Back to mail.mbox")).to_be_visible()
    assert_accessible(page)

    follow(page, "Download and settings")
    usual = downloaded(page, tmp_path / "usual")
    verdict, score = piped(usual, mail("spam", 99))
    assert (verdict, piped(usual, RAFFLE)[0]) == ("spam", "ham")
    page.get_by_label("Threshold").fill(str(score + 0.01))
    page.get_by_role("button", name="Set the threshold").click()
    expect(page.get_by_text("Office now calls mail spam from")).to_be_visible()
    assert piped(downloaded(page, tmp_path / "typed"), mail("spam", 99)) == ("unsure", score)
    assert_accessible(page)

    follow(page, "evaluation")
    upload_both(page)
    page.get_by_label("Methods").select_option("default")
    page.get_by_role("button", name="Evaluate").click()
    page.locator("#threshold").press("Home")
    dragged = float(page.locator("#threshold").input_value())
    assert_accessible(page)
    page.get_by_label("The filter to save it to").select_option(label="Office")
    page.get_by_role("button", name="Save to").click()
    expect(page.get_by_text("Office now calls mail spam from")).to_be_visible()
    follow(page, "Use “Office” on your mail server")
    model = downloaded(page, tmp_path / "dragged")
    assert SpamFilter(model).threshold == dragged
    assert piped(model, mail("spam", 99)) == ("spam", score)

"""A dropzone hides its input, so it must name just the files that the input holds."""

import pytest
from playwright.sync_api import expect

from tests.support.texts import articles, as_csv


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "chosen.csv").write_bytes(as_csv(articles(5)))
    return path


def test_the_same_file_can_be_uploaded_again_after_going_back(page, file):
    discard = page.get_by_role("button", name="Discard")
    page.set_input_files("input[type=file]", file)
    expect(discard).to_be_visible()
    page.go_back()
    expect(page.locator(".dropzone input")).to_have_value("")
    page.set_input_files("input[type=file]", file)
    discard.click()


def test_the_same_file_can_be_chosen_again_after_a_failed_upload(page, server, file):
    page.goto(f"{server.address}/spam/starter/")
    page.route("**/spam/starter/", lambda route: route.abort(), times=1)
    page.set_input_files("input[type=file]", file)
    expect(page.locator("#connection")).to_be_visible()
    expect(page.locator(".dropzone output")).to_be_empty()
    page.set_input_files("input[type=file]", file)
    expect(page.locator(".coloured")).to_be_visible()


def test_a_waiting_file_is_named_for_as_long_as_it_would_be_sent(page, server, file):
    page.goto(f"{server.address}/spam/evaluations/")
    named = page.locator(".dropzone output").first
    page.set_input_files("input[name=spam]", file)
    page.get_by_role("link", name="Jobs").click()
    page.wait_for_url("**/jobs/")
    page.go_back()
    expect(named).to_have_text("chosen.csv")
    page.set_input_files("input[name=spam]", [])
    expect(named).to_be_empty()

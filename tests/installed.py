"""Runs the main job with an installed `compressweb`, given as the argument. CI calls this."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect, sync_playwright
from support.programs import CHROMIUM
from support.texts import articles, as_csv

command = sys.argv[1]
Path("news.csv").write_bytes(as_csv(articles()))

printed = subprocess.check_output([command, "sample", "news.csv", "-n", "3", "--json"], text=True)
assert len({json.loads(line)["id"] for line in printed.splitlines()}) == 3

server = subprocess.Popen(
    [command, "--no-browser", "--port", "0"],
    env=os.environ | {"COMPRESSWEB_HOME": "home"},
    stdout=subprocess.PIPE,
    text=True,
)
try:
    with sync_playwright() as playwright:
        path = next(filter(None, map(shutil.which, CHROMIUM)))
        page = playwright.chromium.launch(executable_path=path).new_page()
        expect.set_options(timeout=60_000)
        page.goto(next(line.strip() for line in server.stdout if "http://" in line))
        page.set_input_files("input[type=file]", "news.csv")
        page.get_by_role("button", name="Import").click()
        expect(page.locator(".chart .point")).to_have_count(25)
        page.locator(".ranked a.opening").first.click()
        page.wait_for_load_state()
        page.locator(".coloured").press("ArrowRight")
        expect(page.locator(".coloured .current")).to_be_visible()
finally:
    server.terminate()
assert server.wait(30) == 0
print("The installed package ran the main job.")

"""Runs the manual's examples as they are printed, and follows its links."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import compressweb

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# .ci/run calls make, and tests/team runs the commands of the compose file.
RUN_ELSEWHERE = re.compile(r"^(make|docker) ", re.MULTILINE)


def blocks(page, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)
    return [block for block in found if not RUN_ELSEWHERE.search(block)]


def pages_with(language):
    return [pytest.param(page, id=page.name) for page in PAGES if blocks(page, language)]


def run(command, folder, environment):
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("page", pages_with("sh"))
def test_shell_examples_run(page, folder, environment, request):
    for block in blocks(page, "sh"):
        variables = request.getfixturevalue("api_variables") if "$URL" in block else {}
        script = 'curl() { command curl --fail-with-body "$@"; }\n' + block
        assert run(["bash", "-euo", "pipefail", "-c", script], folder, environment | variables)


@pytest.mark.parametrize("page", pages_with("python"))
def test_python_examples_run(page, folder, environment):
    """They may use the files that the page's commands write."""
    for block in blocks(page, "sh"):
        for line in re.findall(r"^compressweb \w+ train .*", block, re.M):
            run(["bash", "-c", line], folder, environment)
    shared_names = blocks(ROOT / "docs/python.md", "python")[0]
    program = "\n".join([shared_names, *blocks(page, "python")])
    run([sys.executable, "-c", program], folder, environment)


def test_every_exported_name_is_on_the_python_page():
    page = (ROOT / "docs/python.md").read_text("utf-8")
    assert [name for name in compressweb.__all__ if f"`{name}`" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8").lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]

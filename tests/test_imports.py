"""Imports run one way: worker, then compressweb, then engine."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def imported_by(folder):
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = [node.module] if hasattr(node, "module") else [a.name for a in node.names]
                yield from ((name.partition(".")[0], path.name) for name in names)


@pytest.mark.parametrize(
    ("folder", "forbidden"),
    [
        ("engine", {"celery", "compressweb", "django", "worker"}),
        ("compressweb", {"benchmarks", "tests", "worker"}),
        ("compressweb/readers", {"celery", "django"}),
    ],
)
def test_imports_run_one_way(folder, forbidden):
    found = list(imported_by(folder))
    assert found
    assert [pair for pair in found if pair[0] in forbidden] == []


def test_the_python_api_needs_no_django():
    program = "import sys; from compressweb import *; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@pytest.mark.parametrize(
    ("module", "needless"),
    [
        ("compressweb", "engine"),
        ("compressweb.cli.spam", "compressweb.spam.filter"),
        ("compressweb.cli.spam_learning", "compressweb.readers"),
        ("compressweb.spam.filter", "numpy"),
        ("compressweb.cli.classify", "sklearn"),
        ("compressweb.readers", "pyarrow"),
    ],
)
def test_slow_imports_wait_until_they_are_needed(module, needless):
    program = f"import sys, {module}; print({needless!r} in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program]) == b"False\n"

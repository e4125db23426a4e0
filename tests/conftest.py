import gc
import os
import shutil

import pytest
from hypothesis import settings

from tests.support.programs import SEARCH_PATH

pytest_plugins = [
    "tests.support.services",
    "tests.support.site",
    "tests.support.server",
    "tests.support.commands",
]

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=50)
settings.load_profile("seeded")


def pytest_itemcollected(item):
    if "browser" in item.fixturenames:
        item.add_marker("browser")


def pytest_collection_finish():
    gc.freeze()  # or every full collection would walk all that has been imported


@pytest.fixture(scope="session")
def program():
    """Finds a program that a test needs. Without it the test skips, or in CI fails."""

    def find(*names):
        for name in names:
            if path := shutil.which(name, path=SEARCH_PATH):
                return path
        give_up = pytest.fail if os.environ.get("REQUIRE_ALL_TESTS") else pytest.skip
        return give_up(f"{names[0]} is not installed")

    return find

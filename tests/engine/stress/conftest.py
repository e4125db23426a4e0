import pytest

from engine.stress.method import StressMethod
from engine.stress.model import StressModel
from engine.stress.spelling import entry
from tests.support.lexicons import stressed_words


@pytest.fixture(scope="session")
def entries():
    return [entry(*pair) for pair in stressed_words()]


@pytest.fixture(scope="session", params=["default", "published"])
def model(request, entries):
    return StressModel.train(entries, StressMethod(preset=request.param), keep_words=False)

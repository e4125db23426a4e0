import pytest


@pytest.fixture
def project(owner, corpus):
    from tests.labelling.people import start_project

    return start_project(owner, corpus)


@pytest.fixture
def me(owner, project):
    from tests.labelling.people import Labeller

    return Labeller(owner, project)

import pytest

from tests.support.team import Team


@pytest.fixture(scope="module")
def team(program, tmp_path_factory):
    program("redis-server")
    running = Team(tmp_path_factory.mktemp("team"))
    yield running
    running.stop()


@pytest.fixture(scope="module")
def api(team):
    return team.clients("owner")[0]

import http.client
import subprocess
import sys

import pytest

from tests.support.server import environment_for, run_command
from tests.support.services import free_port

PUBLIC = "https://text.example.org"


def test_one_setting_passes_the_deployment_check(tmp_path):
    command = [sys.executable, "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    environment = environment_for(tmp_path) | {"COMPRESSWEB_URL": PUBLIC}
    assert subprocess.run(command, env=environment).returncode == 0


def test_behind_a_proxy_links_and_cookies_are_https(start_server):
    port = free_port()
    server = start_server("--no-worker", "--port", str(port), COMPRESSWEB_URL=PUBLIC)
    assert server.link.startswith(f"{PUBLIC}/sign-in/")

    def through_proxy(path, host):
        connection = http.client.HTTPConnection("127.0.0.1", port)
        connection.request("GET", path, headers={"Host": host, "X-Forwarded-For": "127.0.0.9"})
        return connection.getresponse()

    response = through_proxy(server.link.removeprefix(PUBLIC), "text.example.org")
    assert (response.status, response.headers["Location"]) == (302, "/")
    assert all("Secure" in cookie for cookie in response.headers.get_all("Set-Cookie"))
    assert "unsafe-inline" not in response.headers["Content-Security-Policy"].split(";")[0]
    assert through_proxy("/sign-in/", "other.example.org").status == 400


@pytest.mark.parametrize("variable", ["DATABASE_URL", "REDIS_URL", "COMPRESSWEB_URL"])
def test_a_bad_setting_stops_start_up_and_names_what_would_do(tmp_path, variable):
    result = run_command(environment_for(tmp_path) | {variable: "mysql://x"}, "link")
    assert result.stderr.startswith(f"compressweb: {variable} must start with")

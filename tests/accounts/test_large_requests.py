"""A large body is refused on its headers, unless its sender is signed in."""

import http.client
import json
import re

import pytest
import requests

from compressweb.webserver import STRANGERS_BYTES
from tests.support.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Not the shared one, whose pages would show what is uploaded here."""
    running = Server(tmp_path_factory.mktemp("home"), "--no-worker")
    yield running
    running.stop()


@pytest.fixture
def browser_session(server):
    session = requests.Session()
    session.get(server.link)
    return session


def answer_before_the_end(server, headers, start=b""):
    connection = http.client.HTTPConnection(server.address.removeprefix("http://"), timeout=30)
    connection.putrequest("POST", "/api/uploads")
    for name, value in headers.items():
        connection.putheader(name, value)
    connection.endheaders(start)
    return connection.getresponse()


@pytest.mark.parametrize("more", [{}, {"Authorization": "Bearer no"}, {"Expect": "100-continue"}])
def test_a_stranger_is_refused_before_sending_the_body(server, more):
    assert answer_before_the_end(server, {"Content-Length": 10**9, **more}).status == 401


def test_the_refusal_reads_as_an_error_of_the_api(server):
    answer = answer_before_the_end(server, {"Content-Length": 10**9})
    assert "valid token" in json.load(answer)["detail"]


def test_a_stranger_who_declares_no_length_is_refused_at_the_limit(server):
    start = b"ffffff\r\n".ljust(STRANGERS_BYTES + 1, b"a")
    assert answer_before_the_end(server, {"Transfer-Encoding": "chunked"}, start).status == 401


def test_curl_is_not_invited_to_send_more_than_the_largest_upload(server):
    headers = {"Content-Length": 10**11, "Expect": "100-continue"}
    assert answer_before_the_end(server, headers).status == 413


def test_a_session_or_a_token_lets_a_large_body_in(server, browser_session):
    url, files = f"{server.address}/account/tokens/", {"files": ("a.txt", "a " * STRANGERS_BYTES)}
    csrf = re.search(r'csrfmiddlewaretoken" value="(\w+)', browser_session.get(url).text)[1]
    page = browser_session.post(url, {"csrfmiddlewaretoken": csrf, "name": "large"}, files=files)
    headers = {"Authorization": "Bearer " + re.search(r'id="secret">([^<]+)', page.text)[1]}
    uploads = f"{server.address}/api/uploads"
    assert requests.post(uploads, headers=headers, files=files).status_code == 200

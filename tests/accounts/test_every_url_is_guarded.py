"""Walks every URL as a stranger and as another user. A route with no example fails the test."""

from uuid import UUID

from django.test import Client
from django.urls import reverse

from compressweb.api.site import api
from tests.support.routes import example_values, routes
from tests.support.texts import SECRET

API_PAGES = {"api:openapi-view"}
PUBLIC = {"accounts:sign_in", "accounts:join", "accounts:health"}


def test_no_route_is_open_to_a_stranger_or_another_user(request, owner, sign_in):
    values, stranger = example_values(request), Client()
    secret_pages = 0
    for name, parameters in routes():
        if name in PUBLIC or (name.startswith("api:") and name not in API_PAGES):
            continue
        arguments = {parameter: values[parameter] for parameter in parameters}
        url = reverse(name, kwargs=arguments)
        own = owner.get(url)
        assert own.status_code in (200, 204, 302, 405), f"{name} does not work for its owner"
        secret_pages += SECRET.encode() in own.getvalue()
        for method in ("get", "post"):
            other = sign_in("other")  # again, as one of the routes signs out
            refused = getattr(stranger, method)(url)
            assert refused.status_code == 302, name
            assert refused.url.startswith(reverse("accounts:sign_in")), name
            response = getattr(other, method)(url)
            assert SECRET.encode() not in response.getvalue(), name
            if any(isinstance(value, UUID) for value in arguments.values()):
                assert response.status_code in (404, 405), name
    assert secret_pages >= 5, "the examples should show the secret to their owner"


def test_no_api_route_is_open_without_a_token_or_with_another_users(request, owner, api_client):
    values, own, other = example_values(request), api_client("owner"), api_client("other")
    secret_answers = 0
    for path, operations in api.get_openapi_schema()["paths"].items():
        url = path.format(**values)
        for method, operation in operations.items():
            name = "api:" + operation["summary"].lower().replace(" ", "_")
            sent = {"content_type": "application/json"} | values.get(name, {})
            for tokenless in (Client(), owner):
                assert getattr(tokenless, method)(url).status_code == 401, name
            response = getattr(other, method)(url, **sent)
            assert SECRET.encode() not in response.getvalue(), name
            if any(isinstance(v, UUID) and str(v) in url for v in values.values()):
                assert response.status_code == 404, name
            if method == "get":
                response = own.get(url)
                assert response.status_code == 200, f"{name} does not work for its owner"
                secret_answers += SECRET.encode() in response.getvalue()
    assert secret_answers >= 2, "the examples should show the secret to their owner"

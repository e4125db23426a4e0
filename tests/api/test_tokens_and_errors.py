import pytest
from django.test import Client

from compressweb.accounts.models import ApiToken
from tests.support.accessibility import assert_accessible


def test_a_token_made_on_the_page_works_until_it_is_revoked(owner):
    token = owner.post("/account/tokens/", {"name": "script"}).context["token"]
    program = Client(headers={"Authorization": f"Bearer {token}"})
    assert program.get("/api/jobs").json() == []
    assert token not in owner.get("/account/tokens/").text
    owner.post(f"/account/tokens/{ApiToken.objects.get().pk}/revoke/")
    assert "Send a valid token" in program.get("/api/jobs").json()["detail"]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ('{"count": 0}', 400, "count: Ensure this value is greater than or equal to 1."),
        ('{"count": "many"}', 422, "count: Input should be a valid integer"),
        ('{"label": "nonesuch"}', 400, "No document passes these filters."),
        ("{", 400, "Cannot parse request body"),
    ],
)
def test_an_error_names_its_cause(api_client, corpus, body, status, cause):
    response = api_client().post(f"/api/corpora/{corpus.pk}/samples", body, "application/json")
    assert response.status_code == status
    assert cause in response.json()["detail"]


def test_a_sample_through_the_api_explains_its_gain(api_client, corpus, work):
    client = api_client()
    job = client.post(f"/api/corpora/{corpus.pk}/samples", {"count": 3}, "application/json").json()
    work()
    assert client.get(f"/api/jobs/{job['id']}").json()["state"] == "done"
    assert len(client.get(f"/api/samples/{job['subject']}").json()["picks"]) == 3
    pick = client.get(f"/api/samples/{job['subject']}/picks/1").json()
    assert len(pick["scores"]) == len(pick["text"])
    assert sum(filter(None, pick["scores"])) == pytest.approx(pick["gain"], rel=1e-4)


def test_the_docs_are_accessible_and_served_from_here(page, server):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(f"{server.address}/api/docs")
    page.get_by_text("List Jobs").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    page.get_by_text("Server response").wait_for()
    assert_accessible(page)
    assert all(url.startswith((server.address, "data:")) for url in requested)

from datetime import timedelta

import pytest
from django.utils import timezone

from compressweb.accounts.models import SignInLink, User

pytestmark = pytest.mark.django_db


def test_a_link_signs_the_owner_in_and_leaves_the_address_bar(client):
    response = client.get(SignInLink.issue(User.installation_owner()))
    assert (response.status_code, response.url) == (302, "/")
    assert client.get("/").status_code == 200


def test_the_token_is_not_stored():
    token = SignInLink.issue(User.installation_owner()).partition("=")[2]
    assert token not in str(list(SignInLink.objects.values()))


def test_an_expired_link_says_how_to_get_another(client):
    link = SignInLink.issue(User.installation_owner())
    SignInLink.objects.update(created=timezone.now() - timedelta(minutes=61))
    response = client.get(link)
    assert response.status_code == 403
    assert "compressweb link" in response.text
    assert client.get("/").status_code == 302


def test_the_link_given_to_a_browser_works_once():
    token = SignInLink.issue(User.installation_owner(), single_use=True).partition("=")[2]
    assert [bool(SignInLink.redeem(token)) for _ in range(2)] == [True, False]


def test_a_fragment_asked_for_after_signing_out_reloads_the_page(client):
    assert client.get("/jobs/", headers={"HX-Request": "true"})["HX-Refresh"] == "true"

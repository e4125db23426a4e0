from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from compressweb.accounts import invitations
from compressweb.accounts.models import ApiToken, Invitation, Right, SignInAttempt, SignInLink, User

PASSWORD = "correct horse battery"


def join(link, name="ana"):
    client = Client()
    page = client.get(link)
    assert page.url == "/join/"
    client.post("/join/", {"username": name, "password1": PASSWORD, "password2": PASSWORD})
    return client


def is_signed_in(client):
    return client.get("/account/").status_code == 200


def try_password(password, address="127.0.0.1"):
    client = Client(REMOTE_ADDR=address)
    return client, client.post("/sign-in/", {"username": "Ana", "password": password})


@pytest.fixture
def link(owner):
    return owner.post("/people/", {"invite": ""}).context["link"]


def test_someone_invited_can_join_sign_out_and_come_back(link):
    ana = join(link)
    assert is_signed_in(ana)
    ana.post("/sign-out/")
    assert not is_signed_in(ana)
    assert is_signed_in(try_password(PASSWORD)[0])


def test_a_name_is_the_same_in_either_case_of_any_letter(owner, link):
    join(link, "Žiga")
    assert not is_signed_in(join(invitations.invite(owner.user), "žiga"))
    client = Client()
    client.post("/sign-in/", {"username": "žiga", "password": PASSWORD})
    assert is_signed_in(client)


def test_sessions_do_not_pile_up(owner, link):
    Session.objects.update(expire_date=timezone.now())
    Client().get("/join/?token=wrong")
    join(link)
    assert Session.objects.count() == 1


def test_an_invitation_works_once(link):
    join(link)
    assert not is_signed_in(join(link, "bor"))


def test_an_invitation_expires(link):
    Invitation.objects.update(created=timezone.now() - timedelta(days=8))
    assert not is_signed_in(join(link))


def test_an_invitation_can_be_revoked(owner, link):
    owner.post(f"/invitations/{Invitation.objects.get().pk}/revoke/")
    assert not is_signed_in(join(link))


def test_guessing_is_throttled_without_locking_the_user_out_elsewhere(link):
    join(link)
    for _ in range(5):
        assert "do not match" in try_password("wrong")[1].text
    assert "Too many attempts" in try_password(PASSWORD)[1].text
    assert is_signed_in(try_password(PASSWORD, "127.0.0.2")[0])
    SignInAttempt.objects.update(created=timezone.now() - timedelta(minutes=11))
    assert is_signed_in(try_password(PASSWORD)[0])


def test_a_link_replaces_a_forgotten_password_but_a_session_alone_cannot(link):
    new = {"new_password1": "another long one", "new_password2": "another long one"}
    assert join(link).post("/account/", new).context["form"].errors
    client = Client()
    client.get(SignInLink.issue(User.objects.get(username="ana")))
    client.post("/account/", new)
    assert is_signed_in(try_password("another long one")[0])


def test_only_the_owner_manages_people_and_barring_ends_a_session(owner, link):
    ana = join(link)
    assert ana.post("/people/", {"bar": "owner"}).status_code == 403
    owner.post("/people/", {"bar": "ana"})
    assert not is_signed_in(ana)


def test_admitting_someone_again_revives_no_session_token_or_link(owner, link):
    ana, user = join(link), User.objects.get(username="ana")
    tokens = {kind: kind.mint(user) for kind in (ApiToken, Invitation, SignInLink)}
    owner.post("/people/", {"bar": "ana"})
    owner.post("/people/", {"admit": "ana"})
    assert not any(kind.find(token) for kind, token in tokens.items())
    assert (is_signed_in(ana), is_signed_in(owner)) == (False, True)
    assert is_signed_in(try_password(PASSWORD)[0])


def test_a_guest_cannot_use_the_rest_of_the_site(owner, corpus):
    guest = join(invitations.invite(owner.user, thing=corpus.pk, right=Right.LABEL))
    assert is_signed_in(guest)
    for url in ("/", "/account/tokens/", f"/corpora/{corpus.pk}/documents/"):
        assert guest.get(url).status_code == 302


def test_signing_in_never_leads_to_another_site(owner):
    assert owner.get("/sign-in/", {"next": "//example.org/"}).url == "/"

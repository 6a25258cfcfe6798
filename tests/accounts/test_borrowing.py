"""Signing in on a friend's phone takes nothing of theirs, and loses nothing."""

import asyncio

import pytest
from asgiref.testing import ApplicationCommunicator

from accounts.models import Player, Token
from config.http.bodies import senders_limit
from games.live.routing import sockets
from tests.accounts.people import PASSWORD, browser_of, program_of, registered, sign_in, sign_up
from tests.games.evenings import played

QUESTION = "Are you the guest <bdi>Nour</bdi>?"
NOTICE = "This phone belongs to the guest <bdi>Nour</bdi>"


@pytest.fixture
def nour():
    guest = Player.new_guest("Nour")
    played([guest, Player.new_guest("Lea")])
    return guest


def whose(phone):
    return phone.get("/api/v1/me/").json()["id"]


@pytest.mark.parametrize("path", ["/accounts/login/", "/accounts/signup/", "/admin/login/"])
def test_every_way_in_asks_a_guest_and_nobody_else(nour, client, path):
    page = browser_of(nour).get(path).text
    assert QUESTION in page and 'id="login-form"' in page
    assert "Are you the guest" not in client.get(path).text


@pytest.mark.parametrize("enter", [sign_in, sign_up])
def test_a_friend_keeps_their_matches_and_has_their_phone_back(nour, enter):
    phone = browser_of(nour)
    if enter is sign_in:
        registered("Rami")
    enter(phone, "rami", guest="another")
    rami = Player.objects.get(username="rami")
    assert (whose(phone), rami.participations.count()) == (rami.pk, 0)
    assert NOTICE in phone.get("/").text
    phone.post("/accounts/logout/")
    assert (whose(phone), nour.participations.count()) == (nour.pk, 1)
    assert NOTICE not in phone.get("/").text


def test_a_guest_who_has_played_against_the_account_is_someone_else_whatever_is_answered(nour):
    played([rami := registered("Rami"), nour])
    sign_in(phone := browser_of(nour), "rami", guest="me")
    assert (rami.participations.count(), nour.participations.count()) == (1, 2)
    assert NOTICE in phone.get("/").text


@pytest.mark.parametrize("ending", ["deleted", "new password", "passed on"])
def test_the_phone_goes_back_however_the_borrower_s_session_ends(nour, ending):
    rami, phone = registered("Rami"), browser_of(nour)
    sign_in(phone, "rami", guest="another")
    if ending == "deleted":
        phone.post("/accounts/delete/", {"password": PASSWORD})
    elif ending == "new password":
        rami.set_password("set on another phone")
        rami.save()
        phone.get("/")
    else:
        sign_in(phone, registered("Sam").username)
        phone.post("/accounts/logout/")
    assert whose(phone) == nour.pk


async def open_a_socket(scope):
    socket = ApplicationCommunicator(sockets, scope | {"type": "websocket"})
    await socket.send_input({"type": "websocket.connect"})
    await socket.receive_output(10)


async def begin_an_upload(scope):
    await senders_limit(scope | {"method": "POST"})


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("look", [open_a_socket, begin_an_upload])
def test_what_cannot_give_the_phone_back_leaves_a_stale_session_alone(nour, look):
    rami, phone = registered("Rami"), browser_of(nour)
    sign_in(phone, "rami", guest="another")
    rami.set_password("set on another phone")
    rami.save()
    cookie = f"sessionid={phone.cookies['sessionid'].value}".encode()
    asyncio.run(look({"path": "/ws/tables/ABCD/", "headers": [(b"cookie", cookie)]}))
    phone.get("/")
    assert phone.get("/api/v1/me/").json().get("id") == nour.pk


def test_a_token_has_no_say_in_whether_the_borrower_s_session_has_ended(nour):
    rami, phone = registered("Rami"), browser_of(nour)
    sign_in(phone, "rami", guest="another")
    assert phone.get("/api/v1/me/", headers={"Authorization": "Bearer bad"}).status_code == 401
    assert whose(phone) == rami.pk
    rami.set_password("set on another phone")
    rami.save()
    phone.get("/api/v1/me/", headers={"Authorization": f"Bearer {Token.issue(registered('Sam'))}"})
    assert whose(phone) == nour.pk


def test_a_program_that_signs_in_leaves_a_guest_who_has_played_against_the_account(nour):
    played([rami := registered("Rami"), nour])
    program = program_of(nour)
    granted = program.post("/api/v1/tokens/", {"username": "rami", "password": PASSWORD})
    assert granted.json()["player"]["id"] == rami.pk
    assert (rami.participations.count(), nour.participations.count()) == (1, 2)
    assert whose(program) == nour.pk

"""Sockets end with whatever opened them, on a real server."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from accounts.models import Player, Token
from games.storage.sql import still_valid
from tests.accounts.people import browser_of, registered
from tests.games.programs import Program, at_a_table
from tests.server import cookie_in


def closing_code(line):
    with pytest.raises(ConnectionClosed) as closed:
        for _message in range(100):
            line.recv(timeout=20)
    return closed.value.rcvd.code


def test_revoking_a_token_ends_its_socket_and_no_other(server):
    rami, _lea = at_a_table(server, "ohshit")
    with rami.socket() as kept:
        spare = rami.post("me/tokens/", name="Spare")
        rami.token = spare["token"]
        with rami.socket() as revoked:
            revoked.receive()
            rami.http.delete(f"me/tokens/{spare['id']}/")
            assert closing_code(revoked.connection) == 4401
        version = rami.move()["version"]
        assert kept.table_when(lambda table: table["version"] >= version)


def test_a_token_revoked_by_another_process_ends_its_socket_too(server):
    rami, _lea = at_a_table(server, "ohshit")
    with rami.socket() as socket:
        socket.receive()
        server.manage("shell", "-c", f"Token.find('{rami.token}').revoke()")
        assert closing_code(socket.connection) == 4401


def test_signing_out_ends_the_pages_socket(server):
    browser = Program(server, "Rami").http
    del browser.headers["Authorization"]

    def submit(path, **fields):
        browser.get(server.url + path)
        fields["csrfmiddlewaretoken"] = cookie_in(browser.cookies, "csrftoken")
        return browser.post(server.url + path, data=fields)

    table = submit("/", name="Rami", game="ohshit").headers["Location"]
    address = f"ws://localhost:{server.port}/ws/tables/{table.removeprefix('/t/')}"
    cookie = {"Cookie": f"sessionid={cookie_in(browser.cookies, 'sessionid')}"}
    with connect(address, origin=server.url, additional_headers=cookie, proxy=None) as line:
        assert 'data-seat="0"' in line.recv(timeout=20)
        submit("/accounts/logout/")
        assert closing_code(line) == 4401


def test_a_read_only_token_watches_on_the_socket_but_cannot_move(server):
    rami, _lea = at_a_table(server, "ohshit")
    rami.token = rami.post("me/tokens/", name="Viewer", read_only=True)["token"]
    with rami.socket() as socket:
        table = socket.receive()["table"]
        socket.send(type="move", prompt=table["prompt"], move=table["moves"][0])
        assert socket.receive()["code"] == "forbidden"
    assert rami.table["prompt"] == table["prompt"]


@pytest.mark.django_db
def test_one_query_finds_what_a_new_password_or_switching_off_has_ended():
    rami, lea = registered("Rami"), registered("Lea")
    tokens = [Token.digest_of(Token.issue(player)) for player in (rami, lea)]
    session = browser_of(rami).session.session_key
    held = {*tokens, session, "an ended session", rami.password, lea.password}
    assert still_valid(held, {rami.pk, lea.pk}) == held - {"an ended session"}
    Player.objects.filter(pk=rami.pk).update(password="another hash")
    Player.objects.filter(pk=lea.pk).update(is_active=False)
    with CaptureQueriesContext(connection) as queries:
        assert held & still_valid(held, {rami.pk, lea.pk}) == {tokens[0], session}
    assert len(queries) == 1

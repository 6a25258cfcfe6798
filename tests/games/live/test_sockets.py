"""Both sockets, on a real server."""

import json
import re

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.games.programs import Program, at_a_table, patched
from tests.server import cookie_in


def test_a_program_gets_the_table_at_once_and_after_every_change(server):
    rami, lea = at_a_table(server, "ohshit")
    with rami.socket() as mine, lea.socket() as theirs:
        table, before = mine.receive()["table"], theirs.receive()["table"]
        assert (table["seat"], before["seat"], before["moves"]) == (0, 1, [])
        mine.send(type="move", prompt=table["prompt"], move=table["moves"][0])
        after = theirs.receive()["table"]
        assert (after["version"], after["view"]["turn"]) == (table["version"] + 1, 1)
        assert mine.receive()["table"]["version"] == after["version"]
        lea.move()
        assert mine.receive()["table"]["view"]["turn"] == 0


def test_a_program_that_asks_for_patches_gets_one_table_and_then_those(server):
    rami, lea = at_a_table(server, "ohshit")
    with lea.socket(authenticate=False) as socket:
        socket.send(type="auth", token=lea.token, patches=True)
        table = socket.receive()["table"]
        rami.move()
        assert (sent := socket.receive())["type"] == "patch"
        assert patched(table, sent["patch"]) | {"now": ""} == lea.table | {"now": ""}


def test_a_bad_message_is_refused_and_disturbs_nobody(server):
    rami, lea = at_a_table(server, "ohshit")
    with rami.socket() as quiet, lea.socket() as noisy:
        table = quiet.receive()["table"]
        noisy.receive()
        move = {"type": "move", "prompt": table["prompt"], "move": table["moves"][0]}
        for message, code in [
            ("not json", "invalid"),
            (b"\xff\x00", "invalid"),
            ("[1]", "invalid"),
            ('{"a":' * 800, "invalid"),
            ('{"type": "tick"}', "invalid"),
            ('{"type": "move"}', "invalid"),
            (json.dumps({**move, "padding": "x" * 50_000}), "too_large"),
            (json.dumps({**move, "prompt": 0}), "stale"),
            (json.dumps(move), "illegal_move"),
            ('{"type": "skip"}', "forbidden"),
        ]:
            noisy.connection.send(message)
            refusal = noisy.receive()
            assert (refusal["type"], refusal["code"], bool(refusal["detail"])) == (
                "error",
                code,
                True,
            )
        quiet.send(**move)
        assert quiet.receive()["table"]["version"] == table["version"] + 1
        assert noisy.receive()["type"] == "table"


def test_nothing_is_sent_before_a_good_token(server):
    rami = Program(server, "Rami").host("ohshit")
    with rami.socket(authenticate=False) as socket:
        for message in ({"type": "add_bot"}, {"type": "auth", "token": "nonsense"}):
            socket.send(**message)
            assert socket.receive()["code"] == "not_authenticated"
        socket.send(type="auth", token=rami.token)
        assert len(socket.receive()["table"]["seats"]) == 1


def test_an_unknown_table_is_named_as_the_cause(server):
    rami = Program(server, "Rami")
    rami.code = "NOSUCH"
    with rami.socket() as socket:
        assert socket.receive()["code"] == "not_found"
        with pytest.raises(ConnectionClosed):
            socket.receive()


def test_a_spectators_reaction_reaches_the_table_and_changes_nothing(server):
    rami, _ = at_a_table(server, "ohshit")
    nour = Program(server, "Nour")
    nour.code = rami.code
    with rami.socket() as socket:
        version = socket.receive()["table"]["version"]
        assert nour.do("reactions", emoji="👏")["version"] == version
        assert socket.receive() == {"type": "reaction", "emoji": "👏", "seat": None}


def test_a_bot_moves_by_itself(server):
    rami = Program(server, "Rami").host("ohshit")
    rami.do("bots")
    with rami.socket() as socket:
        rami.do("start", first=1)
        assert socket.table_when(lambda table: table["moves"])["events"][-1]["seat"] == 1


@pytest.fixture
def page(server):
    """A host's cookie, and the address of their page's socket."""
    browser = httpx.Client(base_url=server.url, trust_env=False)
    token = cookie_in(browser.get("/").cookies, "csrftoken")
    form = {"name": "Rami", "game": "ohshit", "csrfmiddlewaretoken": token}
    code = browser.post("/", data=form).headers["location"].split("/")[2]
    cookie = {"Cookie": f"sessionid={cookie_in(browser.cookies, 'sessionid')}"}
    address = f"ws://localhost:{server.port}/ws/tables/{code}/"
    return lambda origin: connect(address, origin=origin, additional_headers=cookie, proxy=None)


@pytest.mark.parametrize("origin", [None, "null", "http://elsewhere.example", "http://localhost:1"])
def test_a_page_on_another_site_cannot_open_a_players_socket(page, origin):
    with pytest.raises(InvalidStatus, match="403"), page(origin):
        pass


def test_a_page_is_sent_only_the_regions_that_changed(page, server):
    def regions():
        return set(re.findall(r'<div id="([\w-]+)" hx-swap-oob', socket.recv(timeout=20)))

    with page(server.url) as socket:
        everything = regions()
        socket.send('{"type": "add_bot"}')
        assert regions() == {"setup", "dock"}
        socket.send('{"type": "heartbeat", "version": 1}')
        assert regions() == everything


def test_cards_come_in_the_language_that_the_socket_asked_for(server):
    [rami] = at_a_table(server, "blitz", count=1)
    with rami.socket(**{"Accept-Language": "ar-LB, en;q=0.5"}) as socket:
        fact = socket.receive()["table"]["view"]["fact"]
    assert (fact["language"], rami.table["view"]["fact"]["language"]) == ("ar", "en")
    assert fact["text"] != rami.table["view"]["fact"]["text"]


def test_a_locked_table_closes_a_newcomer_s_socket_and_keeps_a_watcher_s(server):
    host, *_ = at_a_table(server, "ohshit")
    watcher, stranger = Program(server, "Nour"), Program(server, "Omar")
    watcher.code = stranger.code = host.code
    with watcher.socket() as socket:
        socket.receive()
        host.do("settings", locked=True)
        socket.table_when(lambda table: table["locked"])
    with watcher.socket() as socket:
        assert socket.receive()["table"]["locked"]
    with stranger.socket() as socket:
        assert socket.receive()["code"] == "forbidden"
        with pytest.raises(ConnectionClosed, match="4403"):
            socket.receive()
    with connect(
        f"ws://localhost:{server.port}/ws/tables/{host.code}/?screen", origin=server.url, proxy=None
    ) as page:
        assert 'data-code="forbidden"' in page.recv(timeout=20)


def test_a_socket_is_closed_unshown_once_a_locked_table_would_refuse_it(server):
    host = Program(server, "Rami").host("ohshit")
    lea, sam = (Program(server, name).join(host.code) for name in ("Lea", "Sam"))
    host.do("settings", locked=True)
    with lea.socket() as removed, sam.socket() as kept:
        removed.receive()
        kept.receive()
        host.do("remove", seat=1)
        assert removed.receive()["code"] == "forbidden"
        with pytest.raises(ConnectionClosed, match="4403"):
            removed.receive()
        assert kept.table_when(lambda table: len(table["seats"]) == 2)

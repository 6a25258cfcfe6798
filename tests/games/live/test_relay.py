"""One table, with its players on different processes."""

from copy import copy

import pytest
from websockets.exceptions import ConnectionClosed

from guards import quotas, rates
from tests.games.programs import Program, at_a_table
from tests.server import Server, eventually


@pytest.fixture
def pair(tmp_path, production):
    with Server(tmp_path, **production) as one, Server(tmp_path, **production) as other:
        yield one, other
    assert "Traceback" not in one.log.read_text()


def through(server, program):
    twin = copy(program)
    twin.server = server
    return twin


def test_moves_and_reactions_cross_between_processes(pair, redis):
    rami, lea = at_a_table(pair[0], "ohshit")
    with rami.socket() as here, through(pair[1], lea).socket() as there:
        version = there.receive()["table"]["version"]
        eventually(lambda: redis.listeners(rami.code) == 2)
        rami.do("reactions", emoji="👏")
        assert there.receive() == {"type": "reaction", "emoji": "👏", "seat": 0}
        rami.move()
        table = there.receive()["table"]
        assert table["version"] == version + 1
        there.send(type="move", prompt=table["prompt"], move=table["moves"][0])
        kinds = [here.receive()["type"] for _ in range(3)]
        assert kinds == ["table", "reaction", "table"]
    eventually(lambda: redis.listeners(rami.code) == 0)


def test_a_process_announces_moves_only_once_another_follows_the_table(pair, redis):
    players = at_a_table(pair[0], "ohshit")

    def messages_for_a_move(*sockets):
        before, version = redis.messages_sent(), players[0].table["version"]
        players[players[0].table["view"]["turn"]].move()
        for socket in sockets:
            socket.table_when(lambda table: table["version"] > version)
        return redis.messages_sent() - before

    with players[0].socket() as here:
        eventually(lambda: messages_for_a_move(here) == 0)
        with through(pair[1], players[1]).socket() as there:
            eventually(lambda: redis.listeners(players[0].code) == 2)
            messages_for_a_move(here, there)
            assert messages_for_a_move(here, there) == 1


def test_limits_hold_across_processes(pair):
    rami = Program(pair[0], "Rami").host("ohshit")
    half = quotas.PLAYER_SOCKETS.limit // 2
    sockets = [through(server, rami).socket() for server in pair for _ in range(half)]
    assert {socket.receive()["type"] for socket in sockets} == {"table"}
    with rami.socket() as extra:
        assert extra.receive()["code"] == "throttled"
        with pytest.raises(ConnectionClosed):
            extra.receive()
    for socket in sockets:
        socket.__exit__(None, None, None)

    guesses = [f"{s.url}/api/v1/tables/NOSUCH/" for s in pair] * rates.WRONG_CODES.item.amount
    statuses = [rami.http.get(guess).status_code for guess in guesses]
    assert statuses.count(404) == statuses.count(429) == rates.WRONG_CODES.item.amount

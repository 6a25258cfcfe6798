"""Clients that race, and clients that never read."""

import contextlib
import json
import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from tests.faults.audit import query
from tests.games.programs import at_a_table
from tests.server import Server, eventually


def test_the_same_move_sent_to_two_workers_at_once_is_made_once(tmp_path, production):
    with (
        Server(tmp_path, **production) as one,
        Server(tmp_path, **production) as other,
        httpx.Client(trust_env=False, timeout=30) as http,
        ThreadPoolExecutor(2) as threads,
    ):
        players, moves = at_a_table(one, "ohshit"), 0

        def post(server):
            move = {"prompt": table["prompt"], "move": table["moves"][0]}
            address = f"{server.url}/api/v1/tables/{table['code']}/moves/"
            return http.post(address, json=move, headers=player.http.headers).status_code

        while (table := players[0].table)["status"] == "playing":
            player = players[table["view"]["turn"]]
            table, moves = player.table, moves + 1
            assert sorted(threads.map(post, [one, other])) == [200, 409]
        assert query(one, "SELECT count(*) FROM games_move WHERE seat >= 0") == [(moves,)]


@pytest.mark.parametrize("name", ["daphne", "uvicorn"])
def test_a_client_that_never_reads_holds_up_nobody_and_is_dropped(new_data, name):
    def deaf_sockets():
        return query(server, "SELECT count(*) FROM live_socket")[0][0]

    def say(message):
        protocol.send_text(json.dumps(message).encode())
        with contextlib.suppress(OSError):
            deaf.sendall(b"".join(protocol.data_to_send()))

    with (
        Server(new_data, "--server", name, SAHRA_THROTTLE="off") as server,
        socket.socket() as deaf,
    ):
        players = at_a_table(server, "ohshit")
        host = f"localhost:{server.port}"
        address = parse_uri(f"ws://{host}/ws/tables/{players[0].code}/")
        protocol = ClientProtocol(address, origin=f"http://{host}")
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        deaf.settimeout(5)
        deaf.connect(("127.0.0.1", server.port))
        protocol.send_request(protocol.connect())
        deaf.sendall(b"".join(protocol.data_to_send()))
        protocol.receive_data(deaf.recv(1024))
        eventually(deaf_sockets)

        while (table := players[0].table)["status"] == "playing":
            for _ in range(50):
                say({"type": "heartbeat", "version": 0})  # Each asks for the whole table.
            players[table["view"]["turn"]].move()
        eventually(lambda: say({"type": "heartbeat", "version": 0}) or not deaf_sockets(), 90)
    assert "Traceback" not in server.log.read_text()

"""What a move costs the database does not depend on how many are watching."""

import asyncio
import json

import pytest
from asgiref.testing import ApplicationCommunicator
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.db import SessionStore
from django.db.backends.utils import CursorWrapper

from games.live.hub import hub
from games.live.page_socket import PageSocket
from tests.games.party import Party


async def open_page(code, user):
    scope = {
        "type": "websocket",
        "client": ["127.0.0.1", 1],
        "headers": [(b"host", b"localhost"), (b"origin", b"http://localhost")],
        "query_string": b"",
        "url_route": {"kwargs": {"code": code}},
        "user": user,
        "session": SessionStore(),
    }
    page = ApplicationCommunicator(PageSocket.as_asgi(), scope)
    await page.send_input({"type": "websocket.connect"})
    assert (await page.receive_output(10))["type"] == "websocket.accept"
    await page.receive_output(10)
    return page


@pytest.mark.django_db(transaction=True)
def test_a_move_takes_the_same_queries_for_3_viewers_as_for_23(monkeypatch):
    queries, run = [], CursorWrapper._execute
    monkeypatch.setattr(
        CursorWrapper,
        "_execute",
        lambda self, sql, *rest: queries.append(sql) or run(self, sql, *rest),
    )

    async def cost(party, move, spectators):
        monkeypatch.setattr(hub, "loop", asyncio.get_running_loop())
        users = [*party.players, *[AnonymousUser()] * spectators]
        pages = [await open_page(party.code, user) for user in users]
        queries.clear()
        await pages[0].send_input({"type": "websocket.receive", "text": json.dumps(move)})
        for page in pages:
            assert 'id="stage"' in (await page.receive_output(10))["text"]
        return len(queries)

    costs = []
    for spectators in (0, 20):
        party = Party("ohshit").start()
        move = {"type": "move", "prompt": party.table.prompt, "move": party.offered()[0][1]}
        costs.append(asyncio.run(cost(party, move, spectators)))
    assert 0 < costs[0] == costs[1] <= 6

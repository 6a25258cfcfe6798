import asyncio
import json

import pytest

from games.live.hub import hub
from tests.games.live.test_queries import open_page
from tests.games.party import Party


@pytest.mark.django_db(transaction=True)
def test_each_command_has_one_answer_even_if_it_changes_nothing(monkeypatch):
    party = Party("ohshit")
    lock = {"type": "settings", "locked": True}

    async def answers(*commands):
        monkeypatch.setattr(hub, "loop", asyncio.get_running_loop())
        page, texts = await open_page(party.code, party.players[0]), []
        for command in commands:
            await page.send_input({"type": "websocket.receive", "text": json.dumps(command)})
            texts.append((await page.receive_output(10))["text"])
        return texts

    locked, again, opened = asyncio.run(answers(lock, lock, lock | {"locked": False}))
    assert 'id="sync"' in locked
    assert again.startswith('<i id="pulse"')
    assert 'id="sync"' in opened

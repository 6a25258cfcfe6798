"""Three hundred guests from one address, with the default limits on, and the server killed."""

import asyncio
import json
from random import Random

from tests.faults.audit import query
from tests.faults.guests import QuizNight
from tests.server import Server

GUESTS = 300
CALLS = "SELECT seat, move FROM games_move WHERE seat IS NOT NULL"


async def killed_in_the_middle_of_a_fact(server):
    chance, acknowledged = Random(1), {}

    async def call(guest, wait=0):
        await asyncio.sleep(wait)
        seat, answer = int(guest.facts["seat"]), chance.choice(["no_bull", "bullshit"])
        await guest.call(answer)
        acknowledged[seat] = answer

    def stored():
        return {seat: json.loads(move)["call"] for seat, move in query(server, CALLS)}

    async with asyncio.timeout(600), QuizNight(f"http://127.0.0.1:{server.port}", 3, 30) as night:
        await night.welcome(GUESTS - 20, seconds=15, polling_every=10)
        await night.go_on("start")
        await night.welcome(20, seconds=1, polling_every=10)
        calls = [asyncio.create_task(call(guest, chance.uniform(0, 2))) for guest in night.guests]
        while len(acknowledged) < GUESTS // 3:
            await asyncio.sleep(0.005)
        server.kill()
        for task in calls:
            task.cancel()
        await asyncio.gather(*calls, return_exceptions=True)
        assert acknowledged.items() <= (kept := stored()).items()
        assert len(kept) < GUESTS, "The kill came too late to prove anything."

        await asyncio.to_thread(server.start)
        for page in (night.host, *night.guests):
            await page.until(lambda: True)
        awaited = [guest for guest in night.guests if guest.facts["awaited"]]
        assert len(awaited) == GUESTS - len(kept)
        await asyncio.gather(*map(call, awaited))
        assert stored() == kept | acknowledged
        assert len(query(server, CALLS)) == len(await night.go_on()) == GUESTS
        assert night.refusals == []


def test_a_kill_loses_no_acknowledged_call_and_all_three_hundred_come_back(new_data):
    with Server(new_data) as server:
        asyncio.run(killed_in_the_middle_of_a_fact(server))
    assert "Traceback" not in server.log.read_text()

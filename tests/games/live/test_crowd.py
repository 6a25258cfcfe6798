"""A crowd on real sockets."""

import asyncio

from tests.faults.guests import QuizNight
from tests.server import Server


async def one_guest_calls(server):
    async with asyncio.timeout(120), QuizNight(f"http://127.0.0.1:{server.port}", 3, 2) as night:
        await night.welcome(14, seconds=0)
        await night.go_on("start")
        caller, *others = night.guests
        version = caller.facts["version"]
        await caller.call("no_bull")
        for page in (night.tv, night.host):
            await page.until(lambda page=page: page.facts["version"] == caller.facts["version"])
        assert {guest.facts["version"] for guest in others} == {version}
        await night.go_on()
        assert {guest.facts["version"] for guest in others} == {night.tv.facts["version"]}


def test_a_call_reaches_its_caller_the_host_and_the_tv_and_a_reveal_everyone(new_data):
    with Server(new_data) as server:
        asyncio.run(one_guest_calls(server))

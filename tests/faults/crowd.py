"""Many games at once through real sockets, with a record of what the server acknowledged."""

import asyncio
import contextlib
import json
from collections import Counter
from random import Random

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.games.programs import Program

GAMES = [
    ("betshil", {"target": 3, "react_seconds": 3, "battle_seconds": 2}),
    ("ohshit", {}),
    ("betshil", {"target": 3, "react_seconds": 3, "battle_seconds": 2}),
    ("bullshit", {"deck_size": 3}),
    ("blitz", {"facts": 4, "call_seconds": 5}),
    ("bluff", {"rounds": 2, "write_seconds": 15, "pick_seconds": 10}),
]
WRITTEN = {"betshil": {"kind": "social"}, "ohshit": None, "bluff": None}
LIES = ["old boots", "a goat", "crème brûlée", "جمل"]
# A socket answers in order, so the refusal of this says that the move before it was dealt with.
RECEIPT = '{"type": "receipt"}'
NOT_A_MOVE = "start, next or write"
BATTLE = {"countdown", "battle", "last_call"}
VOTE = {"vote", "foul_vote"}


def key_of(code, prompt, seat, move):
    return code, prompt, seat, json.dumps(move, sort_keys=True)


class Player:
    def __init__(self, crowd, program):
        self.crowd, self.token, self.code = crowd, program.token, program.code
        self.chance = Random(crowd.chance.random())
        self.table = self.socket = None
        self.unanswered = None
        self.refusal = None

    async def keep_playing(self):
        while True:
            port = self.chance.choice(self.crowd.ports)
            with contextlib.suppress(OSError, WebSocketException):
                address = f"ws://127.0.0.1:{port}/ws/v1/tables/{self.code}/"
                async with connect(address, proxy=None, close_timeout=0) as socket:
                    await socket.send(json.dumps({"type": "auth", "token": self.token}))
                    await self.play(socket)
            if self.unanswered not in (None, NOT_A_MOVE):
                self.crowd.in_doubt[self.unanswered] += 1
            self.socket = self.unanswered = self.refusal = None
            await asyncio.sleep(self.chance.uniform(0.1, 0.4))

    async def play(self, socket):
        act_at, clock = 0, asyncio.get_running_loop().time
        while True:
            with contextlib.suppress(TimeoutError):
                self.hear(socket, json.loads(await asyncio.wait_for(socket.recv(), 0.1)))
            if self.socket and not self.unanswered and clock() > act_at:
                act_at = clock() + await self.act(socket)

    def hear(self, socket, message):
        if message["type"] == "table":
            table = message["table"]
            assert table["version"] >= (self.table or table)["version"], "A table went back."
            self.socket, self.table = socket, table
            self.crowd.written |= {card["text"] for card in table["written"]}
            self.crowd.shown |= {
                (self.code, json.dumps(e, sort_keys=True)) for e in table["events"]
            }
        elif message["code"] != "invalid":
            self.refusal = message["code"]
            self.crowd.refusals[self.refusal] += 1
            if self.socket is None:
                raise ConnectionRefusedError(self.refusal)
        else:
            if self.unanswered == NOT_A_MOVE:
                pass
            elif self.refusal is None:
                self.crowd.acknowledged[self.unanswered] += 1
            elif self.refusal == "unavailable":
                self.crowd.in_doubt[self.unanswered] += 1
            self.unanswered = self.refusal = None

    async def ask(self, socket, key, **message):
        """One thing at a time, so that a refusal is never taken for another's."""
        self.unanswered, self.refusal = key, None
        await socket.send(json.dumps(message))
        await socket.send(RECEIPT)

    async def act(self, socket):
        """Returns how long to think before the next move."""
        table = self.table
        sort = WRITTEN.get(table["game"], {"answer": "bullshit"})
        if table["status"] == "lobby" and sort and not table["written"]:
            text = f"Written by seat {table['seat']} of {self.code} at {table['version']}."
            await self.ask(socket, NOT_A_MOVE, type="write", text=text, **sort)
            return 0
        if table["status"] != "playing":
            if table["seat"] == 0 and (table["status"] == "lobby" or not self.crowd.last_round):
                kind = "start" if table["status"] == "lobby" else "next"
                await self.ask(socket, NOT_A_MOVE, type=kind)
            return 0.5
        willing = [m for m in table["moves"] if m["type"] not in ("refuse", "foul", "ma_bshil")]
        if not willing:
            return 0
        kind = [m for m in willing if m.get("verdict") == "done"]
        lies = [{"type": typed, "text": self.chance.choice(LIES)} for typed in table["typed_moves"]]
        move = self.chance.choice(lies or kind or willing)
        key = key_of(self.code, table["prompt"], table["seat"], move)
        await self.ask(socket, key, type="move", prompt=table["prompt"], move=move)
        return self.chance.uniform(0, 0.02 if self.crowd.last_round else 0.4)


class Crowd:
    def __init__(self, servers, tables, seed):
        self.ports, self.chance = [server.port for server in servers], Random(seed)
        self.acknowledged, self.in_doubt, self.refusals = Counter(), Counter(), Counter()
        self.shown, self.written, self.players, self.last_round = set(), set(), [], False
        for number in range(tables):
            game, options = GAMES[number % len(GAMES)]
            host = Program(servers[0], "Rami").host(game, options=options)
            others = [Program(servers[0], name).join(host.code) for name in ("Lea", "Sam")]
            self.players += [Player(self, program) for program in (host, *others)]

    @contextlib.asynccontextmanager
    async def playing(self):
        """Plays match after match. On leaving, waits for those under way to finish."""
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(player.keep_playing()) for player in self.players]
            await self.makes_progress()
            yield
            self.last_round = True
            await asyncio.sleep(1)  # For a rematch that has just been asked for.
            await self.until(self.has_finished, seconds=300)
            for task in tasks:
                task.cancel()

    def has_finished(self):
        settled = all(player.socket and not player.unanswered for player in self.players)
        return settled and all(player.table["status"] == "finished" for player in self.players)

    async def until(self, is_so, seconds=90):
        async with asyncio.timeout(seconds):
            while not is_so():
                await asyncio.sleep(0.01)

    async def makes_progress(self):
        await self.until(lambda: all(player.socket for player in self.players))
        wanted = self.acknowledged.total() + 10
        await self.until(lambda: self.acknowledged.total() >= wanted)

    def is_in(self, phases):
        views = (player.table["view"] for player in self.players if player.socket)
        return any(view and view.get("phase") in phases for view in views)

    def drop_every_connection(self):
        for player in self.players:
            if player.socket:
                player.socket.transport.abort()

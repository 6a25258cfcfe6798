"""A table of four clients that play at random, speaking either server's protocol."""

import asyncio
import re
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from msgspec import Raw, json
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

from tests.games.programs import patched

SEATS = range(4)
# As in `connection.js`, plus a quarter of a second: a page looks at the time twice a second.
LONGEST_SILENCE = 3.25
LONGEST_BETWEEN_BEATS = 10.25


class Scenario(NamedTuple):
    tables: int
    # Between one table's moves. With none, each is sent as soon as the last has been seen.
    seconds: float = 0
    preset: str = "rulebook"


class MeteredConnection(ClientConnection):
    """Counts what the server writes to TCP: frames with their headers, after any compression."""

    bytes_on_the_wire = 0

    def data_received(self, data: bytes) -> None:
        self.bytes_on_the_wire += len(data)
        super().data_received(data)


class Table(ABC):
    def __init__(
        self, port: int, name: str, keys: list[dict[str, str]], scenario: Scenario
    ) -> None:
        self.port, self.name, self.keys, self.scenario = port, name, keys, scenario
        self.chance = Random(name)
        self.sockets: list[Any] = []
        self.tasks: list[asyncio.Task[None]] = []
        self.versions = [-1 for _ in SEATS]
        self.bytes_received = 0
        self.waiting: tuple[Callable[[], bool], asyncio.Future[None]] | None = None

    async def open(self, path: str, **options: Any) -> None:
        address = f"ws://127.0.0.1:{self.port}{path}"
        # Like a browser, it offers compression to every server.
        options |= {"proxy": None, "ping_interval": None, "create_connection": MeteredConnection}
        self.sockets.append(await connect(address, **options))
        self.tasks.append(asyncio.create_task(self.listen(len(self.sockets) - 1)))

    async def listen(self, seat: int) -> None:
        while True:
            message = await self.sockets[seat].recv(decode=False)
            self.bytes_received += len(message)
            await self.read(seat, message)
            if self.waiting and not self.waiting[1].cancelled() and self.waiting[0]():
                self.waiting[1].set_result(None)
                self.waiting = None

    async def until(self, is_so: Callable[[], bool]) -> None:
        if not is_so():
            self.waiting = (is_so, asyncio.get_running_loop().create_future())
            await self.waiting[1]

    async def send_and_see(self, seat: int, message: bytes) -> None:
        """Returns once all four seats have what it changed."""
        before = max(self.versions)
        await self.sockets[seat].send(message, text=True)
        await self.until(lambda: min(self.versions) > before)

    def close(self) -> None:
        self.waiting = None
        for task in self.tasks:
            if task.done():
                task.result()  # A client that failed spoils the measurement.
            task.cancel()
        for socket in self.sockets:
            socket.transport.abort()

    @abstractmethod
    async def sit_down(self) -> None: ...

    @abstractmethod
    async def read(self, seat: int, message: bytes) -> None: ...

    @abstractmethod
    async def deal(self) -> None: ...

    @abstractmethod
    def next_move(self) -> tuple[int, bytes] | None:
        """The seat on turn and its message, or None once the game is over."""


class SahraTable(Table):
    """Does what a page does: sends a button's command, and a heartbeat."""

    FACT = re.compile(rb'data-(version|prompt|status|awaited)="(\w*)"')
    PLAYS = re.compile(rb"data-plays='([^']*)'")

    async def sit_down(self) -> None:
        self.facts: list[dict[bytes, bytes]] = [{} for _ in SEATS]
        self.docks = [b"" for _ in SEATS]
        self.heard_at = [time.monotonic() for _ in SEATS]
        for seat in SEATS:
            await self.open(
                f"/ws/tables/{self.name}/?language=en",
                origin=Origin(f"http://127.0.0.1:{self.port}"),
                additional_headers={"Cookie": f"sessionid={self.keys[seat]['session']}"},
            )
            self.tasks.append(asyncio.create_task(self.beat(seat)))
        await self.until(lambda: min(self.versions) == max(self.versions) > 0)

    async def beat(self, seat: int) -> None:
        due = time.monotonic() + self.chance.uniform(0, LONGEST_BETWEEN_BEATS)
        while True:
            while (wait := min(due, self.heard_at[seat] + LONGEST_SILENCE) - time.monotonic()) > 0:
                await asyncio.sleep(wait)
            heartbeat = b'{"type":"heartbeat","version":%d}' % self.versions[seat]
            await self.sockets[seat].send(heartbeat, text=True)
            self.heard_at[seat] = time.monotonic()  # Its answer is on the way.
            due = self.heard_at[seat] + LONGEST_BETWEEN_BEATS

    async def read(self, seat: int, message: bytes) -> None:
        self.heard_at[seat] = time.monotonic()
        if (marker := message.rfind(b'<i id="sync"')) >= 0:
            self.facts[seat] |= dict(self.FACT.findall(message, marker))
            self.versions[seat] = int(self.facts[seat][b"version"])
            if b'<div id="dock"' in message:
                self.docks[seat] = message
        elif b'id="pulse"' not in message:
            raise RuntimeError(f"Refused: {message.decode()}")

    async def reach(self, status: bytes, command: bytes) -> None:
        await self.sockets[0].send(command, text=True)
        await self.until(lambda: all(facts[b"status"] == status for facts in self.facts))

    async def deal(self) -> None:
        if self.facts[0][b"status"] != b"lobby":
            await self.reach(b"lobby", b'{"type":"next"}')
        else:
            choice = {"type": "configure", "preset": self.scenario.preset}
            await self.sockets[0].send(json.encode(choice), text=True)
        await self.reach(b"playing", b'{"type":"start"}')

    def next_move(self) -> tuple[int, bytes] | None:
        if self.facts[0][b"status"] == b"finished":
            return None
        [seat] = [seat for seat in SEATS if self.facts[seat][b"awaited"]]
        [plays] = map(json.decode, self.PLAYS.findall(self.docks[seat]))
        card = self.chance.choice(list(plays))
        move = {"type": "play", "card": card, "target": int(self.chance.choice(list(plays[card])))}
        prompt = int(self.facts[seat][b"prompt"])
        return seat, json.encode({"type": "move", "seat": seat, "move": move, "prompt": prompt})


class SahraProgramTable(Table):
    """Four programs on the JSON socket."""

    asks_for: dict[str, bool] = {}

    async def sit_down(self) -> None:
        self.tables: list[Any] = [None for _ in SEATS]
        for seat in SEATS:
            await self.open(f"/ws/v1/tables/{self.name}/")
            await self.say(seat, type="auth", token=self.keys[seat]["token"], **self.asks_for)
        await self.until(lambda: min(self.versions) == max(self.versions) > 0)

    async def say(self, seat: int, **message: Any) -> None:
        await self.sockets[seat].send(json.encode(message), text=True)

    async def read(self, seat: int, message: bytes) -> None:
        sent = json.decode(message)
        if sent["type"] == "error":
            raise RuntimeError(f"Refused: {sent}")
        table = sent["table"] if "table" in sent else patched(self.tables[seat], sent["patch"])
        self.tables[seat], self.versions[seat] = table, table["version"]

    async def reach(self, status: str, command: str) -> None:
        await self.say(0, type=command)
        await self.until(lambda: all(table["status"] == status for table in self.tables))

    async def deal(self) -> None:
        if self.tables[0]["status"] != "lobby":
            await self.reach("lobby", "next")
        else:
            await self.say(0, type="configure", preset=self.scenario.preset)
        await self.reach("playing", "start")

    def next_move(self) -> tuple[int, bytes] | None:
        for seat, table in enumerate(self.tables):
            if table["moves"]:
                move = self.chance.choice(table["moves"])
                return seat, json.encode({"type": "move", "prompt": table["prompt"], "move": move})
        return None


class SahraPatchedTable(SahraProgramTable):
    asks_for = {"patches": True}


class Http:
    """One connection to the API. A library's client would take more CPU than the server."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader, self.writer, self.close = reader, writer, writer.close

    @classmethod
    async def to(cls, port: int) -> "Http":
        return cls(*await asyncio.open_connection("127.0.0.1", port))

    async def ask(self, method: str, route: str, body: Any = None, token: str = "") -> Any:
        content = b"" if body is None else json.encode(body)
        lines = [f"{method} /api/v1/{route} HTTP/1.1", "Host: localhost"]
        lines += ["Content-Type: application/json", f"Content-Length: {len(content)}"]
        lines += [f"Authorization: Bearer {token}"] if token else []
        self.writer.write("\r\n".join([*lines, "", ""]).encode() + content)
        head = await self.reader.readuntil(b"\r\n\r\n")
        [length] = re.findall(rb"(?i)content-length: (\d+)", head)
        reply = json.decode(await self.reader.readexactly(int(length)))
        if not head.startswith(b"HTTP/1.1 20"):
            raise RuntimeError(f"Refused: {reply}")
        return reply


class SahraHttpTable(Table):
    """One program that plays all four seats through the API, at one request a move."""

    async def sit_down(self) -> None:
        self.http = await Http.to(self.port)
        choice = {"game": "ohshit", "preset": self.scenario.preset}
        self.table = await self.http.ask("POST", "tables/", choice, self.keys[0]["token"])
        for name in ("Lea", "Sam", "Nour"):
            await self.do("friends", {"name": name})

    async def do(self, route: str, body: Any) -> None:
        path = f"tables/{self.table['code']}/{route}/"
        self.table = await self.http.ask("POST", path, body, self.keys[0]["token"])

    async def read(self, seat: int, message: bytes) -> None:
        raise NotImplementedError

    async def deal(self) -> None:
        if self.table["status"] != "lobby":
            await self.do("next", {})
        await self.do("start", {})

    def next_move(self) -> tuple[int, bytes] | None:
        for held in (self.table, *self.table["shared"]):
            if held["moves"]:
                move = {"seat": held["seat"], "move": self.chance.choice(held["moves"])}
                return held["seat"], json.encode(move | {"prompt": self.table["prompt"]})
        return None

    async def send_and_see(self, seat: int, message: bytes) -> None:
        await self.do("moves", Raw(message))

    def close(self) -> None:
        self.http.close()


class BoardgameTable(Table):
    """Does what boardgame.io's client does, in Socket.IO's framing."""

    async def sit_down(self) -> None:
        self.states: list[Any] = [None for _ in SEATS]
        self.joined = self.games = 0
        self.namespace = f"/{self.scenario.preset},".encode()
        for _ in SEATS:
            await self.open("/socket.io/?EIO=4&transport=websocket")
        await self.until(lambda: self.joined == len(SEATS))

    async def read(self, seat: int, message: bytes) -> None:
        if message.startswith(b"42"):
            kind, match, body, *_ = json.decode(message[2 + len(self.namespace) :])
            if kind in ("sync", "update") and match == self.match:
                self.states[seat] = body["state"] if kind == "sync" else body
                self.versions[seat] = self.states[seat]["_stateID"]
        elif message.startswith(b"40"):
            self.joined += 1
        else:
            await self.sockets[seat].send(
                b"3" if message == b"2" else b"40" + self.namespace, text=True
            )

    @property
    def match(self) -> str:
        return f"{self.name}-{self.games}"

    def event(self, *parts: Any) -> bytes:
        return b"42" + self.namespace + json.encode(parts)

    async def deal(self) -> None:
        self.games += 1
        self.versions = [-1 for _ in SEATS]
        for seat in SEATS:
            sync = self.event("sync", self.match, str(seat), None, len(SEATS))
            await self.sockets[seat].send(sync, text=True)
            await self.until(lambda: self.versions.count(0) > seat)  # noqa: B023

    def next_move(self) -> tuple[int, bytes] | None:
        if "gameover" in self.states[0]["ctx"]:
            return None
        seat = int(self.states[0]["ctx"]["currentPlayer"])
        view = self.states[seat]["G"]
        living = [n for n in SEATS if not view["players"][n]["out"]]
        play = [self.chance.choice(view["hand"]), self.chance.choice(living)]
        payload = {"type": "play", "args": play, "playerID": str(seat)}
        action = {"type": "MAKE_MOVE", "payload": payload}
        return seat, self.event("update", action, self.versions[seat], self.match, str(seat))

"""A quiz night's guests, who do what their phones' pages would, without a browser."""

import asyncio
import contextlib
import json
import re
import time
from random import Random

import httpx
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

FACT = re.compile(rb'data-(version|prompt|status|awaited|seat)="(\w*)"')
CSRF = re.compile(r'name="csrfmiddlewaretoken" value="([^"]+)"')
LANGUAGES = ("en", "fr", "ar")
PASSWORD = "a toast to the bride"
# As in `connection.js` and `polling.js`.
LONGEST_SILENCE, LONGEST_BETWEEN_BEATS, POLLING_PACE = 3.25, 10.25, 0.7


class Counted(ClientConnection):
    """Counts what the server writes to TCP, after any compression."""

    received = 0

    def data_received(self, data):
        self.received += len(data)
        super().data_received(data)


class Page:
    def __init__(self, site, language="en", *, polls=False):
        self.site, self.language, self.polls, self.query = site, language, polls, ""
        self.http = httpx.AsyncClient(
            base_url=site,
            headers={"Accept-Language": language},
            timeout=60,
            trust_env=False,
            verify=False,
        )
        self.facts, self.refusals, self.socket, self.changed = {}, [], None, asyncio.Event()
        self.heard_at = self.moved_on_at = 0.0

    @property
    def prompt(self):
        return int(self.facts["prompt"])

    async def fetch(self, path):
        page = (await self.http.get(path, follow_redirects=True)).raise_for_status()
        self.csrf = CSRF.search(page.text)[1]
        return page

    async def submit(self, path, **fields):
        fields["csrfmiddlewaretoken"] = self.csrf
        reply = await self.http.post(path, data=fields)
        assert reply.is_redirect, f"{reply.status_code}: {reply.text}"
        return await self.fetch(reply.headers["Location"])

    async def join(self, code, name, team):
        """As from a team's QR code."""
        await self.fetch(f"/t/{code}/?team={team}")
        await self.submit(f"/t/{code}/join/", name=name, team=team)

    async def stay(self, code):
        """Keeps in step with the table, and comes back whenever the line is lost."""
        self.code = code
        while True:
            with contextlib.suppress(OSError, WebSocketException, httpx.TransportError):
                await (self.poll() if self.polls else self.listen())
            self.socket, self.facts = None, {}
            await asyncio.sleep(Random().uniform(1, 2))

    async def listen(self):
        cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.http.cookies.jar)
        address = f"ws{self.site[4:]}/ws/tables/{self.code}/?language={self.language}{self.query}"
        options = {"origin": self.site, "additional_headers": {"Cookie": cookies}, "proxy": None}
        async with connect(
            address, create_connection=Counted, ping_interval=None, **options
        ) as socket:
            self.socket, beating = socket, asyncio.create_task(self.beat(socket))
            try:
                while True:
                    self.read(await socket.recv(decode=False))
            finally:
                beating.cancel()

    async def beat(self, socket):
        beat_at = self.heard_at = time.perf_counter()
        while True:
            due = min(self.heard_at + LONGEST_SILENCE, beat_at + LONGEST_BETWEEN_BEATS)
            if (wait := due - time.perf_counter()) > 0:
                await asyncio.sleep(wait)
                continue
            beat_at = self.heard_at = time.perf_counter()
            with contextlib.suppress(WebSocketException):
                version = int(self.facts.get("version", 0))
                await socket.send(json.dumps({"type": "heartbeat", "version": version}))

    async def poll(self):
        while True:
            await self.ask("GET")
            await asyncio.sleep(POLLING_PACE)

    async def ask(self, method, **request):
        query = {"language": self.language, "version": self.facts.get("version", 0)}
        reply = await self.http.request(method, f"/t/{self.code}/poll/", params=query, **request)
        if not reply.is_success:
            self.refusals.append(reply.status_code)
        elif int(reply.headers["Table-Version"]) >= int(self.facts.get("version", 0)):
            self.read(reply.content)

    def read(self, message):
        self.heard_at = time.perf_counter()
        self.refusals += re.findall(rb'class="toast" data-code="(\w+)"', message)
        if (marker := message.rfind(b'<i id="sync"')) >= 0:
            facts = {name.decode(): value.decode() for name, value in FACT.findall(message, marker)}
            if facts["prompt"] != self.facts.get("prompt"):
                self.moved_on_at = self.heard_at
            self.facts = self.facts | facts
            self.changed.set()

    async def until(self, is_so):
        while not (self.facts and is_so()):
            self.changed.clear()
            await self.changed.wait()

    async def send(self, **command):
        command["prompt"] = self.prompt
        if self.polls:
            await self.ask("POST", json=command, headers={"X-CSRFToken": self.csrf})
        else:
            await self.socket.send(json.dumps(command))

    async def call(self, call, bet=0):
        """Returns the seconds until the page shows that the call was made."""
        sent_at = time.perf_counter()
        await self.send(type="move", move={"type": "call", "call": call, "bet": bet})
        await self.until(lambda: not self.facts["awaited"])
        return self.heard_at - sent_at


class QuizNight(asyncio.TaskGroup):
    """A host, a TV and their guests, all from one address."""

    def __init__(self, site, facts, teams):
        super().__init__()
        self.site, self.fact_count, self.teams = site, facts, teams
        self.host, self.tv, self.guests, self.staying = Page(site), Page(site), [], []

    async def __aenter__(self):
        await super().__aenter__()
        pack = await self.write_a_pack()
        await self.host.fetch("/accounts/login/")
        await self.host.submit("/accounts/login/", login="best-man", password=PASSWORD)
        self.code = (await self.host.submit(f"/quiz/{pack}/")).url.path.split("/")[2]
        self.tv.query = "&screen"
        await asyncio.gather(self.open(self.host), self.open(self.tv))
        version = self.host.facts["version"]
        await self.host.send(type="settings", teams=self.teams)
        await self.host.until(lambda: self.host.facts["version"] != version)
        return self

    async def __aexit__(self, *exception):
        for task in self.staying:
            task.cancel()
        return await super().__aexit__(*exception)

    async def write_a_pack(self):
        async with httpx.AsyncClient(base_url=f"{self.site}/api/v1/", trust_env=False) as api:

            async def post(path, body):
                return (await api.post(path, json=body, timeout=60)).raise_for_status().json()

            account = await post("players/", {"username": "best-man", "password": PASSWORD})
            api.headers["Authorization"] = f"Bearer {account['token']}"
            pack = await post("packs/", {"name": "The happy couple", "game": "bullshit"})
            facts = [
                {
                    "text": f"The groom has lost his keys {number} times since they met.",
                    "answer": ("no_bull", "bullshit")[number % 2],
                    "translations": {
                        "fr": {"text": f"Le marié a perdu ses clés {number} fois."},
                        "ar": {"text": f"أضاع العريس مفاتيحه {number} مرة."},
                    },
                }
                for number in range(2, 2 + self.fact_count)
            ]
            await post(f"packs/{pack['id']}/cards/", facts)
            return pack["id"]

    async def open(self, page):
        self.staying.append(self.create_task(page.stay(self.code)))
        await page.until(lambda: True)

    async def welcome(self, count, seconds, polling_every=0):
        """They arrive evenly over that time, or as fast as a busy machine lets them in."""
        door = asyncio.Semaphore(20)

        async def arrive(number, wait):
            await asyncio.sleep(wait)
            polls = bool(polling_every) and number % polling_every == 0
            guest = Page(self.site, LANGUAGES[number % len(LANGUAGES)], polls=polls)
            async with door:
                await guest.join(self.code, f"Guest {number}", number % self.teams)
                await self.open(guest)
            self.guests.append(guest)

        first = len(self.guests)
        await asyncio.gather(*(arrive(first + n, seconds * n / count) for n in range(count)))

    async def go_on(self, kind="skip"):
        """The host taps. Returns the seconds until each guest's page has moved on."""
        prompt, tapped_at = self.host.prompt, time.perf_counter()
        await self.host.send(type=kind)
        for page in (*self.guests, self.host, self.tv):
            await page.until(lambda page=page: page.prompt > prompt)
        return [guest.moved_on_at - tapped_at for guest in self.guests]

    @property
    def refusals(self):
        return [each for page in (*self.guests, self.host, self.tv) for each in page.refusals]

"""A program that plays against a real server, as the API's users would."""

import json

import httpx
from websockets.sync.client import connect


class Program:
    def __init__(self, server, name):
        self.server = server
        self.http = httpx.Client(base_url=f"{server.url}/api/v1/", trust_env=False, timeout=30)
        self.token = self.post("guests/", name=name)["token"]
        self.http.headers["Authorization"] = f"Bearer {self.token}"

    def post(self, path, **body):
        reply = self.http.post(path, json=body)
        assert reply.is_success, reply.text
        return reply.json()

    def do(self, route, **body):
        return self.post(f"tables/{self.code}/{route}/", **body)

    def host(self, game, **choice):
        self.code = self.post("tables/", game=game, **choice)["code"]
        return self

    def join(self, code):
        self.code = code
        self.do("join")
        return self

    @property
    def table(self):
        return self.http.get(f"tables/{self.code}/").json()

    def move(self):
        table = self.table
        return self.do("moves", prompt=table["prompt"], move=table["moves"][0])

    def socket(self, authenticate=True, **headers):
        address = f"ws://localhost:{self.server.port}/ws/v1/tables/{self.code}/"
        socket = Socket(connect(address, proxy=None, additional_headers=headers))
        if authenticate:
            socket.send(type="auth", token=self.token)
        return socket


class Socket:
    def __init__(self, connection):
        self.connection = connection.__enter__()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.connection.__exit__(*exception)

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def receive(self):
        return json.loads(self.connection.recv(timeout=20))

    def table_when(self, reached):
        while not reached(table := self.receive()["table"]):
            pass
        return table


def at_a_table(server, game, count=2, **choice):
    host = Program(server, "Rami").host(game, **choice)
    others = [Program(server, f"Guest {n}").join(host.code) for n in range(1, count)]
    host.do("start", first=0)
    return [host, *others]


def patched(table, patch):
    """Applies a JSON Patch in place. Sahra sends only these three operations."""
    for change in patch:
        *parents, last = (
            k.replace("~1", "/").replace("~0", "~") for k in change["path"].split("/")[1:]
        )
        parent = table
        for key in parents:
            parent = parent[int(key) if isinstance(parent, list) else key]
        if isinstance(parent, list):
            last = len(parent) if last == "-" else int(last)
        if change["op"] == "remove":
            del parent[last]
        elif change["op"] == "add" and isinstance(parent, list):
            parent.insert(last, change["value"])
        else:
            parent[last] = change["value"]
    return table

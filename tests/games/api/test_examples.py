"""Every example on the API's page is accepted. Only ids, prompts and tokens may be changed."""

import json
import re
from datetime import date

import pytest
from django.contrib.auth.models import Group
from django.test import Client

from accounts.models import Player
from games.api.describing import PREFIX, operation_of
from tests.accounts.people import program_of, registered
from tests.games.party import Party

YOUR_OWN = {"player", "pack", "card", "id", "prompt", "token"}


@pytest.fixture(scope="module")
def schema():
    return json.loads(Client().get("/api/v1/schema/").content)


class Reader:
    """Someone who presses Try it out."""

    def __init__(self, schema, player=None):
        self.schema, self.program, self.sent = schema, program_of(player), set()
        self.id, self.at = player and player.pk, {}

    def friend(self, player=None):
        other = Reader(self.schema, player or Player.new_guest("Robin"))
        other.sent, other.at = self.sent, self.at
        return other

    def send(self, route, at=None, **own):
        content = operation_of(self.schema, route).get("requestBody", {}).get("content")
        body = content["application/json"]["example"] if content else None
        if own:
            assert own.keys() <= YOUR_OWN & body.keys()
            body = body | own
        method, path = route.format(**self.at, **(at or {})).split()
        reply = getattr(self.program, method.lower())(PREFIX + path, body)
        assert reply.status_code < 300, f"{route}: {reply.text}"
        self.sent.add(route)
        return reply.json() if reply.content else None

    def adopt(self, grant):
        self.program.credentials(HTTP_AUTHORIZATION=f"Bearer {grant['token']}")

    def open_a_table(self):
        self.at["code"] = self.send("POST tables/")["code"]
        return self

    def do(self, command, **own):
        return self.send(f"POST tables/{{code}}/{command}/", **own)

    def prepare(self, command, **body):
        """A step that is no example."""
        reply = self.program.post(f"{PREFIX}tables/{self.at['code']}/{command}/", body)
        assert reply.status_code == 200, reply.text


def test_the_page_opens_on_six_steps_that_play_a_move_as_given(packs, schema):
    steps = re.findall(r"(?m)^\d\. `(.*?)`", schema["info"]["description"])
    assert [tag["name"] for tag in schema["tags"][:2]] == ["guests", "tables"]
    assert [PREFIX + step.split()[1] for step in steps] == list(schema["paths"])[:6]
    reader = Reader(schema)
    reader.adopt(reader.send(steps[0]))
    for step in steps[1:]:
        table = reader.send(step)
        reader.at["code"] = table["code"]
    assert table["events"][-1]["type"] == "deck_chosen"


def look_after_an_account(reader):
    for route in ("POST guests/", "POST players/", "POST tokens/"):
        reader.adopt(reader.send(route))
    reader.send("POST daily/{day}/", {"day": date.today()})
    for route in ("PATCH me/", "POST me/tokens/", "POST me/password/", "POST me/delete/"):
        reader.send(route)


def edit_cards(editor, packs):
    for cards, pack in (("facts/", packs["bullshit"]), ("betshil-cards/", packs["betshil"])):
        card = editor.send(f"POST {cards}", pack=pack.pk)
        editor.send(f"PUT {cards}{{id}}/", card, pack=pack.pk)
        editor.send(f"POST {cards}{{id}}/notes/", card)
        editor.send(f"PATCH {cards}{{id}}/", card)
        editor.send("POST packs/{id}/publish/", {"id": pack.pk})


def share_a_pack(owner, editor):
    pack = owner.send("POST packs/")
    owner.send("PATCH packs/{id}/", pack)
    owner.send("POST packs/{id}/cards/", pack)
    [card] = owner.send("GET packs/{id}/cards/", pack)["results"]
    owner.send("POST packs/{id}/cards/{card}/move/", pack | {"card": card["id"]})
    editor.send("POST packs/accept/", token=owner.send("POST packs/{id}/links/", pack)["token"])
    owner.send("POST packs/{id}/offer/", pack)
    [offered] = owner.send("GET packs/{id}/offer/", pack)["results"]
    editor.send("POST facts/{id}/notes/", offered)
    owner.send("POST packs/{id}/offer/answer/", pack, card=offered["id"])


def fill_a_lobby(host, packs):
    host.open_a_table().do("pick-pack", pack=packs["bullshit"].pk)
    for command in ("friends", "language", "rename", "avatar", "extra-time", "simple-view"):
        host.do(command)
    host.do("unwrite", id=host.do("write")["written"][0]["id"])
    for command in ("typing", "pick-topic", "leave-out", "pick-first", "pick-players", "remove"):
        host.do(command)
    host.friend().do("queue")
    (claimant := host.friend()).do("claim")
    Party.back_at(host.at["code"]).lose_connection(1)
    host.do("answer-claim", player=claimant.id)
    host.prepare("settings", locked=True)
    for answer in ("admit", "turn-away"):
        (stranger := host.friend()).do("knock")
        host.do(answer, player=stranger.id)
    for command in ("plan-evening", "change-plan", "configure", "settings", "team", "pick-player"):
        host.do(command)
    for command in ("deputy", "reactions", "hand-over"):
        host.do(command)
    claimant.do("move-seat")


def play_an_evening(host, editor):
    guest, third = host.open_a_table().friend(), host.friend()
    for player in (guest, editor, third):
        player.do("join")
    host.do("start")
    host.do("moves")
    party = Party.back_at(host.at["code"])
    party.play_until(lambda table: party.view.phase == "call")
    editor.do("asides", prompt=party.table.prompt)
    for command in ("standings", "throw-out", "skip"):
        host.do(command)
    party.play_to_the_end()
    [card, *_] = party.table.rules.revealed(party.table.match.state)
    guest.do("thumbs", card=card)
    guest.do("flags", card=card)
    editor.send("PATCH flags/{id}/", editor.send("GET flags/")["results"][0])
    host.do("club")
    host.do("next")
    host.do("remove-member", player=third.id)
    guest.do("leave")
    (new_phone := host.friend()).do("claim-name")
    host.do("answer-name-claim", player=new_phone.id)
    host.do("hand-over-club", player=editor.id)


def show_a_highlight(host):
    host.open_a_table()
    for _ in range(3):
        host.friend().do("join")
    host.do("configure")
    host.do("write")
    evening = {"id": host.do("start")["evening"]}
    party = Party.back_at(host.at["code"])
    while party.table.running:
        match = party.table.match
        fact = match.state.fact is not None and match.cards[match.state.fact]
        call = fact.answer if fact and fact.id else "bullshit"  # The host's card fools everyone.
        for seat, move in party.offered():
            if move == {"type": "call", "call": call, "bet": 0}:
                party.move(seat, move)
        host.do("skip")
    host.do("end-evening")
    [own, *_] = (h for h in host.send("GET evenings/{id}/", evening)["highlights"] if h["yours"])
    host.send("PUT evenings/{id}/highlights/{highlight}/", evening | {"highlight": own["id"]})


def test_every_body_has_an_example_that_is_accepted(packs, schema, settings):
    settings.THROTTLE = False
    host = Reader(schema, registered("Rami"))
    editor = host.friend(lea := registered("Lea", is_staff=True))
    lea.groups.add(Group.objects.get(name="Editors"))
    look_after_an_account(host.friend())
    edit_cards(editor, packs)
    share_a_pack(host, editor)
    fill_a_lobby(host, packs)
    play_an_evening(host, editor)
    show_a_highlight(host)
    with_a_body = {
        f"{method.upper()} {path.removeprefix(PREFIX)}"
        for path, operations in schema["paths"].items()
        for method, operation in operations.items()
        if "application/json" in operation.get("requestBody", {}).get("content", {})
    }
    assert with_a_body - host.sent == set(), "Add these to games/api/examples.toml, and send them."

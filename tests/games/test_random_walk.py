"""Every table command at random, mixed with accounts coming and going and cards being edited.

SAHRA_WALKS sets how many seeded walks each game gets.
"""

import os
from collections import Counter
from itertools import count
from random import Random

import msgspec
import pytest
from django.test import Client

from accounts.models import Player
from decks.models import Dare, Fact
from games import clock, models
from games.records.rebuilding import rebuild
from games.registry import GAMES
from games.rules import engine
from games.storage import store
from games.storage.evenings import scores_of
from games.storage.people import Person
from games.tables import (
    alarms,
    clubs,
    evenings,
    leaving,
    lobby,
    name_claims,
    play,
    presence,
    seating,
    watching,
)
from games.tables.act import act
from games.tables.commands import SENDABLE
from tests.games.evenings import SHORT, totals
from tests.games.party import Party
from tests.games.traces import tables_holding

STEPS = 350
MOST_TABLES = 300
PASSWORD = "a long walk home"
WALKS = int(os.environ.get("SAHRA_WALKS", "2"))
# Against 1 for every other command.
WEIGHTS = {"move": 30, "start": 5, "next": 4, "join": 4, "answer_claim": 3, "admit": 3}
WEIGHTS |= dict.fromkeys(["claim", "queue", "knock", "write", "settings"], 2)
WEIGHTS |= dict.fromkeys(["name_club", "claim_name", "answer_name_claim"], 2)
WEIGHTS |= dict.fromkeys(["delete_club", "leave_club"], 0.3)
FROM_ANYONE = ("join", "queue", "claim", "claim_name", "knock", "leave", "leave_club", "take_over")
# The commands, with some of their fields, without which a command would nearly always be refused.
KNOCKING = {"settings": {"locked": True}, "knock": {}}
LEAD_UPS = {
    "admit": KNOCKING,
    "turn_away": KNOCKING,
    "answer_claim": {"claim": {}},
    "answer_name_claim": {"claim_name": {}},
    "change_plan": {"plan_evening": {"minutes": 90}},
    "pick_team": {"settings": {"teams": 2}},
    "set_language": {"add_friend": {}},
    "unwrite": {"write": {}},
    "keep": {"write": {}},
}
# How often each of these fields is true.
SWITCHES = dict.fromkeys(["playing", "chosen", "left_out", "up", "on", "shown", "typing"], 0.5)
SWITCHES |= dict.fromkeys(["locked", "one_phone", "hide_code", "clean", "as_before", "teach"], 0.4)
SWITCHES |= {"approve": 0.8, "writing": 0.9, "family": 0.1}
# Any other optional field is sent half the time.
HOW_OFTEN_SENT = {"answer": 1, "kind": 1, "options": 1, "id": 0.2, "one_phone": 0.3, "player": 0.1}


class Walker:
    def __init__(self, walk):
        self.names = [f"Walker {next(walk.numbers):04d}"]
        self.client, self.username = walk.client, None
        self.adopt(self.client.post("/api/v1/guests/", {"name": self.names[0]}, "application/json"))

    def adopt(self, reply):
        self.id, self.token = reply.json()["player"]["id"], reply.json()["token"]

    def call(self, path, body=None):
        headers = {"Authorization": f"Bearer {self.token}"}
        reply = self.client.post(f"/api/v1/{path}", body or {}, "application/json", headers=headers)
        assert reply.status_code < 500, reply.text
        return reply


class Walk:
    def __init__(self, game, seed, monkeypatch):
        self.game, self.chance, self.now = game, Random(f"{game}:{seed}"), clock.now()
        monkeypatch.setattr(clock, "now", lambda: self.now)
        self.client = Client()
        self.numbers, self.erased, self.done = count(seed * 1000), [], Counter()
        self.people = [Walker(self) for _ in range(5)]
        for walker in self.people[: 5 if seed % 2 else 2]:
            self.register(walker)
        self.codes = []
        self.open_a_table()

    @property
    def table(self):
        return store.current(self.codes[-1])

    def open_a_table(self):
        host, *others = self.chance.sample(self.people, 3)
        table = host.call("tables/", {"game": self.game, "options": SHORT.get(self.game, {})})
        self.codes.append(table.json()["code"])
        for walker in others[: self.chance.choice([0, 2, 2])]:
            walker.call(f"tables/{self.codes[-1]}/join/")

    def step(self):
        self.now += 700
        if self.table.host_id is None and not self.table.club:
            self.open_a_table()
        works = [self.command, self.pass_time, self.register, self.sign_in, self.delete, self.edit]
        self.chance.choices(works, [90, 6, 1, 1, 1, 1])[0](self.chance.choice(self.people))
        phones = {sitter.holder_id for sitter in self.table.seats if sitter.is_person}
        assert len(phones) <= 1 or not self.table.one_phone
        check_the_evening_and_the_club(self.table)

    def command(self, walker):
        [name] = self.chance.choices(list(SENDABLE), [WEIGHTS.get(name, 1) for name in SENDABLE])
        if self.chance.random() < 0.3:
            self.lead_up_to(name)
        self.send(name, walker)

    def lead_up_to(self, name):
        for earlier, fields in LEAD_UPS.get(name, {}).items():
            self.send(earlier, self.chance.choice(self.people), **fields)

    def send(self, name, walker, **fields):
        table, chance = self.table, self.chance
        kind, by_id = SENDABLE[name], {each.id: each for each in self.people}
        if name not in FROM_ANYONE and chance.random() < 0.8:
            is_the_owners = clubs.require_owner in kind.rights
            walker = by_id.get(table.club.owner_id if is_the_owners else table.host_id, walker)
        if name == "claim_name" and name_claims.on_offer(table, None):
            self.people.append(walker := Walker(self))  # As on a new phone.
        values = self.values(name)
        body = {
            field.name: values[field.name]  # A new command's new field needs a value there.
            for field in msgspec.structs.fields(kind)
            if field.required or chance.random() < HOW_OFTEN_SENT.get(field.name, 0.5)
        }
        body = fields or body
        if name in ("move", "aside") and (offered := self.offered(name)):
            body["seat"], body["move"] = chance.choice(offered)
            walker = by_id[table.seats[body["seat"]].holder_id]
        if kind.route is None:  # Only a socket can send it.
            act(table.code, Person(walker.id, walker.names[0]), kind(**body), self.now)
            self.done[name] += 1
            return
        query = chance.choice(["", "", "?sentences=true"])
        reply = walker.call(f"tables/{table.code}/{kind.route}/{query}", body)
        self.codes[-1] = models.Table.objects.get(pk=table.id).code  # A club's can be replaced.
        self.done[name] += reply.status_code == 200
        if name in ("answer_claim", "answer_name_claim"):
            for old in {*table.club.members} - {*self.table.club.members}:
                by_id[body["player"]].names += by_id[old].names  # One guest, on two phones.
        assert not any(erased in reply.text for erased in self.erased)

    def offered(self, name):
        table = self.table
        if not table.running:
            return []
        rules, state = table.rules, table.match.state
        people = [seat for seat in state.seats if table.seats[seat].is_person]
        legal = engine.legal_moves if name == "move" else engine.legal_asides
        moves = [(n, msgspec.to_builtins(move)) for n in people for move in legal(rules, state, n)]
        typed = [(n, kind) for n in people for kind in engine.typed_moves(rules, state, n)]
        return moves + [(n, {"type": k, "text": "a goat"}) for n, k in typed if name == "move"]

    def values(self, name):
        """For each field of each command, a value that the table is likely to accept."""
        table, chance = self.table, self.chance
        pick, seats = chance.choice, range(len(table.seats) or 1)
        seat, pack = pick(seats), pick([1, *table.packs])
        waiting = [arrival.person.id for arrival in table.arrivals]
        members = [*table.club.members] * (name in ("hand_over_club", "remove_member"))
        absent = [guest.name for guest in name_claims.on_offer(table, None)]
        revealed = [*table.rules.revealed(table.match.state)] if table.match else []
        quiz = {"host_paced": chance.random() < 0.3} if self.game == "blitz" else {}
        return {
            **{switch: chance.random() < odds for switch, odds in SWITCHES.items()},
            "seat": seat,
            "seat_id": table.seats[seat].id if table.seats else None,
            "seats": chance.sample(seats, max(1, len(seats) - chance.randrange(2))),
            "to": pick(seats),
            "first": pick(seats),
            "player": pick(members or waiting or [each.id for each in self.people]),
            "name": pick(absent) if absent and name == "claim_name" else "Teta",
            "language": pick(["en", "fr", "ar"]),
            "avatar": "🦊",
            "emoji": "👏",
            "times": pick([1, 2, 3]),
            "team": pick([0, 1]) if table.teams or name == "pick_team" else None,
            "teams": pick([0, 2, ["Cedars", "Olives", "Figs"]]),
            "turn_seconds": pick([0, 20]),
            "game": self.game,
            "preset": "party",
            "length": "short",
            "options": SHORT.get(self.game, {}) | quiz,
            "pack": pack,
            "packs": pick([[], [pack]]),
            "need": "props",
            "leave_out": pick([[], ["props"]]),
            "topic": "topic 0",
            "topics": pick([[], ["topic 0", "topic 1"]]),
            "minutes": pick([0, 45, 90]),
            "position": chance.randrange(3),
            "instead_of": pick(list(GAMES)),
            "prompt": table.prompt,
            "move": {},
            "card": pick(revealed or [0]),
            "reason": "wrong",
            "id": pick([card.id for card in table.written] or [0]),
            "text": f"Written at step {next(self.numbers)}.",
            "answer": pick(["no_bull", "bullshit"]) if table.rules.card_kind == "fact" else None,
            "kind": "social" if table.rules.card_kind == "dare" else None,
            "note": "",
            "translations": {"fr": {"text": f"Écrit au pas {next(self.numbers)}."}},
        }

    def pass_time(self, walker):
        self.now = max(self.now, self.table.due_at or self.now + 61_000)
        self.now += self.chance.choices([0, evenings.ENDS_AFTER], [9, 1])[0]
        for command in (alarms.Tick(), presence.Lapse()):
            act(self.codes[-1], None, command, self.now)

    def register(self, walker):
        if walker.username is None:
            walker.username = f"account{next(self.numbers)}"
            walker.adopt(
                walker.call("players/", {"username": walker.username, "password": PASSWORD})
            )

    def sign_in(self, guest):
        accounts = [walker for walker in self.people if walker.username]
        if accounts and not guest.username:
            account = self.chance.choice(accounts)
            guest.call("tokens/", {"username": account.username, "password": PASSWORD})
            # A guest who has played against the account is somebody else, and is not merged.
            if not Player.objects.filter(pk=guest.id).exists():
                account.names += guest.names
                self.replace(guest)

    def delete(self, walker):
        assert walker.call("me/delete/", {"password": PASSWORD}).status_code == 204
        self.replace(walker)
        gone = {*walker.names} - {name for other in self.people for name in other.names}
        self.erased += gone
        assert not any(map(tables_holding, gone))

    def replace(self, walker):
        self.people[self.people.index(walker)] = Walker(self)

    def edit(self, walker):
        card = self.chance.choice(list(self.chance.choice([Fact, Dare]).objects.order_by("pk")))
        if self.chance.random() < 0.5:
            card.delete()
        else:
            card.text = f"Edited {next(self.numbers)}."
            card.save()


def check_the_evening_and_the_club(table):
    """What the table holds of them agrees with what the records say."""

    def points(scores):
        return sorted((score.who.key, score.points, score.wins) for score in scores)

    if table.evening.scores:
        assert points(table.evening.scores) == points(
            scores_of([table.evening.id])[table.evening.id]
        )
    members = models.Club.objects.filter(pk=table.id).values_list("members", flat=True)
    assert sorted(members) == sorted(table.club.members)


def finish_and_play_again(code, now):
    """No table is stuck: whoever is left at it can play its game out, and start another."""
    if store.current(code).club:  # Or those who are away would lose their seats meanwhile.
        act(code, Person(store.current(code).club.owner_id, "Owner"), clubs.DeleteClub(), now)
    if store.current(code).host_id is None:
        return
    party = Party.back_at(code, now)
    if party.table.running:
        party.do(party.host, play.Resume())
        while party.table.running and party.table.is_host_paced:
            party.do(party.host, play.Skip())
        assert party.play_to_the_end().table.status == "finished"
    if party.table.status != "lobby":
        party.do(party.host, lobby.Next())
    party.do(party.host, lobby.Configure(game="ohshit"))
    party.do(party.host, watching.PickPlayers(seats=list(range(len(party.table.seats)))[:8]))
    if len(party.table.seats) < 2:
        party.do(party.host, seating.AddBot())
    assert party.start().table.running


@pytest.mark.parametrize("seed", range(WALKS))
@pytest.mark.parametrize("game", GAMES)
def test_no_walk_sticks_a_table_keeps_a_name_or_miscounts(packs, game, seed, monkeypatch, settings):
    settings.THROTTLE = settings.ACCOUNT_RATE_LIMITS = False
    walk = Walk(game, seed, monkeypatch)
    for _ in range(STEPS):
        walk.step()
    while not walk.done["move"] and len(walk.codes) < MOST_TABLES:
        walk.open_a_table()  # The last one may be locked, with nobody to play against.
        for _ in range(100):
            walk.step()
    assert walk.done["move"]
    for code in walk.codes:
        finish_and_play_again(code, walk.now)
    assert not any(map(tables_holding, walk.erased))
    assert not models.Match.objects.filter(to_count=True).exists()
    counted = totals()
    rebuild()
    assert totals() == counted


def a_walk_at_any_stage(seed, monkeypatch):
    """Its table is in the lobby, in a game or after one, or is a club that a guest has left."""
    walk = Walk("bullshit", seed, monkeypatch)
    party = Party.back_at(walk.table.code, walk.now)
    if seed % 3 and len(party.table.seats) > 1:
        party.start().play_until(lambda table: seed % 3 == 1 and walk.chance.random() < 0.1)
    if party.table.status == "finished" and seed % 4:
        [host] = (walker for walker in walk.people if walker.id == party.host.id)
        walk.register(host)
        party.do(party.host, clubs.NameClub("The walkers"))
        party.do(party.host, lobby.Next())
        party.do(party.holder(1), leaving.Leave())
    return walk


def test_the_walk_knows_how_to_get_every_command_accepted(packs, monkeypatch, settings):
    settings.THROTTLE = settings.ACCOUNT_RATE_LIMITS = False
    missing = list(SENDABLE)
    for seed in range(MOST_TABLES):
        walk = a_walk_at_any_stage(seed, monkeypatch)
        for name in walk.chance.sample(missing, len(missing)) * 2:
            if not walk.done[name]:
                walk.lead_up_to(name)
                walk.send(name, walk.chance.choice(walk.people))
        if not (missing := [name for name in missing if not walk.done[name]]):
            break
    assert missing == [], "Give these what they need, in `Walk.values` or `LEAD_UPS`."

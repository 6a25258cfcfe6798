"""Every table command at random, mixed with accounts coming and going and cards being edited.

SAHRA_WALKS sets how many seeded walks each game gets.
"""

import os
from collections import Counter
from random import Random

import msgspec
import pytest
from django.test import Client

from decks.models import Dare, Fact
from games import clock, models
from games.records.rebuilding import rebuild
from games.registry import GAMES
from games.rules import engine
from games.storage import store
from games.storage.evenings import scores_of
from games.storage.snapshot import Person
from games.tables import alarms, clubs, evenings, lobby, play, presence, seating, watching
from games.tables.act import ROUTES, act
from tests.games.evenings import SHORT, totals
from tests.games.party import Party
from tests.games.traces import tables_holding

STEPS = 350
PASSWORD = "a long walk home"
WALKS = int(os.environ.get("SAHRA_WALKS", "2"))
# Against 1 for every other route.
WEIGHTS = {"moves": 30, "start": 5, "next": 4, "join": 4, "answer-claim": 3, "admit": 3}
WEIGHTS |= dict.fromkeys(["claim", "queue", "knock", "club", "claim-name", "answer-name-claim"], 2)
WEIGHTS |= dict.fromkeys(["delete-club", "leave-club"], 0.3)
FROM_ANYONE = ("join", "queue", "claim", "claim-name", "knock", "leave", "leave-club", "take-over")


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
        self.numbers, self.erased, self.done = iter(range(9999)), [], Counter()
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
        table, chance = self.table, self.chance
        [route] = chance.choices(list(ROUTES), [WEIGHTS.get(route, 1) for route in ROUTES])
        by_id = {each.id: each for each in self.people}
        if route not in FROM_ANYONE and chance.random() < 0.8:
            walker = by_id.get(table.host_id, walker)
        seats = range(len(table.seats) or 1)
        body = {
            "seat": chance.choice(seats),
            "to": chance.choice(seats),
            "name": chance.choice(self.people).names[0] if route == "claim-name" else "Teta",
            "minutes": chance.choice([0, 45, 90]),
            "position": chance.randrange(3),
            "emoji": "👏",
            "card": chance.randrange(9),
            "reason": "wrong",
            "player": chance.choice([a.person.id for a in table.arrivals] or list(by_id)),
            "approve": chance.random() < 0.8,
            "prompt": table.prompt,
            "pack": chance.choice([1, *table.packs]),
            "need": "props",
            **dict.fromkeys(["playing", "chosen", "left_out"], chance.random() < 0.5),
            "team": chance.choice([None, 0, 1] if table.teams else [None] * 9 + [0]),
            "teams": chance.choice([None, None, None, 0, 2, ["Cedars", "Olives", "Figs"]]),
            "seats": chance.sample(seats, max(1, len(seats) - chance.randrange(2))),
            "teach": chance.random() < 0.2,
            chance.choice(["locked", "one_phone", "one_phone", "hide_code"]): chance.random() < 0.4,
        }
        if route in ("moves", "asides") and table.running:
            legal = engine.legal_moves if route == "moves" else engine.legal_asides
            people = [seat for seat in table.match.state.seats if table.seats[seat].is_person]
            if offered := [
                (seat, m) for seat in people for m in legal(table.rules, table.match.state, seat)
            ]:
                body["seat"], move = chance.choice(offered)
                body["move"] = msgspec.to_builtins(move)
                for kind in engine.typed_moves(table.rules, table.match.state, body["seat"]):
                    body["move"] = chance.choice([body["move"], {"type": kind, "text": "a goat"}])
                walker = by_id[table.seats[body["seat"]].holder_id]
        if route == "claim-name":
            del body["player"]
        reply = walker.call(f"tables/{table.code}/{route}/", body)
        self.codes[-1] = models.Table.objects.get(pk=table.id).code  # A club's can be replaced.
        self.done[route] += reply.status_code == 200
        assert not any(name in reply.text for name in self.erased)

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
            account.names += guest.names
            self.replace(guest)

    def delete(self, walker):
        assert walker.call("me/delete/", {"password": PASSWORD}).status_code == 204
        self.erased += walker.names
        assert [tables_holding(name) for name in walker.names] == [[]] * len(walker.names)
        self.replace(walker)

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
    for code in walk.codes:
        finish_and_play_again(code, walk.now)
    assert walk.done["moves"]
    assert not any(map(tables_holding, walk.erased))
    assert not models.Match.objects.filter(to_count=True).exists()
    counted = totals()
    rebuild()
    assert totals() == counted

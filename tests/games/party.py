"""People at a table, on a clock that only moves when a test moves it."""

from random import Random

import msgspec

from accounts.models import Player
from games import clock, models
from games.rules import engine
from games.storage import store
from games.storage.people import Person
from games.tables import alarms, lobby, play, presence, seating, starting
from games.tables.act import act, open_table

TYPED = [
    "my grandmother's wooden spoon collection",
    "<b>a 'bold' lie</b> & more",
    "جمل يرقص الدبكة",
    "W" * 40,
    "old boots",
    "🦄",
    "=1+1",
    "crème brûlée!",
]


class Party:
    def __init__(self, game, names=("Rami", "Lea", "Sam"), now=None, players=None, **choice):
        self.now = now or clock.now()
        self.players = players or [Player.new_guest(name) for name in names]
        self.people = [Person.of(player, "en") for player in self.players]
        self.host = self.people[0]
        self.code = open_table(self.host, lobby.Configure(game=game, **choice), self.now).code
        for person in self.people[1:]:
            self.do(person, seating.Join())

    @classmethod
    def back_at(cls, code, now=None):
        """The people of a table that is already stored, coming back to it."""
        party = cls.__new__(cls)
        party.code, party.now = code, now or clock.now()
        party.host = party.holder(party.table.host)
        party.do(party.host, presence.Arrive())
        party.wait(0)  # As a sweep would: a deadline that passed long ago starts afresh.
        return party

    @property
    def table(self):
        return store.current(self.code)

    @property
    def view(self):
        return self.table.view_in((), None)

    def do(self, person, command):
        return act(self.code, person, command, self.now)

    def start(self, first=0):
        self.do(self.host, starting.Start(first=first))
        return self

    def newcomer(self, name="Nour"):
        return Person.of(Player.new_guest(name), "en")

    def lose_connection(self, seat):
        models.Seat.objects.filter(pk=self.table.seats[seat].id).update(seen_at=0)
        self.do(None, presence.Lapse())
        return self

    def holder(self, seat, table=None):
        sitter = (table or self.table).seats[seat]
        return Person(sitter.holder_id, sitter.name, language="")

    def offered(self, table=None):
        """Every (seat, move) that a person may make now."""
        table = table or self.table
        rules, state = table.rules, table.match.state
        people = [n for n, s in enumerate(table.seats) if s.is_person and not s.watching]
        moves = [(n, move) for n in people for move in engine.legal_moves(rules, state, n)]
        for seat in people:
            text = TYPED[(seat + state.prompt) % len(TYPED)]
            moves += [
                (seat, kind(text)) for kind in engine.typed_moves(rules, state, seat).values()
            ] * 3
        return [(seat, msgspec.to_builtins(move)) for seat, move in moves]

    def move(self, seat, move, kind=play.Move):
        table = self.table
        return self.do(self.holder(seat, table), kind(prompt=table.prompt, move=move, seat=seat))

    def wait(self, seconds):
        self.now += round(seconds * 1000)
        return self.do(None, alarms.Tick())

    def wait_for_alarm(self):
        self.now = max(self.now, self.table.due_at)
        return self.do(None, alarms.Tick())

    def play_until(self, reached, seed=0, timeouts=0.25):
        """Random legal play. Returns whether it got there before the game ended."""
        chance, table = Random(seed), self.table
        while not reached(table):
            if not table.running:
                return False
            offered = self.offered(table)
            willing = [(seat, move) for seat, move in offered if "refuse" not in str(move)]
            if table.due_at and (not offered or chance.random() < timeouts):
                table = self.wait_for_alarm()
            else:
                table = self.move(*chance.choice(willing or offered))
        return True

    def play_to_the_end(self, seed=0):
        self.play_until(lambda table: not table.running, seed)
        return self

"""Playing the rules directly, with made-up cards."""

from random import Random

import msgspec

from games.registry import GAMES
from games.rules import engine
from games.rules.base import Seating, Timeout


def bullshit_supply(cards_per_deck=54):
    def fact(number):
        answer = ("no_bull", "bullshit")[number % 2]
        return {
            "id": number,
            "text": f"Fact {number}.",
            "answer": answer,
            "note": f"Note {number}.",
        }

    decks = ["red", "blue", "green"] * cards_per_deck
    return [
        {"id": card, "deck": deck, "facts": [fact(6 * card + face) for face in range(6)]}
        for card, deck in enumerate(decks)
    ]


def betshil_supply(per_kind=30):
    lists = {
        "answers": [f"right {n}" for n in range(5)],
        "decoys": [f"wrong {n}" for n in range(5)],
    }
    return [
        {"id": n, "deck": kind, "text": f"Card {n}.", "points": 1 + n // 3 % 3}
        | (lists if kind == "battle" else {})
        for n, kind in enumerate(["challenge", "social", "battle"] * per_kind)
    ]


def blitz_supply(count=60):
    facts = [fact | {"deck": "facts"} for card in bullshit_supply() for fact in card["facts"]]
    return facts[:count]


def bluff_supply(count=30, **fields):
    french = {"text": "Un homme a fait bouillir de l’urine.", "gap": "de l’urine"}
    return [
        {"id": n, "deck": "facts", "text": f"Man {n} boiled down urine.", "language": "en"}
        | {"note": f"Note {n}.", "gap": "urine", "decoys": ["milk", "seaweed", "old boots"]}
        | {"translations": {"fr": french | {"decoys": ["du lait", "des algues", "du thé"]}}}
        | fields
        for n in range(1, count + 1)
    ]


def own_cards(*writers, **fields):
    """One written in the lobby by each of these seats. It is a lie unless `fields` make a dare."""
    fields = fields or {"answer": "bullshit"}
    return [
        {"id": None, "deck": "own", "text": f"Own {n}.", "own": {"writer": seat, "written": n}}
        | fields
        for n, seat in enumerate(writers)
    ]


SUPPLIES = {
    "bullshit": bullshit_supply(),
    "betshil": betshil_supply(),
    "blitz": blitz_supply(),
    "bluff": bluff_supply(),
}


class Playing:
    def __init__(
        self, slug, players=4, preset="rulebook", *, seed="seed", first=0, bots=(), supply=None,
        seen=(), one_phone=False, **options,
    ):  # fmt: skip
        self.game, self.now = GAMES[slug], 1_000_000
        options = msgspec.structs.replace(self.game.presets[preset], **options)
        supply = supply or SUPPLIES.get(slug, [])
        self.cards = self.game.deal(options, players, supply, seen, Random(seed))
        self.cards += self.game.deal_built_in(options, [], False, Random(seed))
        seating = Seating(tuple(seat in bots for seat in range(players)), first, one_phone)
        step = engine.setup(self.game, options, self.cards, seating, seed, self.now)
        self.state, self.events = step.state, step.events

    def moves(self, seat):
        return engine.legal_moves(self.game, self.state, seat)

    def asides(self, seat):
        return engine.legal_asides(self.game, self.state, seat)

    def view(self, seat=None):
        return engine.view(self.game, self.state, self.cards, seat)

    def play(self, seat, move):
        typed = engine.typed_moves(self.game, self.state, seat).values()
        assert move in [*self.moves(seat), *self.asides(seat)] or type(move) in typed
        return self.apply(seat, move)

    def apply(self, seat, move):
        step = engine.apply(self.game, self.state, self.cards, seat, move, self.now)
        self.state = step.state
        self.events += step.events
        return self

    def table(self, move):
        return self.apply(None, move)

    def time_out(self, away=()):
        self.now = engine.deadline(self.game, self.state)
        return self.table(Timeout(away))

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def seconds_left(self):
        return (self.state.clock.ends_at - self.now) / 1000

    @property
    def winners(self):
        return self.state.ending and self.state.ending.winners

    @property
    def standings(self):
        return engine.standings(self.game, self.state)

    @property
    def stats(self):
        return self.game.stats(self.events, len(self.state.seats))

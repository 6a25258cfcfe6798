"""Typical matches, and how much the database keeps of them."""

import msgspec

from games import models
from games.registry import BOTS
from games.rules import engine
from tests.games.party import Party


def play_like_people(game, preset, chance):
    """Four people who choose as the bots would."""
    party = Party(game, ["Rami", "Lea", "Sam", "Nour"], preset=preset).start()
    table = party.table
    while match := table.running:
        seats = [s for s in match.views.waiting if engine.legal_moves(table.rules, match.state, s)]
        if not seats:
            table = party.wait_for_alarm()
            continue
        view, moves = (
            match.views.for_seat(seats[0]),
            engine.legal_moves(table.rules, match.state, seats[0]),
        )
        # Blitz's bot needs a hunch, which a person is not given.
        is_guess = game == "blitz"
        move = (
            chance.choice(moves) if is_guess else BOTS[game].choose(view, seats[0], moves, chance)
        )
        table = party.move(seats[0], msgspec.to_builtins(move))
    return models.Match.objects.get(pk=table.match.id)


def stored_bytes(match):
    """Every column of the match, its cards, seats and moves, with eight bytes for a number."""
    own = (model.objects.filter(pk=match.pk) for model in (models.Match, models.FrozenCards))
    tables = (*own, match.participants, match.moves)
    cells = (cell for rows in tables for row in rows.values_list() for cell in row)
    return sum(8 if isinstance(cell, int | None) else len(str(cell).encode()) for cell in cells)

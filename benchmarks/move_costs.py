"""The CPU time of each kind of change to a table, and of drawing it, with no sockets.

Run it as `.venv/bin/python -m benchmarks.move_costs`.
"""

import os
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from statistics import median

import django
import msgspec

MATCHES = 200


def measure() -> dict[str, list[tuple[float, float]]]:
    from accounts.models import Player
    from games import clock
    from games.rules import engine
    from games.screen.painter import Painter
    from games.storage.people import Person
    from games.tables import commands, lobby, play, seating, starting
    from games.tables.act import act, open_table
    from games.tables.cards import NO_CARDS, available_cards

    people = [Person.of(Player.new_guest(name), "en") for name in "ABCD"]
    choice = lobby.Configure(game="ohshit", preset="rulebook")
    table = open_table(people[0], choice, clock.now())
    for person in people[1:]:
        table = act(table.code, person, seating.Join(), clock.now())

    chance, costs, painter = Random(0), defaultdict(list), Painter("en")
    while len(costs["The last move"]) < MATCHES:
        seat, command, kind = 0, commands.Command(), "A move"
        if match := table.running:
            seat = match.state.turn
            move = chance.choice(engine.legal_moves(table.rules, match.state, seat))
            command = play.Move(prompt=table.prompt, move=msgspec.to_builtins(move))
        elif table.match:
            command, kind = lobby.Next(), "Back to the lobby"
        else:
            command, kind = starting.Start(), "The deal"
        began = time.thread_time()
        table = act(table.code, people[seat], command, clock.now())
        stored = time.thread_time()
        for person in people:
            painter.paint(table, person.id, NO_CARDS if table.match else available_cards(table))
        spent = (1000 * (stored - began), 1000 * (time.thread_time() - stored))
        costs["The last move" if table.status == "finished" else kind].append(spent)
    return costs


@contextmanager
def empty_install() -> Iterator[None]:
    with tempfile.TemporaryDirectory(prefix="sahra-costs-") as data:
        os.environ.update(
            SAHRA_THROTTLE="off",
            SAHRA_DATA=data,
            DATABASE_URL="",
            DJANGO_SETTINGS_MODULE="config.settings",
        )
        django.setup()
        from config.data.upgrade import migrate_if_needed

        migrate_if_needed()
        yield


def main() -> None:
    with empty_install():
        costs = measure()
    total = 0.0
    for kind, spent in costs.items():
        # Medians, because the first of each kind also loads its templates.
        storing, drawing = map(median, zip(*spent, strict=True))
        total += len(spent) * (storing + drawing)
        print(f"{kind}, {len(spent)} times: {storing:.2f} ms to store, {drawing:.2f} ms to draw")
    moves = len(costs["A move"]) + len(costs["The last move"])
    print(f"All of it, for each move: {total / moves:.2f} ms")


if __name__ == "__main__":
    main()

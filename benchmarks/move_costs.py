"""The CPU time of each kind of change to a table, with no sockets and no drawing.

Run it as `.venv/bin/python -m benchmarks.move_costs`.
"""

import os
import tempfile
import time
from collections import defaultdict
from random import Random
from statistics import median

import django
import msgspec

MATCHES = 60


def measure() -> dict[str, list[float]]:
    from accounts.models import Player
    from games import clock
    from games.tables import commands
    from games.tables.act import act, open_table
    from games.tables.snapshot import Person

    people = [Person.of(Player.new_guest(name), "en") for name in "ABCD"]
    choice = commands.Configure(game="ohshit", preset="rulebook")
    table = open_table(people[0], choice, clock.now())
    for person in people[1:]:
        table = act(table.code, person, commands.Join(), clock.now())

    chance, costs = Random(0), defaultdict(list)
    while len(costs["The last move"]) < MATCHES:
        seat, command, kind = 0, commands.Command(), "A move"
        if match := table.running:
            seat = match.state.turn
            move = chance.choice(table.rules.legal_moves(match.state, seat))
            command = commands.Move(prompt=table.prompt, move=msgspec.to_builtins(move))
        elif table.match:
            command, kind = commands.Next(), "Back to the lobby"
        else:
            command, kind = commands.Start(), "The deal"
        began = time.thread_time()
        table = act(table.code, people[seat], command, clock.now())
        spent = 1000 * (time.thread_time() - began)
        costs["The last move" if table.status == "finished" else kind].append(spent)
    return costs


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="sahra-costs-") as data:
        os.environ.update(
            SAHRA_DATA=data, DATABASE_URL="", DJANGO_SETTINGS_MODULE="config.settings"
        )
        django.setup()
        from config.upgrade import migrate_if_needed

        migrate_if_needed()
        for kind, spent in measure().items():
            print(f"{kind}: {len(spent)} times, median {median(spent):.2f} ms")


if __name__ == "__main__":
    main()

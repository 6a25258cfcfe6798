"""Seats four signed-in guests at each of N tables, and prints the codes and the keys."""

import json
import sys

import django

django.setup()

from django.db import transaction  # noqa: E402
from django.test import Client  # noqa: E402

from accounts.models import Player, Token  # noqa: E402
from config.data.upgrade import migrate_if_needed  # noqa: E402
from games import clock, models  # noqa: E402
from games.storage.snapshot import Person  # noqa: E402
from games.tables import lobby, seating  # noqa: E402
from games.tables.act import act, open_table  # noqa: E402


def session_of(player: Player) -> str:
    browser = Client()
    browser.force_login(player)
    return browser.cookies["sessionid"].value


def seated_table(number: int) -> tuple[str, list[dict[str, str]]]:
    players = [Player.new_guest(f"{name} {number}") for name in ("Rami", "Lea", "Sam", "Nour")]
    host, *others = (Person.of(player, "en") for player in players)
    table = open_table(host, lobby.Configure(game="ohshit"), clock.now())
    for person in others:
        table = act(table.code, person, seating.Join(), clock.now())
    return table.code, [{"session": session_of(p), "token": Token.issue(p)} for p in players]


if __name__ == "__main__":
    migrate_if_needed()
    with transaction.atomic():
        tables = [seated_table(number) for number in range(int(sys.argv[1]))]
        seats = models.Seat.objects.filter(table__code__in=dict(tables))
        seats.update(presence=models.Presence.GONE)  # Nobody has connected yet.
    print(json.dumps(tables))

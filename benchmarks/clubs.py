"""Times a club's pages after 5 evenings, and after 500.

Run `.venv/bin/python -m benchmarks.clubs`. It uses SQLite, in a throwaway data folder.
"""

import statistics
import time
from random import Random

from benchmarks.history import RUNS, cost_of, scratch  # It sets Django up, so it comes first.

# isort: split

from django.db import connection, transaction
from django.test import Client

from accounts.models import Player
from config.data.upgrade import migrate_if_needed
from decks.starter import load_starter_cards
from games import clock, models
from games.records import filling
from games.storage.evenings import outdate_totals
from games.tables import clubs, evenings
from games.tables.act import act

MEMBERS, MATCHES_AN_EVENING = 6, 5
FEW, MANY = 5, 500


def add_evenings(count: int, first: models.Match, chance: Random) -> None:
    """Copies of one match, with the members in other seats. No page here reads the copies' logs."""
    seats = list(first.participants.all())
    people = [(seat.player_id, seat.name) for seat in seats]
    match, at = models.Match.objects.get(pk=first.pk), first.started_at
    with transaction.atomic():
        for _evening in range(count):
            match.evening = models.Evening.objects.create(
                table=first.table, club_id=first.table_id, started_at=at, ended_at=at
            )
            for _match in range(MATCHES_AN_EVENING):
                match.pk = None
                match.save()
                for seat, who in zip(seats, chance.sample(people, MEMBERS), strict=True):
                    seat.pk, seat.match, (seat.player_id, seat.name) = None, match, who
                models.Participant.objects.bulk_create(seats)


def main() -> None:
    migrate_if_needed()
    load_starter_cards()
    chance, people, now = Random(0), filling.sample_players(MEMBERS, None), clock.now()
    first = models.Match.objects.get(pk=filling.play_a_match("blitz", people, now, chance))
    assert first.table
    act(first.table.code, people[0], evenings.EndEvening(), now)
    club = act(first.table.code, people[0], clubs.NameClub("Fridays"), now).id
    client, page = Client(headers={"host": "localhost"}), f"/clubs/{club}/"
    client.force_login(Player.objects.get(pk=people[0].id))
    small, large = f"{scratch.name}/small.sqlite3", connection.settings_dict["NAME"]
    add_evenings(FEW - 1, first, chance)
    connection.cursor().execute("VACUUM INTO %s", [small])
    add_evenings(MANY - FEW, first, chance)
    pages = {"The club": page, "Home": "/", "A recap": f"/evenings/{first.evening_id}/"}
    print(f"| Page | Queries at {FEW} | CPU ms | Queries at {MANY} | CPU ms |")
    for name, path in pages.items():
        runs = [cost_of(client, path, small) + cost_of(client, path, large) for _ in range(RUNS)]
        medians = (f"{statistics.median(column):.0f}" for column in zip(*runs, strict=True))
        print(f"| {name} | {' | '.join(medians)} |")
    outdate_totals(models.Club.objects.all())
    started = time.process_time()
    client.get(page)
    took = 1000 * (time.process_time() - started)
    print(f"Adding up all {MANY} again, as after a member changes phone: {took:.0f} ms")


if __name__ == "__main__":
    main()

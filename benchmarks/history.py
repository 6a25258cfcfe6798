"""Times the history and stats pages with 1,000 matches in the database, then with 10,000.

Run `.venv/bin/python -m benchmarks.history`. It uses a throwaway data folder, or the empty
database that DATABASE_URL names.
"""

import os
import statistics
import tempfile
import time

import django

scratch = tempfile.TemporaryDirectory(prefix="sahra-benchmark-")
os.environ.update(SAHRA_DATA=scratch.name, DJANGO_SETTINGS_MODULE="config.settings")
django.setup()

from django.core.management import call_command  # noqa: E402
from django.db import connection  # noqa: E402
from django.test import Client  # noqa: E402
from django.test.utils import CaptureQueriesContext  # noqa: E402

from accounts.models import Player  # noqa: E402
from games.registry import GAMES  # noqa: E402

RUNS = 30
# So few that each has a full rating chart at 1,000 matches, and ten times as many at 10,000.
PLAYERS = 8


def measure() -> dict[str, str]:
    player, rival = (Player.objects.get(username=f"sample-{number}") for number in (1, 2))
    client, game = Client(headers={"host": "localhost"}), next(iter(GAMES))
    client.force_login(player)
    match = player.participations.earliest("match_id").match_id
    pages = {
        "My matches": "/matches/",
        "My matches, all three filters": f"/matches/?game={game}&opponent={rival.pk}&result=won",
        "A match": f"/matches/{match}/",
        "A step of its replay": f"/matches/{match}/replay/?step=20",
        **{f"Stats, {slug}": f"/players/{player.pk}/{slug}/" for slug in GAMES},
        "Leaderboard": f"/leaderboards/{game}/",
    }
    return {name: cost_of(client, path) for name, path in pages.items()}


def cost_of(client: Client, path: str) -> str:
    with CaptureQueriesContext(connection) as captured:
        assert client.get(path).status_code == 200
    queries, wall, cpu = len(captured), [], []
    for _ in range(RUNS):
        started, worked = time.perf_counter(), time.process_time()
        client.get(path)
        wall.append(1000 * (time.perf_counter() - started))
        cpu.append(1000 * (time.process_time() - worked))
    return f"{queries} | {statistics.median(wall):.0f} ({statistics.median(cpu):.0f})"


def main() -> None:
    columns = []
    for more in (1000, 9000):
        call_command("fill_matches", more, players=PLAYERS, distinct=6)
        columns.append(measure())
    print("| Page | Queries, 1,000 | ms (CPU) | Queries, 10,000 | ms (CPU) |")
    for name in columns[0]:
        print(f"| {name} | {columns[0][name]} | {columns[1][name]} |")


if __name__ == "__main__":
    main()

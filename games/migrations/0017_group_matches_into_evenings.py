"""Past matches are grouped into evenings, by the rule that groups new ones."""

from typing import Any

from django.db import migrations

ENDS_AFTER = 6 * 60 * 60 * 1000
MOST_MATCHES = 50


def runs_of_matches(apps: Any) -> list[list[dict[str, Any]]]:
    """A match whose table has been cleaned up joins only one that had the very same players.

    Whoever was at an evening may read all its highlights, so two groups must never share one.
    """
    players: dict[int, set[int]] = {}
    seats = apps.get_model("games", "Participant").objects.exclude(player=None)
    for match, player in seats.filter(match__table=None).values_list("match", "player"):
        players.setdefault(match, set()).add(player)
    runs: list[list[dict[str, Any]]] = []
    latest: dict[object, list[dict[str, Any]]] = {}
    matches = apps.get_model("games", "Match").objects.order_by("pk")
    for match in matches.values("pk", "table", "game", "status", "started_at", "moved_at"):
        company = match["table"] or frozenset(players.get(match["pk"], ()))
        run = latest.get(company, []) if company else []
        is_recent = run and match["started_at"] - run[-1]["moved_at"] < ENDS_AFTER
        if not is_recent or len(run) >= MOST_MATCHES:
            runs.append(run := [])
        run.append(match)
        latest[company] = run
    return runs


def group(apps: Any, schema_editor: Any) -> None:
    evenings, matches, tables = (
        apps.get_model("games", name).objects for name in ("Evening", "Match", "Table")
    )
    runs = runs_of_matches(apps)
    # A table's latest evening is left open. The table ends it if its six hours have passed.
    open_runs = {run[0]["table"]: run for run in runs if run[0]["table"]}
    for run in runs:
        table, last_at = run[0]["table"], run[-1]["moved_at"]
        is_open = open_runs.get(table) is run
        evening = evenings.create(
            table_id=table, started_at=run[0]["started_at"], ended_at=None if is_open else last_at
        )
        matches.filter(pk__in=[match["pk"] for match in run]).update(evening=evening)
        if is_open:
            games = [match["game"] for match in run if match["status"] == "finished"]
            present = {"id": evening.pk, "begun": len(run), "last_at": last_at, "games": games}
            tables.filter(pk=table).update(evening=present | {"scores": None})


class Migration(migrations.Migration):
    dependencies = [("games", "0016_evenings_and_clubs")]
    operations = [migrations.RunPython(group, migrations.RunPython.noop)]

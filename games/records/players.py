"""What becomes of seats, matches and stats when an account is deleted or downloaded."""

from collections.abc import Iterator
from typing import Any

import msgspec
from django.dispatch import receiver

from accounts import signals
from accounts.models import Player
from decks.models import Flag, Thumb
from games.records import clubs, erasing, recaps, replay, reports, summaries
from games.records.recaps import evenings_of, rescore
from games.storage import store
from games.tables import leaving, writing
from games.tables.presence import tables_of


@receiver(signals.deleting)
def forget(player: Player, **signal: Any) -> None:
    erasing.erase_what_they_confided(player)
    erasing.erase_borrowed_names(player)
    player.participations.update(name="", deleted_player=player.pk)
    player.credits.update(name="")
    for code in tables_of(player):
        erasing.erase_at(code, leaving.Forget(player=player.pk))
    rescore(evenings_of(player.pk).values_list("pk", flat=True))


@receiver(signals.exporting)
def export(player: Player, **signal: Any) -> dict[str, Any]:
    def matches() -> Iterator[dict[str, Any]]:
        """A few at a time, so that no query stays open while the download waits for its reader."""
        theirs = summaries.matches_of(player.pk)
        ids = list(theirs.values_list("pk", flat=True))
        for start in range(0, len(ids), 20):
            for match in theirs.filter(pk__in=ids[start : start + 20]):
                summary = msgspec.structs.asdict(summaries.summarise(match, match.seat))
                events = replay.events_seen(match, match.seat)
                yield msgspec.to_builtins(summary | {"events": events})

    return {
        "matches": matches(),
        "evenings": (
            msgspec.to_builtins(recaps.outline(evening))
            for evening in list(evenings_of(player.pk).order_by("pk"))
        ),
        "clubs": [
            msgspec.to_builtins(clubs.summary_of(table))
            for table in map(clubs.table_of, player.clubs.values_list("pk", flat=True))
        ],
        "stats": msgspec.to_builtins(reports.stats_of(player, viewer=player.pk).games),
        "written": [
            {"table": code, **writing.as_card(card)}
            for code in tables_of(player)
            for card in writing.all_by(store.current(code), player.pk)
        ],
        "flags": list(Flag.everything.filter(player_id=player.pk).values("text", "reason")),
        "thumbs": list(Thumb.objects.filter(player_id=player.pk).values("kind", "source_id", "up")),
    }

"""Counting each match exactly once, after the commit that ends it."""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

from django.db import connection, transaction
from django.db.models import Q, QuerySet
from django.dispatch import receiver
from msgspec.structs import replace

from accounts.models import Player
from decks.supply import feedback
from games import models, signals
from games.models import Status
from games.records.ledger import Entry, Finisher, Ledger
from games.registry import GAMES
from games.rules import engine
from games.rules.base import Event
from games.storage import matches, rows
from games.storage.database import OUTAGES

logger = logging.getLogger(__name__)


def lock(players: Collection[int] | None = None) -> None:
    """Makes writers of the same players' totals queue. One order for all rules out deadlock."""
    if not connection.features.has_select_for_update:
        return  # SQLite lets in one writer at a time anyway.
    held = Player.objects.all() if players is None else Player.objects.filter(pk__in=players)
    list(held.select_for_update(no_key=True).order_by("pk").values_list("pk"))


@receiver(signals.match_ended)
def count(match_id: int, **signal: Any) -> None:
    """After a fault, the match stays marked, and `count_waiting` tries again."""
    try:
        with transaction.atomic():
            if rows.update(models.Match, {"id": match_id, "to_count": True}, to_count=False):
                [match] = rows.select(models.Match, id=match_id)
                rated = next(iter(rows.select(models.RatedMatch, match_id=match_id)), None)
                events = events_to_count(match)
                if match.status == Status.FINISHED or rated:
                    add_to_totals(match, rated, events)
                report_plays(match, events)
    except OUTAGES as error:
        logger.warning("Match %d waits for the database: %s", match_id, error)
    except Exception:
        logger.exception("Match %d is not counted yet", match_id)


def events_to_count(match: models.Match) -> list[Event]:
    """Stats are public, and outlive a private pack, so they never learn its topics."""
    rules = GAMES[match.game]
    events: list[Any] = matches.events_to_sum_up(rules, match.pk)
    if rules.card_kind != "fact":
        return events
    frozen = matches.cards_decoder(rules).decode(match.cards)
    return [
        replace(event, topic="") if hasattr(event, "topic") and frozen[event.card].own else event
        for event in events
    ]


def count_waiting() -> None:
    waiting = models.Match.objects.filter(to_count=True, game__in=GAMES)
    for match_id in list(waiting.order_by("moved_at").values_list("pk", flat=True)):
        count(match_id)


def add_to_totals(
    match: models.Match, rated: models.RatedMatch | None, events: list[Event]
) -> None:
    columns = ["player_id", *Finisher._fields[1:]]
    seats = [
        Finisher(*seat) for seat in rows.values(models.Participant, columns, match_id=match.pk)
    ]
    if rated:
        rated.capped = sorted({*rated.capped, *(n for n, seat in enumerate(seats) if seat.left)})
    figures = engine.figures(GAMES[match.game], events, len(seats))
    lock({seat.player for seat in seats if seat.player}.union(rated.players if rated else ()))
    # Made under the lock, so that its id gives the order in which ratings moved.
    rows.create(models.CountedMatch(match_id=match.pk, figures=figures))
    ledger, entry = Ledger(), Entry(match.game, match.moved_at, seats, figures, rated)
    ledger.load(entry)
    ledger.enter(entry)
    ledger.save()


def report_plays(match: models.Match, events: list[Event]) -> None:
    rules = GAMES[match.game]
    if rules.card_kind and (plays := rules.card_plays(events)):
        frozen = matches.cards_decoder(rules).decode(match.cards)
        sourced = [(frozen[play.card].id, play.outcome, play.bet) for play in plays]
        from_packs = [play for play in sourced if play[0] is not None]
        feedback.record_plays(rules.card_kind, from_packs, (frozen[play.card] for play in plays))


def entries(counted: QuerySet[models.CountedMatch]) -> Iterator[Entry]:
    counted = counted.filter(match__game__in=GAMES)
    columns = ("match", "match__game", "match__moved_at", "figures")
    found = list(counted.order_by("pk").values_list(*columns))
    seats = defaultdict(list)
    seated = models.Participant.objects.filter(match__in=counted.values("match"))
    for match, *finisher in seated.values_list("match", *Finisher._fields):
        seats[match].append(Finisher(*finisher))
    rated = models.RatedMatch.objects.filter(match__in=counted.values("match")).in_bulk()
    for match, game, ended_at, figures in found:
        yield Entry(game, ended_at, seats[match], figures, rated.get(match))


@receiver(signals.seats_changed_hands)
def recount(players: Collection[int], **signal: Any) -> None:
    """After matches have passed from one player to another. Ratings stay as they are."""
    lock(players)
    ledger, seats = Ledger(), models.Participant.objects.filter(player__in=players)
    for entry in entries(models.CountedMatch.objects.filter(match__in=seats.values("match"))):
        ledger.enter(entry._replace(rated=None))
    # Other players' totals were only partly seen here, and have not changed.
    theirs = set(players).intersection
    ledger.records = {key: row for key, row in ledger.records.items() if theirs(key)}
    ledger.rivalries = {key: row for key, row in ledger.rivalries.items() if theirs(key)}
    either = Q(player__in=players) | Q(opponent__in=players)
    models.Record.objects.filter(player__in=players, game__in=GAMES).delete()
    models.Rivalry.objects.filter(either, game__in=GAMES).delete()
    ledger.save()

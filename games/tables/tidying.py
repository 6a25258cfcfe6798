"""Clearing away stale tables, and guests who have gone and left nothing behind."""

import contextlib
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef

from accounts.models import Player
from decks.models import Dare, Fact
from decks.writing.discarded import erase_expired
from games import clock, models
from games.rules.base import Millis
from games.storage import matches, store
from games.storage.snapshot import Snapshot
from games.tables import evenings, play
from games.tables.draft import Draft
from guards.refusals import Refusal

KEPT_FOR = 30 * 24 * 60 * 60 * 1000
# A quiz night is set up long before its day, and its QR codes are printed.
QUIZ_KEPT_FOR = 365 * 24 * 60 * 60 * 1000
# Few enough at a time that no move waits long for the database.
GUESTS_AT_ONCE = 100


class Cleared(NamedTuple):
    tables: int
    guests: int


def clean_up(now: Millis) -> Cleared:
    """Safe to run in several processes at once."""
    cutoff = now - KEPT_FOR
    stale = models.Table.objects.filter(changed_at__lt=cutoff).exclude(seats__seen_at__gte=cutoff)
    stale = stale.exclude(pk__in=models.Club.objects.values("pk"))
    tables = sum(remove_table(*table, now) for table in list(stale.values_list("code", "version")))
    models.Evening.objects.filter(table=None, matches=None).delete()
    Session.objects.filter(expire_date__lt=clock.as_datetime(now)).delete()
    erase_expired(clock.as_datetime(now))
    return Cleared(tables, remove_guests(cutoff))


def remove_table(code: str, version: int, now: Millis) -> bool:
    """Unless someone has just come back to it. An unfinished match is closed as abandoned."""
    with contextlib.suppress(Refusal, store.LostRaceError), transaction.atomic():
        draft = Draft(store.load(code), None, now)
        if draft.table.version == version and not is_a_waiting_quiz(draft.table, now):
            play.abandon(draft)
            evenings.end(draft.table)
            store.save(draft)
            models.Table.objects.filter(code=code).delete()
            matches.drop_if_unplayed(draft.table.match.id if draft.table.match else None)
            return True
    return False


def is_a_waiting_quiz(table: Snapshot, now: Millis) -> bool:
    is_ready = bool(table.private_packs and table.host_id) and not table.running
    return is_ready and table.is_in_order and now - table.changed_at < QUIZ_KEPT_FOR


def remove_guests(cutoff: Millis) -> int:
    """Cards written at a table belong to a seat, and so keep their writer."""
    long_ago = clock.as_datetime(cutoff)
    queues = models.Table.objects.exclude(arrivals=[]).values_list("arrivals", flat=True)
    idle = (
        Player.objects.filter(
            is_guest=True,
            date_joined__lt=long_ago,
            participations=None,
            hosted_matches=None,
            held_seats=None,
            credits=None,
            clubs=None,
        )
        .exclude(last_login__gte=long_ago)
        .exclude(daily_attempts__day__date__gte=long_ago.date())
        .exclude(daily_attempts__finished=True)
        .exclude(pk__in=[arrival["person"]["id"] for queue in queues for arrival in queue])
    )
    for model in (Fact, Dare):
        idle = idle.exclude(Exists(model.everything.filter(author=OuterRef("pk"))))
    removed = 0
    while batch := list(idle.values_list("pk", flat=True)[:GUESTS_AT_ONCE]):
        removed += idle.filter(pk__in=batch).delete()[1].get(Player._meta.label, 0)
    return removed

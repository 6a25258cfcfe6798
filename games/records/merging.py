"""What becomes of a guest's seats, matches and stats when they sign in to an account."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Max, Min
from django.dispatch import receiver

from accounts import signals
from accounts.models import Player
from decks.supply import feedback
from games import clock, models
from games.models import Status
from games.records import counting, erasing
from games.records.recaps import evenings_of, rescore
from games.storage.people import Person
from games.tables import hosting
from games.tables.act import act
from games.tables.presence import tables_of


@receiver(signals.merging)
def hand_over(guest: Player, player: Player, **signal: Any) -> None:
    transfer = hosting.Transfer(player=guest.pk, to=Person.of(player, player.language or "en"))
    evenings = list(evenings_of(guest.pk).values_list("pk", flat=True))
    has_played = guest.participations.exists()
    erasing.keep_track_of_names(guest, player)
    settle_shared_matches(guest, player)
    for code in tables_of(guest):
        act(code, None, transfer, clock.now())
    counting.lock([guest.pk, player.pk])
    together = player.participations.values("match")
    guest.participations.exclude(match__in=together).update(player=player)
    # A second seat in a game that is not finished has become a friend's, on the same phone.
    guest.participations.update(player=None, holder=player.pk)
    friends = models.Participant.objects.filter(match__evening__in=evenings, holder=guest.pk)
    friends.update(holder=player.pk)
    guest.credits.update(credited_to=player)
    if has_played:
        counting.recount([guest.pk, player.pk])
    models.ShownHighlight.objects.filter(writer=guest).update(writer=player)
    player.hosted_matches.add(*guest.hosted_matches.values_list("pk", flat=True))
    watched = models.Onlooker.objects.filter(player=player).values("table")
    models.Onlooker.objects.filter(player=guest).exclude(table__in=watched).update(player=player)
    feedback.transfer_flags(guest.pk, player.pk)
    feedback.transfer_thumbs(guest.pk, player.pk)
    rescore(evenings)


@receiver(signals.comparing)
def have_played_at_once(guest: Player, player: Player, **signal: Any) -> bool:
    """One person who changed phone plays one seat after the other, and two people take turns."""
    return any(
        prompts_answered(earlier)[1] >= prompts_answered(later)[0] >= 0
        for earlier, later in seats_in_one_match(guest, player)
    )


def seats_in_one_match(
    guest: Player, player: Player, **which: str
) -> Iterator[list[models.Participant]]:
    """For each match that both sat in, their two seats. The one that was played last is second."""
    own = player.participations.filter(match__in=guest.participations.values("match"), **which)
    for seat in list(own):
        other = guest.participations.get(match=seat.match_id)
        yield sorted([seat, other], key=lambda each: prompts_answered(each)[1])


def settle_shared_matches(guest: Player, player: Player) -> None:
    """Someone who changed phone keeps the seat that they played last, and the better's points."""
    for earlier, later in seats_in_one_match(guest, player, match__status=Status.FINISHED):
        if prompts_answered(earlier)[1] < prompts_answered(later)[0]:
            models.Participant.objects.filter(pk=earlier.pk).update(player=None, credited_to=player)
            models.Participant.objects.filter(pk=later.pk).update(player=player)


def prompts_answered(seat: models.Participant) -> tuple[int, int]:
    """The first and the last, or -1 for a seat that never moved."""
    moves = models.Move.objects.filter(match=seat.match_id, seat=seat.seat)
    found = moves.aggregate(first=Min("prompt", default=-1), last=Max("prompt", default=-1))
    return found["first"], found["last"]

"""Storing a table's evening and its club, and reading an evening's points from its matches."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Count, F, Q, QuerySet
from msgspec.structs import replace

from decks.text import fold
from games import models, signals
from games.models import Status
from games.rules.characters import ROBOT, by_colour
from games.rules.evening import Entrant, Finish, Score, after_a_match
from games.storage.occasions import Credit
from games.storage.snapshot import Snapshot
from games.storage.updates import Update


def character_of(seat: models.Participant) -> str:
    return seat.character or (ROBOT if seat.bot else by_colour(seat.colour))


def entrant(seat: models.Participant) -> Entrant:
    player = seat.credited_to_id or seat.player_id or seat.deleted_player
    return Entrant(player, seat.name, seat.colour, character=character_of(seat))


def entrants_of(match_id: int | None) -> list[Entrant]:
    return [entrant(seat) for seat in models.Participant.objects.filter(match=match_id)]


def scores_of(evenings: Iterable[int]) -> dict[int, list[Score]]:
    """In one query. An evening with no finished match has none."""
    seats = models.Participant.objects.filter(
        match__evening__in=evenings, match__status=Status.FINISHED, bot=False
    )
    matches: dict[tuple[int, int], list[Finish]] = defaultdict(list)
    for seat in seats.annotate(evening=F("match__evening")).order_by("match", "seat"):
        finish = Finish(entrant(seat), seat.place or 0, seat.won, seat.left, seat.team)
        matches[seat.evening, seat.match_id].append(finish)
    scores: dict[int, list[Score]] = defaultdict(list)
    for (evening, _match), finishes in matches.items():
        scores[evening] = after_a_match(scores[evening], finishes)
    return scores


def scores_at(table: Snapshot) -> list[Score]:
    evening = table.evening
    if evening.scores is not None:
        return evening.scores
    return scores_of([evening.id])[evening.id] if evening.id else []


def credited_to(player: int) -> Q:
    return Q(credited_to=player) | Q(credited_to=None, player=player)


def has_rows_to_write(update: Update) -> bool:
    table, before = update.table, update.before
    was, now = before.evening, table.evening
    is_new = bool(now) and now.id is None
    return is_new or was.is_over != now.is_over or table.club != before.club or bool(update.credits)


def save(update: Update) -> None:
    """Before the table's own row is saved, which names the evening and holds its scores."""
    table, was = update.table, update.before.evening
    if was.is_open and (table.evening.is_over or table.evening.id != was.id):
        models.Evening.objects.filter(pk=was.id or 0).update(ended_at=update.now)
    if table.club != update.before.club:
        save_club(update)
    if table.evening and table.evening.id is None:
        row = models.Evening.objects.create(
            table_id=table.id,
            club_id=table.id if table.club else None,
            season=table.club.season,
            started_at=update.now,
        )
        table.evening = replace(table.evening, id=row.pk)
    for credit in update.credits:
        give(credit, table)
    if update.credits:
        outdate_totals(models.Club.objects.filter(pk=table.id))
        table.evening = replace(table.evening, scores=None)
        table.evening = replace(table.evening, scores=scores_at(table))


def save_club(update: Update) -> None:
    table, was = update.table, update.before.club
    if not table.club:
        models.Club.objects.filter(pk=table.id).delete()
        return
    row = models.Club(pk=table.id)
    if not was:
        row.save(force_insert=True)
        models.Evening.objects.filter(pk=table.evening.id or 0).update(club=row, season=1)
    row.members.remove(*set(was.members).difference(table.club.members))
    row.members.add(*set(table.club.members).difference(was.members))


def friends_among(seats: QuerySet[models.Participant]) -> QuerySet[models.Participant]:
    """The seats that were played on someone else's phone, and that nobody has claimed since."""
    return seats.filter(bot=False, player=None, deleted_player=None, credited_to=None)


def give(credit: Credit, table: Snapshot) -> None:
    old, new = credit.old, credit.new
    when = Q(match__evening=table.evening.id or 0)
    when |= Q(match__evening__club=table.id) if credit.for_good else Q()
    seats = models.Participant.objects.filter(when, bot=False)
    if old.player:
        theirs = seats.filter(credited_to(old.player))
        seats.filter(holder=old.player).update(holder=new.player or old.player)
    else:
        names = friends_among(seats).order_by().values_list("name", flat=True).distinct()
        theirs = friends_among(seats).filter(
            name__in=[n for n in names if fold(n) == fold(old.name)]
        )
        if any(not s.player_id and fold(s.name) == fold(old.name) for s in table.seats):
            theirs = theirs.filter(colour=old.colour)  # A namesake keeps their own.
        if credit.holder:
            theirs = theirs.filter(holder=credit.holder)
        # Where two friends of that name played one match, nothing says which of them this is.
        counted = theirs.order_by().values("match").annotate(seats=Count("pk"))
        theirs = theirs.exclude(match__in=[row["match"] for row in counted.filter(seats__gt=1)])
    if new.player is None or new.player == old.player:
        theirs.update(name=new.name)
    else:
        pass_on(theirs, seats, new.player)


def pass_on(
    theirs: QuerySet[models.Participant], seats: QuerySet[models.Participant], new: int
) -> None:
    """A guest's or a friend's matches move whole. An account gives up only their points."""
    # Nobody is two people in one match.
    theirs = theirs.exclude(match__in=seats.filter(credited_to(new)).values("match"))
    has_no_account = Q(player=None, deleted_player=None) | Q(player__is_guest=True)
    moving = theirs.filter(has_no_account).exclude(
        match__in=seats.filter(player=new).values("match")
    )
    owners = set(moving.values_list("player", flat=True))
    moving.update(player=new, credited_to=None)
    theirs.update(credited_to=new)
    if owners:
        signals.seats_changed_hands.send(Snapshot, players={new, *filter(None, owners)})


def outdate_totals(clubs: QuerySet[models.Club]) -> None:
    clubs.update(totals="{}", revision=F("revision") + 1)

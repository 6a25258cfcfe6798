"""Reading and writing a match and its log."""

import logging
from functools import cache
from operator import itemgetter
from typing import Any

import msgspec
from django.db import DatabaseError
from django.db.models import Q

from games import models
from games.models import Status
from games.rules import engine
from games.rules.base import Event, Seat, State
from games.rules.game import AnyGame, Award
from games.rules.own_cards import own_of, without_words
from games.rules.views import StoredEvent
from games.storage import rows, sql
from games.storage.snapshot import RECENT_EVENTS, LiveMatch, Snapshot
from games.storage.sql import as_json
from games.storage.striking import strike_out
from games.storage.updates import Update

logger = logging.getLogger(__name__)


@cache
def cards_decoder(rules: AnyGame) -> "msgspec.json.Decoder[list[Any]]":
    card_type = rules.card_type
    return msgspec.json.Decoder(list[card_type | None] if card_type else list)  # type: ignore[valid-type]


def decode(rules: AnyGame, row: dict[str, Any], known: LiveMatch | None) -> LiveMatch | None:
    """None if the row has no cards and is not the known match, as after restoring a backup."""
    state = msgspec.json.decode(row["state"], type=rules.state_type)
    if row["cards"] is not None:
        cards: Any = cards_decoder(rules).decode(row["cards"])
    elif known and known.state.seed == state.seed:
        cards = known.cards
    else:
        return None
    events = decode_events(msgspec.json.decode(row["events"] or "[]"))
    return LiveMatch(
        id=row["id"],
        cards=cards,
        state=state,
        views=engine.views(rules, state, cards),
        move_count=row["move_count"],
        moved_at=row["moved_at"],
        events=sorted(events, key=itemgetter("seq"))[-RECENT_EVENTS:],
        awards=msgspec.json.decode(row["awards"], type=list[Award]),
        rated=row["rated"],
    )


def decode_events(logged: list[str]) -> list[StoredEvent]:
    return [event for events in msgspec.json.decode(f"[{','.join(logged)}]") for event in events]


def all_events(match_id: int) -> list[StoredEvent]:
    return decode_events(
        [row[0] for row in rows.values(models.Move, ["events"], match_id=match_id)]
    )


def events_to_sum_up(rules: AnyGame, match_id: int) -> list[Event]:
    """Those that a game's figures, feats and marks are made from."""
    if not rules.summed_event:
        return engine.read_events(rules, all_events(match_id))
    has_one = f'"type":"{rules.summed_event}"'
    moves = models.Move.objects.filter(match=match_id, events__contains=has_one)
    return engine.read_events(rules, decode_events(list(moves.values_list("events", flat=True))))


def save(update: Update) -> None:
    table, match = update.table, update.table.match
    last = update.before.match
    if last and not last.state.ending and (match is None or match.id != last.id):
        drop_if_unplayed(last.id)
    if match is None:
        return
    is_new = match.id is None
    match_id = match.id = match.id or create(update, match)
    if update.unsaid:
        strike_out(match_id, update.unsaid)
    log_moves(update, match_id)
    if update.before.running and table.seats != update.before.seats:
        follow_seats(update, match_id)
    if table.running and (is_new or table.host_id != update.before.host_id):
        note_host(table, match_id)
    if update.before.running and table.is_clean != update.before.is_clean:
        models.Match.objects.filter(pk=match_id).update(family=table.is_clean)
    if match.rated:
        note_interference(update, match_id)
    if update.ends_match:
        close(update, match, match_id)
    elif update.moves and not is_new:
        rows.update(models.Match, {"id": match_id}, **progress(match))


def drop_if_unplayed(match_id: int | None) -> None:
    """For when its table is done with it. One that can move a rating is kept."""
    unplayed = models.Match.objects.filter(id__in=[match_id], status=Status.ABANDONED)
    is_penalised = Q(rated__forfeited_by__isnull=False) | Q(participants__left=True)
    unplayed = unplayed.exclude(moves__seat__gte=0)
    unplayed.exclude(pk__in=unplayed.filter(is_penalised, rated__isnull=False)).delete()


def progress(match: LiveMatch) -> dict[str, Any]:
    return {
        "state": as_json(match.state),
        "move_count": match.move_count,
        "moved_at": match.moved_at,
    }


def create(update: Update, match: LiveMatch) -> int:
    table = update.table
    row = models.Match(
        table_id=table.id,
        evening_id=table.evening.id,
        game=table.game,
        preset=table.preset,
        options=table.options,
        family=table.is_clean,
        teams=table.teams_in_play,
        started_at=update.now,
        **progress(match),
    )
    row.pk = rows.create(row)
    rows.update(models.Table, {"id": table.id}, match_id=row.pk)
    if match.cards:
        frozen = models.FrozenCards(match_id=row.pk, cards=as_json(match.cards))
        rows.insert(models.FrozenCards, [frozen])
    add_participants(table, row.pk, first=0)
    if match.rated:
        models.RatedMatch.objects.create(
            match=row,
            players=[sitter.player_id for sitter in table.players],
            absent=[seat for seat, sitter in enumerate(table.players) if not sitter.connected],
        )
    return row.pk


def add_participants(table: Snapshot, match_id: int, first: Seat) -> None:
    added = (
        models.Participant(
            match_id=match_id,
            seat=seat,
            name=sitter.name,
            colour=sitter.colour,
            character=table.roster.characters[seat],
            player_id=sitter.player_id,
            holder=None if sitter.player_id else sitter.holder_id,
            bot=sitter.bot,
            team=sitter.team if table.teams_in_play else None,
        )
        for seat, sitter in enumerate(table.players[first:], first)
    )
    rows.insert(models.Participant, added)


def note_host(table: Snapshot, match_id: int) -> None:
    if table.host_id and (table.is_in_order or not table.seats_played_by(table.host_id)):
        models.Match(pk=match_id).hosts.add(table.host_id)


def note_interference(update: Update, match_id: int) -> None:
    for field, seat in (("meddlers", update.meddler), ("capped", update.time_giver)):
        if seat is not None:
            rated = models.RatedMatch.objects.filter(match=match_id)
            rated.update(**{field: sorted({*rated.values_list(field, flat=True).get(), seat})})
    if update.forfeiter is not None:
        models.RatedMatch.objects.filter(match=match_id).update(forfeited_by=update.forfeiter)


def follow_seats(update: Update, match_id: int) -> None:
    """A guest's match goes with the seat. An account's stays with the account that began it."""
    seats, before = models.Participant.objects.filter(match=match_id), update.before.players
    add_participants(update.table, match_id, first=len(before))
    for seat, (old, new) in enumerate(zip(before, update.table.players, strict=False)):
        if new.name != old.name:
            seats.filter(seat=seat, name=old.name).update(name=new.name)
        if new.player_id in (None, old.player_id) or seats.filter(player=new.player_id).exists():
            continue
        unclaimed = Q(player__is_guest=True) | Q(player=None, deleted_player=None)
        seats.filter(unclaimed, seat=seat).update(player=new.player_id)


def log_moves(update: Update, match_id: int) -> None:
    moves = (
        models.Move(
            match_id=match_id,
            number=logged.number,
            prompt=logged.prompt,
            seat=logged.seat,
            move=as_json(logged.move),
            events=as_json(logged.events),
            changes=as_json(logged.changes),
            at=update.now,
        )
        for logged in update.moves
    )
    rows.insert(models.Move, moves)


def close(update: Update, match: LiveMatch, match_id: int) -> None:
    """Store the result, and drop the cards that nobody saw. It is counted after the commit."""
    rules, state = update.table.rules, match.state
    revealed = set(rules.revealed(state))
    kept = engine.shown(rules, state)
    match.cards = [card if n in kept else None for n, card in enumerate(match.cards)]
    for n in (n for n in state.thrown_out if own_of(match.cards[n])):
        match.cards[n] = without_words(match.cards[n])
    if state.ending:
        match.awards = awards_of(rules, match_id, state)
    save_places(update, match, match_id)
    rows.update(
        models.Match,
        {"id": match_id},
        status=Status.FINISHED if state.ending else Status.ABANDONED,
        revealed=[match.cards[n].id for n in sorted(revealed) if match.cards[n].id is not None],
        awards=msgspec.to_builtins(match.awards),
        ended_by_host=update.ended_by_host,
        to_count=True,
        **progress(match),
    )
    if match.cards:
        rows.update(models.FrozenCards, {"match_id": match_id}, cards=as_json(match.cards))


def save_places(update: Update, match: LiveMatch, match_id: int) -> None:
    rules, state = update.table.rules, match.state
    winners = set(engine.result(rules, state).winners if state.ending else ())
    places = engine.standings(rules, state) if state.ending else [None for _ in state.seats]
    characters = update.table.roster.characters
    sql.write_places(
        [(p, n in winners, state.left[n], characters[n], match_id, n) for n, p in enumerate(places)]
    )


def awards_of(rules: AnyGame, match_id: int, state: State) -> list[Award]:
    """They come from a game's figures, where a fault must not stop the match from ending."""
    try:
        events = events_to_sum_up(rules, match_id)
        return engine.awards(rules, events, len(state.seats), state.present)
    except DatabaseError:
        raise  # The transaction is spoilt, and is tried again.
    except Exception:
        logger.exception("Match %d ends with no awards", match_id)
        return []

"""What a table remembers about a person apart from their seat: news, wins, cards and choices."""

from collections.abc import Iterable

from msgspec.structs import replace

from games.storage.people import News, Note, Sitter, Tally
from games.storage.snapshot import Snapshot
from games.tables.commands import Command, Rights
from games.tables.draft import Draft

# Past this many notes, the oldest goes.
MOST_KEPT = 32
# A whole table of the largest size can get up, and lose nothing.
MOST_TALLIES = 330


def tell(draft: Draft, player_id: int | None, news: News) -> None:
    if player_id is not None:
        clear(draft, player_id)
        draft.table.notes = [*draft.table.notes, Note(player_id, news)][-MOST_KEPT:]


def clear(draft: Draft, player_id: int | None) -> None:
    draft.table.notes = [note for note in draft.table.notes if note.player_id != player_id]


def news_for(table: Snapshot, player_id: int | None) -> News | None:
    news = next((note.news for note in table.notes if note.player_id == player_id), None)
    return None if news == "made_host" and player_id != table.host_id else news


class Acknowledge(Command):
    """Put away your `news`."""

    rights = Rights.PLAYER

    def run(self, draft: Draft) -> None:
        clear(draft, draft.person().id)


def make_host(draft: Draft, player_id: int | None) -> None:
    if player_id != draft.table.host_id:
        draft.table.host_id, draft.table.private_packs = player_id, []
        draft.table.choices = [replace(choice, private_packs=[]) for choice in draft.table.choices]
        tell(draft, player_id, "made_host")


def friend_name(sitter: Sitter) -> str:
    return "" if sitter.player_id else sitter.name.casefold()


def tally_of(sitter: Sitter, has_written: bool) -> Tally:
    seat_id = sitter.id if has_written else None
    tally = Tally(sitter.holder_id or 0, friend_name(sitter), sitter.wins, seat_id, sitter.simple)
    return replace(tally, avatar=sitter.avatar, language=sitter.language) if tally.friend else tally


def keep_tallies(draft: Draft, leavers: Iterable[Sitter]) -> None:
    writers = {card.seat_id for card in draft.table.written}
    theirs = (tally_of(s, s.id in writers) for s in leavers if s.holder_id)
    kept = [tally for tally in theirs if tally.wins or tally.outlasts_the_evening]
    waiting = {card.seat_id for card in draft.table.written if not card.dealt}
    # Past the limit, the oldest go, and those whose cards have yet to be dealt go last.
    tallies = sorted([*draft.table.tallies, *kept], key=lambda tally: tally.seat_id in waiting)
    draft.table.tallies = tallies[-MOST_TALLIES:]


def with_kept_tally(draft: Draft, sitter: Sitter) -> Sitter:
    """Someone who has changed phone or signed in may have several, which become one."""
    table, who = draft.table, (sitter.holder_id, friend_name(sitter))
    theirs = [tally for tally in table.tallies if (tally.holder_id, tally.friend) == who]
    if not theirs:
        return sitter
    table.tallies = [tally for tally in table.tallies if tally not in theirs]
    seat_ids = [tally.seat_id for tally in theirs if tally.seat_id]
    table.written = [
        replace(card, seat_id=seat_ids[0]) if card.seat_id in seat_ids else card
        for card in table.written
    ]
    return replace(
        sitter,
        wins=sum(tally.wins for tally in theirs),
        id=next(iter(seat_ids), None),
        simple=theirs[-1].simple,
        avatar=sitter.avatar or theirs[-1].avatar,
        language=sitter.language or theirs[-1].language,
    )


def transfer(draft: Draft, old: int, new: int) -> None:
    clear(draft, old)
    tallies = draft.table.tallies
    draft.table.tallies = [replace(t, holder_id=new) if t.holder_id == old else t for t in tallies]


def forget(draft: Draft, player_id: int) -> None:
    clear(draft, player_id)
    draft.table.tallies = [tally for tally in draft.table.tallies if tally.holder_id != player_id]

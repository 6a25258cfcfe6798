"""Gathering a table's own cards for a deal, from its lobby and the host's private packs."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import chain, zip_longest
from random import Random
from typing import Literal, NamedTuple

from django.db.models import QuerySet
from msgspec import Struct

from decks.access import playable_by
from decks.models import Pack, card_model
from decks.supply import drawing
from decks.supply.cards import ANY_CARD, Suiting
from decks.supply.drawing import Audience, Dealt
from decks.supply.heard import Heard
from decks.supply.in_order import first_facts
from decks.supply.stock import Coverage, stock_of
from decks.text import text_key
from decks.vocabulary import SINGLE_FACTS, DareKind
from games.rules.own_cards import OWN, own_of
from games.storage.snapshot import Snapshot, Written
from games.tables import family, writing

# Of the facts, or of each kind of dare. It is half of a rulebook game with a lot of wrong calls.
MOST_FROM_PACKS = 120


def suiting(table: Snapshot) -> Suiting:
    """A writer knows what fills their gap, so a game of gaps leaves its players' facts out."""
    language = table.gap_language
    players = (sitter.player_id for sitter in table.players if language and sitter.player_id)
    return Suiting(tuple(table.leave_out), table.family, language, tuple(players))


def private_packs_for(table: Snapshot) -> QuerySet[Pack]:
    """Those that the host may choose. A game that does not ask for them cannot keep them secret."""
    if not table.rules.plays_own_cards:
        return Pack.everything.none()
    return playable_by(table.host_id).filter(kind=table.rules.card_kind).exclude(owner=None)


def chosen_packs(table: Snapshot) -> list[int]:
    """A pack may have been taken back since it was chosen."""
    if not table.private_packs:
        return []
    return list(
        private_packs_for(table).filter(pk__in=table.private_packs).values_list("pk", flat=True)
    )


def wanted_from_packs(table: Snapshot) -> dict[str, int]:
    decks = [SINGLE_FACTS] if table.rules.card_kind == "fact" else DareKind.values
    return dict.fromkeys(decks, MOST_FROM_PACKS)


def waiting(table: Snapshot) -> list[Written]:
    """Two players may have written the same words. The first to do so is their writer."""
    if not writing.is_open(table):
        return []
    written = [card for seat in range(len(table.seats)) for card in table.cards_written_by(seat)]
    latest_first = sorted(written, key=lambda card: -card.id)
    firsts = {text_key(card.text): card.id for card in latest_first}.values()
    return [card for card in written if card.id in firsts]


def to_be_dealt(table: Snapshot) -> list[Written]:
    """A card may have been written before Family was turned on."""
    return [card for card in waiting(table) if family.allows(table, " ".join(card.words))]


def gather(table: Snapshot, chance: Random, audience: Audience) -> list[Dealt]:
    """The writers take turns, each with what they wrote in the lobby first."""
    seat_by_id = {sitter.id: seat for seat, sitter in enumerate(table.players)}
    seat_by_player = {s.player_id: seat for seat, s in enumerate(table.players) if s.player_id}
    by_writer: dict[tuple[int | None, int | None], list[Dealt]] = defaultdict(list)

    written = to_be_dealt(table)
    for note in chance.sample(written, len(written)):
        seat = seat_by_id.get(note.seat_id)
        own = {"writer": seat, "written": note.id}
        writer = (seat, note.seat_id if seat is None else None)
        by_writer[writer].append({**writing.as_card(note), "id": None, "own": own})

    if packs := chosen_packs(table):
        # A card that its writer has kept is both here and in their pack.
        wanted, taken = wanted_from_packs(table), {text_key(note.text) for note in written}
        drawn = drawing.draw(packs, wanted, chance, audience)
        drawn = [c for c in chance.sample(drawn, len(drawn)) if text_key(c["text"]) not in taken]
        for card in sorted(drawn, key=lambda card: card["id"] in audience.heard):
            seat = seat_by_player.get(card.get("writer_id", 0))
            writer = (seat, card.get("writer_id") if seat is None else None)
            by_writer[writer].append({**card, "kind": card["deck"], "own": {"writer": seat}})

    in_turn = zip_longest(*chance.sample(list(by_writer.values()), len(by_writer)))
    return [{**card, "deck": OWN} for card in chain(*in_turn) if card]


def in_order(table: Snapshot) -> list[Dealt]:
    seats = {sitter.player_id: n for n, sitter in enumerate(table.players) if sitter.player_id}
    facts = first_facts(chosen_packs(table), MOST_FROM_PACKS, table.family)
    return [fact | {"deck": OWN, "own": {"writer": seats.get(fact["writer_id"])}} for fact in facts]


def dealt_of(table: Snapshot, player_id: int | None) -> tuple[int, ...]:
    """The frozen cards that this player added to a private pack."""
    assert table.match
    own = {card.id: n for n, card in enumerate(table.match.cards) if own_of(card) and card.id}
    if not (own and table.rules.card_kind):
        return ()
    theirs = card_model(table.rules.card_kind).everything.filter(pk__in=own, author=player_id)
    return tuple(sorted(own[pk] for pk in theirs.values_list("pk", flat=True)))


class PrivateCard(NamedTuple):
    id: int
    writer: int | None
    text_key: str


class PrivateStock(NamedTuple):
    """What the chosen private packs hold."""

    packs: list[int] = []
    cards: dict[str, list[PrivateCard]] = {}
    coverage: Coverage = {}
    # Those that do not suit the table.
    unsuitable: int = 0

    @classmethod
    def at(cls, table: Snapshot) -> "PrivateStock":
        if not (packs := chosen_packs(table)):
            return cls()
        stock, cards = stock_of(packs, suiting(table)), defaultdict(list)
        every = stock if suiting(table) == ANY_CARD else stock_of(packs)
        keys = card_model(table.rules.card_kind or "").everything.filter(pack__in=packs)
        for pk, key in keys.order_by("pk").values_list("pk", "text_key"):
            if shelf := stock.shelf_of.get(pk):
                cards[shelf.deck].append(PrivateCard(pk, shelf.writer, key))
        return cls(packs, cards, stock.coverage, len(every.shelf_of) - len(stock.shelf_of))


class OwnDeal(Struct):
    """How many of the table's own cards there are, and how many the game will deal at most."""

    count: int
    dealt: int
    why_not_more: list[Literal["unsuitable", "alone", "heard", "room"]]


def forecast(
    table: Snapshot, stock: PrivateStock, supply: Mapping[str, int], heard: Heard
) -> OwnDeal:
    written = to_be_dealt(table)
    taken = {text_key(card.text) for card in written}
    packed = [[c for c in each if c.text_key not in taken] for each in stock.cards.values()]
    suitable = len(written) + sum(map(len, packed))
    count = suitable + stock.unsuitable + len(waiting(table)) - len(written)
    if len(table.players) == 1 == table.rules.min_players:  # Nobody calls what they wrote.
        [alone] = table.players
        written = [card for card in written if card.seat_id != alone.id]
        packed = [[card for card in each if card.writer != alone.player_id] for each in packed]
    fair = len(written) + sum(map(len, packed))
    packed = [[card for card in each if card.id not in heard] for each in packed]
    unheard = len(written) + sum(map(len, packed))
    dealt = len(written) + sum(min(len(each), MOST_FROM_PACKS) for each in packed)
    if (room := table.rules.room_for_own_cards(table.typed_options, supply)) is not None:
        dealt = min(dealt, room)
    deal = OwnDeal(count, dealt, [])
    if suitable < count:
        deal.why_not_more.append("unsuitable")
    if fair < suitable:
        deal.why_not_more.append("alone")
    if unheard < fair:
        deal.why_not_more.append("heard")
    if dealt < unheard:
        deal.why_not_more.append("room")
    return deal

"""What the lobby can tell about the cards before they are dealt."""

from typing import NamedTuple

from decks.supply import drawing
from decks.supply.cards import (
    PackChoice,
    in_decks,
    stock_by_pack,
)
from decks.supply.heard import Heard
from decks.supply.stock import Coverage
from games.rules.base import Seat
from games.storage.snapshot import Snapshot
from games.tables import own_cards
from games.tables.dealing import read_at, seen_before
from games.tables.own_cards import suiting
from games.tables.pack_choice import packs_on_offer, stock_at


class AvailableCards(NamedTuple):
    """What the lobby needs to know about cards."""

    packs: list[PackChoice]
    counts: dict[str, int]
    coverage: Coverage = {}
    private: own_cards.PrivateStock = own_cards.PrivateStock()
    heard: Heard = {}
    # Of the public packs: all their topics, and the cards in the chosen ones that nobody has heard.
    topics: list[str] = []
    unheard: int | None = None

    def private_packs(self, table: Snapshot) -> list[int]:
        """In the lobby, less any that were taken back or deleted since they were chosen."""
        return table.private_packs if self is NO_CARDS else self.private.packs

    def own_deal(self, table: Snapshot) -> own_cards.OwnDeal | None:
        if self is NO_CARDS or not table.rules.plays_own_cards:
            return None
        heard = self.heard if table.rules.avoids_seen_cards(table.typed_options) else {}
        return own_cards.forecast(table, self.private, self.counts, heard)

    def suffice(self, table: Snapshot) -> bool:
        own = self.own_deal(table) if table.is_in_order else None
        return table.rules.can_deal(dict.fromkeys(self.counts, own.dealt) if own else self.counts)

    def left_out(self, table: Snapshot) -> list[Seat]:
        """Who may be dealt a card that they cannot read."""
        if not (lacking := self.languages_lacking(table)):
            return []
        seats = [seat for seat, language in enumerate(table.languages) if language in lacking]
        return [seat for seat in seats if not table.seats[seat].watching]

    def languages_lacking(self, table: Snapshot) -> set[str]:
        if self is NO_CARDS:
            return set()
        wanted, read = table.rules.wanted(table.typed_options, len(table.players)), read_at(table)
        lacking = drawing.left_out(self.coverage, wanted, read)
        lacking |= drawing.left_out(self.private.coverage, own_cards.wanted_from_packs(table), read)
        written = own_cards.to_be_dealt(table)
        lacking.update(*(read - {card.language, *card.translations} for card in written))
        return lacking


NO_CARDS = AvailableCards([], {})


def what_decides_the_cards(table: Snapshot) -> object:
    chosen = (table.packs, table.private_packs, table.topics)
    ears = table.is_in_order or (table.seq, {sitter.player_id for sitter in table.players})
    return table.game, table.host_id, suiting(table), chosen, ears


def available_cards(table: Snapshot, *, with_packs: bool = True) -> AvailableCards:
    rules = table.rules
    if not rules.needs:
        return NO_CARDS
    every, heard = stock_at(table), {} if table.is_in_order else seen_before(table)
    stock, private = every.within(table.topics), own_cards.PrivateStock.at(table)
    return AvailableCards(
        packs=packs_on_offer(table) if with_packs else [],
        counts=in_decks(stock.counts, rules.needs),
        coverage=stock.coverage,
        private=private,
        heard=heard,
        topics=every.topics,
        unheard=stock.counts.total() - len(stock.among(heard)),
    )


def private_cards_have_changed(table: Snapshot, known: AvailableCards) -> bool:
    """Packs are taken back, deleted and added to without the table being told."""
    offered = {pack.id for pack in known.packs if pack.private}
    stocked = {
        n for n, cards in stock_by_pack(list(own_cards.private_packs_for(table))).items() if cards
    }
    return stocked != offered or own_cards.PrivateStock.at(table) != known.private

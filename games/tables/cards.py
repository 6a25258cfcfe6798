"""Where tables meet `decks`: choosing packs, dealing from them, and reporting back."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any, Literal, NamedTuple

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from decks.supply import drawing, feedback
from decks.supply.cards import (
    PackChoice,
    choices_of,
    in_decks,
    listed_packs,
    packs_of,
    stock_by_pack,
)
from decks.supply.drawing import Audience
from decks.supply.heard import Heard, cards_with, with_copies
from decks.supply.stock import Coverage, Stock, stock_of
from decks.text import text_key
from decks.vocabulary import NEEDS
from games import models
from games.registry import GAMES
from games.rules.base import Seat
from games.rules.game import AnyGame, is_from_a_pack
from games.storage.snapshot import Snapshot
from games.tables import own_cards
from games.tables.commands import Command, Rights
from games.tables.draft import Draft
from games.tables.own_cards import suiting
from guards.refusals import Refusal

MATCHES_REMEMBERED = 200


def default_packs(rules: AnyGame, language: str) -> list[int]:
    offers = listed_packs(rules.card_kind, rules.needs) if rules.needs else []
    playable = [pack for pack in offers if rules.can_deal(pack.counts)]
    playable.sort(key=lambda pack: (language not in pack.languages, "en" not in pack.languages))
    return [pack.id for pack in playable[:1]]


def choose_packs(draft: Draft, ids: list[int]) -> None:
    """Someone else's private pack is refused just as one that does not exist."""
    table, kind = draft.table, draft.table.rules.card_kind
    public = set(packs_of(kind).filter(pk__in=ids).values_list("pk", flat=True))
    private = own_cards.private_packs_for(table).filter(pk__in=ids) if kind else []
    table.packs, table.private_packs = sorted(public), sorted(pack.pk for pack in private)
    if unknown := set(ids) - public - set(table.private_packs):
        raise Refusal("invalid", _("This game has no pack %(id)d."), id=min(unknown))
    if not ids:
        table.packs = default_packs(table.rules, draft.person().language)


def choose_topics(table: Snapshot, topics: list[str]) -> None:
    known = stock_at(table).topics if topics else []
    if unknown := set(topics).difference(known):
        message = _("The chosen packs have no topic “%(topic)s”.")
        raise Refusal("invalid", message, topic=min(unknown))
    table.topics = sorted(set(topics))


def stock_at(table: Snapshot) -> Stock:
    return stock_of(packs_to_draw_from(table) if table.rules.needs else [], suiting(table))


def packs_to_draw_from(table: Snapshot) -> list[int]:
    """The starter pack fills up a game for which no public pack is chosen."""
    if table.is_in_order:
        return []
    private = [] if table.rules.plays_own_cards else own_cards.chosen_packs(table)
    if table.packs:
        return table.packs + private
    return default_packs(table.rules, "en") + private


def checked_needs(needs: list[str]) -> list[str]:
    if not set(needs) <= NEEDS.keys():
        message = _("Cards can be left out for needing: %(needs)s.")
        raise Refusal("invalid", message, needs=", ".join(NEEDS))
    return sorted(set(needs))


def deal(table: Snapshot, chance: Random) -> list[Any]:
    rules, options, players = table.rules, table.options_in_play, len(table.players)
    if not rules.needs:
        return rules.deal(options, players, [], (), chance)
    if table.is_in_order:
        return deal_in_order(table, chance)
    seen = seen_before(table) if rules.avoids_seen_cards(options) else {}
    wanted = rules.wanted(options, players)
    audience = Audience(suiting(table), languages=read_at(table), heard=seen)
    own = own_cards.gather(table, chance, audience) if rules.plays_own_cards else []
    taken = cards_with(rules.card_kind or "", (text_key(card["text"]) for card in own))
    audience = audience._replace(topics=table.topics, taken=taken)
    cards = drawing.draw(packs_to_draw_from(table), wanted, chance, audience)
    if not rules.can_deal(Counter(card["deck"] for card in cards)):
        raise Refusal("too_few_cards", _("The chosen packs have too few cards for a game."))
    if own:
        singles = [each for card in cards for each in card.get("facts", [card])]
        if any(card["id"] not in seen for card in singles + own):
            own = [card for card in own if card["id"] not in seen]  # Those come after all others.
        drawn = {text_key(card["text"]) for card in singles}  # If the packs could not do without.
        cards += [card for card in own if text_key(card["text"]) not in drawn]
    dealt = rules.deal(options, players, cards, seen, chance)
    return dealt + rules.deal_built_in(options, built_in_met(table), table.family, chance)


def built_in_met(table: Snapshot) -> Iterator[int]:
    """The game's own cards that have come up at this table, the latest last."""
    earlier = models.Match.objects.filter(table=table.id, game=table.game).order_by("-pk")
    for revealed in list(earlier.values_list("revealed", flat=True)[:MATCHES_REMEMBERED])[::-1]:
        yield from (card for card in revealed if card < 0)


def deal_in_order(table: Snapshot, chance: Random) -> list[Any]:
    rules, supply = table.rules, own_cards.in_order(table)
    dealt = rules.deal(table.typed_options, len(table.players), supply, (), chance)
    if not rules.can_deal(dict.fromkeys(rules.needs, len(dealt))):
        message = _("To play in order, choose packs of your own that have enough cards for a game.")
        raise Refusal("too_few_cards", message)
    return dealt


def read_at(table: Snapshot) -> frozenset[str]:
    spoken = zip(table.seats, table.languages, strict=True)
    return frozenset(language for sitter, language in spoken if language and not sitter.watching)


def seen_before(table: Snapshot) -> Heard:
    """In any game that deals this kind of card."""
    games = [slug for slug, rules in GAMES.items() if rules.card_kind == table.rules.card_kind]
    players = [sitter.player_id for sitter in table.players if sitter.player_id]
    theirs = models.Participant.objects.filter(player__in=players).values("match")
    earlier = models.Match.objects.filter(Q(pk__in=theirs) | Q(table=table.id), game__in=games)
    revealed = earlier.order_by("-pk").values_list("revealed", flat=True)[:MATCHES_REMEMBERED]
    heard = {card: when for when, cards in enumerate(list(revealed)[::-1], 1) for card in cards}
    return with_copies(table.rules.card_kind or "", heard)


def flaggable(table: Snapshot) -> list[int]:
    """The revealed cards that came from a pack, the latest last."""
    if (match := table.match) is None or not table.rules.card_kind:
        return []
    return [n for n in table.rules.revealed(match.state) if is_from_a_pack(match.cards[n])]


class Flag(Command):
    """Flag a revealed card for the editors or, if it is private, for the owner of its pack."""

    rights = Rights.SEATED
    route = "flags"
    card: int
    reason: Literal["wrong", "unclear", "unkind"]

    def run(self, draft: Draft) -> None:
        table = draft.table
        if table.match is None or self.card not in flaggable(table):
            raise Refusal("invalid", _("Only a card that has been revealed can be flagged."))
        kind, card, person = table.rules.card_kind, table.match.cards[self.card], draft.person()
        assert kind
        language, words = table.viewer(person.languages).wording(self.card)
        feedback.flag_card(kind, card.id, self.reason, person.id, words.text, language)


def card_to_thumb(table: Snapshot) -> int | None:
    """From its reveal or its verdict until the next card comes."""
    if (match := table.running) is None or not (shown := flaggable(table)):
        return None
    in_play = table.rules.card_to_throw_out(match.state)
    is_settled = in_play is None or (in_play == shown[-1] and table.rules.card_kind == "fact")
    return shown[-1] if is_settled and shown[-1] == table.rules.revealed(match.state)[-1] else None


class Thumb(Command):
    """Give a revealed card a thumb up or down, in place of your last."""

    rights = Rights.SEATED
    route = "thumbs"
    card: int
    up: bool

    def run(self, draft: Draft) -> None:
        table = draft.table
        if table.match is None or self.card not in flaggable(table):
            raise Refusal("invalid", _("Only a card that has been revealed can get a thumb."))
        kind, card = table.rules.card_kind or "", table.match.cards[self.card]
        feedback.give_thumb(kind, card.id, draft.person().id, up=self.up)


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


def packs_on_offer(table: Snapshot) -> list[PackChoice]:
    """The host's own come first, and then those given to them."""
    private = sorted(own_cards.private_packs_for(table), key=lambda p: p.owner_id != table.host_id)
    rules = table.rules
    return choices_of(private, rules.needs) + listed_packs(
        rules.card_kind, rules.needs, table.packs
    )

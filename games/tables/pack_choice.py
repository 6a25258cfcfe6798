"""Which packs and topics a table deals from."""

from django.utils.translation import gettext_lazy as _

from decks.supply.cards import (
    PackChoice,
    choices_of,
    listed_packs,
    packs_of,
)
from decks.supply.stock import Stock, stock_of
from decks.vocabulary import NEEDS
from games.rules.game import AnyGame
from games.storage.snapshot import Snapshot
from games.tables import own_cards
from games.tables.draft import Draft
from games.tables.own_cards import suiting
from guards.refusals import Refusal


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
    return table.packs or default_packs(table.rules, "en")


def checked_needs(needs: list[str]) -> list[str]:
    if not set(needs) <= NEEDS.keys():
        message = _("Cards can be left out for needing: %(needs)s.")
        raise Refusal("invalid", message, needs=", ".join(NEEDS))
    return sorted(set(needs))


def packs_on_offer(table: Snapshot) -> list[PackChoice]:
    """The host's own come first, and then those given to them."""
    private = sorted(own_cards.private_packs_for(table), key=lambda p: p.owner_id != table.host_id)
    rules = table.rules
    return choices_of(private, rules.needs) + listed_packs(
        rules.card_kind, rules.needs, table.packs
    )

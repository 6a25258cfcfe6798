"""Dealing private packs whole, in the order that their owners gave them."""

from decks.models.cards import OWNERS_ORDER
from decks.supply.cards import published_facts
from decks.supply.drawing import Dealt, read_cards
from decks.vocabulary import SINGLE_FACTS


def first_facts(pack_ids: list[int], most: int, for_children: bool) -> list[Dealt]:
    """The older pack comes first. A text that two of them have comes once."""
    facts = published_facts(pack_ids).filter(**{"children": True} if for_children else {})
    firsts: dict[object, int] = {}
    for pk, key in facts.order_by("pack_id", OWNERS_ORDER).values_list("pk", "text_key"):
        firsts.setdefault(key or pk, pk)
    return read_cards(pack_ids, SINGLE_FACTS, list(firsts.values())[:most])

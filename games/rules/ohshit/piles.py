"""What a card does to the pile it is played on."""

from collections.abc import Sequence
from typing import NamedTuple

from games.rules.ohshit.state import COLOURS, POOS, Card

MATCH = 3


class Effect(NamedTuple):
    pile: list[Card]
    constipated: bool
    popped: list[Card]
    flushed: list[Card]
    futile: bool


def longest_match(pile: Sequence[Card]) -> int:
    return max(map(pile.count, COLOURS)) + pile.count("unicorn")


def effect_of(card: Card, before: list[Card], was_constipated: bool) -> Effect:
    pile, constipated, popped = before, was_constipated, before[:0]
    if card in POOS:
        pile = [*before, card]
    elif card == "constipation":
        constipated = True
    elif card == "suppository":
        pile, popped, constipated = before[:-1], before[-1:], False

    if pile and not constipated and (card == "toilet" or longest_match(pile) >= MATCH):
        return Effect([], constipated, popped, flushed=pile, futile=False)
    futile = (pile, constipated) == (before, was_constipated)
    return Effect(pile, constipated, popped, flushed=[], futile=futile)

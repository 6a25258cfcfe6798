"""A table's own cards: those written in its lobby, and those of the host's private packs."""

from collections.abc import Collection, Sequence
from itertools import chain, zip_longest
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from games.rules.base import Seat, State

# The deck that they come in, fairly ordered, to a game that `plays_own_cards`.
OWN = "own"
# What stands in place of words that have been erased, or that a reader may not see.
STRUCK = "…"


class Own(Struct, frozen=True, omit_defaults=True):
    # A seat and never a name, so that erasing a player's name leaves none on a card.
    writer: Seat | None = None
    # Its id in the lobby, if it was written there.
    written: int | None = None


def own_of(card: Any) -> Own | None:
    return getattr(card, "own", None)


def writer_of(card: Any) -> Seat | None:
    return own.writer if (own := own_of(card)) else None


def with_own_cards_between(cards: list[Any], seen: Collection[int], chance: Random) -> list[Any]:
    """In the order of play: the unheard first, and every second one the table's own."""
    own, rest = [c for c in cards if own_of(c)], [c for c in cards if not own_of(c)]
    rest = sorted(chance.sample(rest, len(rest)), key=lambda card: card.id in seen)
    return [card for card in chain(*zip_longest(rest, own)) if card]


def take_own_card(
    state: State, cards: Sequence[Any], *, not_by: Seat, best_by: Seat | None = None
) -> int | None:
    allowed = [index for index in state.own_cards if writer_of(cards[index]) != not_by]
    best = [
        index for index in allowed if best_by is not None and writer_of(cards[index]) == best_by
    ]
    taken = next(iter(best or allowed), None)
    if taken is not None:
        state.own_cards.remove(taken)
    return taken


def withdrawal_id(card: Any) -> int | None:
    """Its id in the lobby or, negated so that the two never clash, its id in a private pack."""
    if (own := own_of(card)) is None:
        return None
    return -card.id if own.written is None and card.id else own.written


def all_but(ids: Collection[int], indexes: list[int], cards: Sequence[Any]) -> list[int]:
    return [n for n in indexes if withdrawal_id(cards[n]) not in ids]


def without_words(card: Any) -> Any:
    """What is left of a card that was thrown out or withdrawn, or that a link does not show."""
    blanks = dict.fromkeys(["note", "gap", "source", "topic"], "") | {"answers": (), "decoys": ()}
    its_own = {name: blank for name, blank in blanks.items() if hasattr(card, name)}
    return replace(card, text=STRUCK, translations={}, **its_own)

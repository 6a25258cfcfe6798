"""What was counted in large packs is kept until they change, so that their size costs nothing."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from decks.models import Pack, card_model

# With this many cards or fewer, counting again is as quick.
FEW_CARDS = 2000
# A stock of 100,000 cards takes about 10 MB.
MOST_KEPT = 16

Count = TypeVar("Count", bound=Callable[..., Any])


def remembered(count: Count) -> Count:
    """For a function of a list of packs. Threads share its result, so nobody may alter that."""

    @wraps(count)
    def counted(packs: list[Pack], *more: Hashable) -> Any:
        if not are_large(packs):
            return count(packs, *more)
        return kept(count, frozenset((pack, pack.revision) for pack in packs), *more)

    return cast(Count, counted)


def are_large(packs: list[Pack]) -> bool:
    """A private pack is small, and its writers can change while its revision does not."""
    if not packs or any(pack.is_private for pack in packs):
        return False
    cards = card_model(packs[0].kind).everything.filter(pack__in=packs)
    return cards[FEW_CARDS:].exists()


@lru_cache(maxsize=MOST_KEPT)
def kept(count: Any, revisions: frozenset[tuple[Pack, int]], *more: Hashable) -> Any:
    return count([pack for pack, _revision in revisions], *more)

"""Who holds a private pack, and which cards they read. To anyone else it does not exist."""

from typing import Any

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from decks.models import CARD_MODELS, Pack, PackGrant, Right, card_model
from decks.models.cards import OWNERS_ORDER
from decks.rights import User, readable


def held_by(player_id: int | None, *rights: str) -> Q:
    """A player's own packs, and those given to them with any of these rights."""
    if player_id is None:
        return Q(pk__in=[])
    given = PackGrant.objects.filter(player=player_id, right__in=rights)
    return Q(Q(owner=player_id) | Q(pk__in=given.values("pack")), discarded_at=None)


def owned_by(player_id: int | None) -> QuerySet[Pack]:
    return Pack.everything.filter(held_by(player_id))


def playable_by(player_id: int | None) -> QuerySet[Pack]:
    """Public packs, the player's own, and those given to them to play with."""
    return Pack.everything.filter(Q(owner=None) | held_by(player_id, Right.PLAY))


def writable_by(player_id: int | None) -> QuerySet[Pack]:
    return Pack.everything.filter(held_by(player_id, Right.ADD))


def known_to(player_id: int | None) -> QuerySet[Pack]:
    """The private packs that this player knows to exist."""
    return Pack.everything.filter(held_by(player_id, *Right.values))


def rights_of(player_id: int | None, pack: Pack) -> list[str]:
    if pack.discarded_at:
        return []
    if pack.owner_id == player_id:
        return sorted(Right.values)
    return sorted(pack.grants.filter(player=player_id).values_list("right", flat=True))


def cards_met(pack: Pack, user: User) -> QuerySet[Any]:
    """Those that the user can find out about by writing the same text, deleted ones included.

    In a private pack the owner meets all, and anyone else only the cards that they added.
    """
    cards = card_model(pack.kind).everything.filter(pack=pack.pk)
    cards = cards.order_by(OWNERS_ORDER if pack.is_private else "pk")
    if not pack.pk or (pack.is_private and user is None):
        return cards.none()
    return cards.filter(author=user.pk) if pack.is_private and pack.owner_id != user.pk else cards


def readable_cards(pack: Pack, user: User) -> QuerySet[Any]:
    cards = cards_met(pack, user).filter(discarded_at=None)
    return cards if pack.is_private else cards.filter(readable(user, cards.model))


def over_cards(total: Any, **filters: Any) -> Coalesce:
    """A total for each pack of a list, over the cards that pass the filters."""
    totals = (
        model.everything.filter(pack=OuterRef("pk"), **filters).values("pack").annotate(n=total)
        for model in CARD_MODELS
    )
    return Coalesce(*(Subquery(each.values("n")) for each in totals), 0)


def with_sizes(packs: QuerySet[Pack]) -> QuerySet[Any]:
    return packs.annotate(size=over_cards(Count("*"), discarded_at=None))

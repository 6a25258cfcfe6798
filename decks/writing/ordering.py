"""The order of a private pack's cards. It changes no card's words, so it raises no version."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from decks import access, rights
from decks.models import Pack, card_model
from decks.models.cards import OWNERS_ORDER
from decks.rights import User
from decks.writing import limits
from guards.refusals import Refusal


def move_card(user: User, pack: Pack, card_id: int, to: int) -> None:
    """`to` counts from 1. The cards trade the positions that they have, so new ones come last."""
    rights.require(pack.is_private and pack.owner_id == user.pk)
    with transaction.atomic():
        limits.hold(pack.owner_id)
        before = dict(access.readable_cards(pack, user).values_list("pk", OWNERS_ORDER))
        if card_id not in before:
            raise Refusal("not_found", _("That card is no longer in this pack."))
        if not 1 <= to <= len(before):
            raise Refusal("invalid", _("Give a number from 1 to %(last)d."), last=len(before))
        order = [pk for pk in before if pk != card_id]
        order.insert(to - 1, card_id)
        model: Any = card_model(pack.kind)
        after = zip(order, before.values(), strict=True)
        moved = [
            model(pk=pk, position=position) for pk, position in after if before[pk] != position
        ]
        model.everything.bulk_update(moved, ["position"], batch_size=200)

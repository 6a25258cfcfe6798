"""What becomes of private packs when an account is merged, deleted or downloaded."""

from collections.abc import Iterator
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.dispatch import Signal, receiver

from accounts import signals
from accounts.models import Player
from decks import access
from decks.exporting.files import entries_of
from decks.models import CARD_MODELS, Pack, PackGrant, ReviewNote, Right
from decks.vocabulary import PRINTED_GAMES
from decks.writing import discarded
from decks.writing.cards import change_author

# kind, ids. A deleted account takes these cards with it, so no running game may still deal them.
erasing_cards = Signal()


@receiver(signals.merging)
def hand_over(guest: Player, player: Player, **signal: Any) -> None:
    with transaction.atomic():
        for grant in PackGrant.objects.filter(player=guest).exclude(pack__owner=player):
            PackGrant.objects.get_or_create(pack=grant.pack, player=player, right=grant.right)
        change_author(guest.pk, player.pk)


@receiver(signals.deleting)
def forget(player: Player, **signal: Any) -> None:
    """Their packs go, and so does what they added to others', unless the owner has rewritten it."""
    packs, private = Pack.everything.filter(owner=player), Pack.everything.exclude(owner=None)
    for model in CARD_MODELS:
        added = Q(author=player, rewritten=False, pack__in=private)
        theirs = model.everything.filter(Q(pack__in=packs) | added)
        if ids := frozenset(theirs.values_list("pk", flat=True)):
            erasing_cards.send(model, kind=model.KIND, ids=ids)
            discarded.erase_cards(theirs)
    discarded.erase_packs(packs)
    ReviewNote.objects.filter(author=player).delete()


@receiver(signals.exporting)
def export(player: Player, **signal: Any) -> dict[str, Any]:
    def described(packs: Any) -> Iterator[dict[str, Any]]:
        """One at a time, so that no query stays open while the download waits for its reader."""
        for pack in list(packs):
            is_known = bool(rights := access.rights_of(player.pk, pack))
            about = {"id": pack.pk, "name": pack.name, "description": pack.description}
            # Of a pack that was taken back, only their own words are still theirs.
            cards = [
                {name: value for name, value in entry.items() if not name.startswith("pack")}
                for entry in entries_of([pack], player)
            ]
            yield (about if is_known else {}) | {
                "game": PRINTED_GAMES[pack.kind],
                "language": pack.language,
                "rights": rights,
                "cards": cards,
            }

    others = access.held_by(player.pk, *Right.values)
    for model in CARD_MODELS:
        others |= Q(pk__in=model.everything.filter(author=player).values("pack"))
    return {
        "packs": described(access.owned_by(player.pk)),
        "shared_packs": described(
            Pack.everything.filter(others, owner__isnull=False).exclude(owner=player)
        ),
        "review_notes": list(ReviewNote.objects.filter(author=player).values("text", "written_at")),
    }

"""Cards that read the same as a card in another pack."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from decks import access
from decks.models import Fact, Pack
from decks.models.runs import in_runs
from decks.rights import User
from decks.vocabulary import Status


def copies_of(cards: Sequence[Any], others: QuerySet[Any]) -> Iterator[tuple[Any, str, bool]]:
    """Each card that has one among the others, with its pack's name and whether they disagree."""
    known: dict[str, dict[str, str]] = {}
    for some in in_runs(others, "text_key", {card.text_key for card in cards}):
        in_use = some.exclude(status=Status.RETIRED)
        for key, told, pack in in_use.values_list("text_key", some.model.TELLING, "pack__name"):
            known.setdefault(key, {}).setdefault(told, pack)
    for card in cards:
        if packs := known.get(card.text_key):
            opposite = [
                pack
                for told, pack in packs.items()
                if isinstance(card, Fact) and told != card.answer
            ]
            yield card, [*opposite, *packs.values()][0], bool(opposite)


def in_words(pack: str, *, disagrees: bool) -> str:
    if disagrees:
        return _("“%(pack)s” has the same fact with the opposite answer.") % {"pack": pack}
    return _("“%(pack)s” has the same card.") % {"pack": pack}


def contradictions_for(owner: User, pack: Pack) -> list[tuple[Fact, str]]:
    """Among the owner's own packs. To compare with any other would give its answers away."""
    theirs = Fact.everything.filter(pack__in=access.owned_by(owner.pk), discarded_at=None)
    found = copies_of(list(theirs.filter(pack=pack)), theirs)
    return [(fact, in_words(name, disagrees=True)) for fact, name, disagrees in found if disagrees]

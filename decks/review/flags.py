"""Answering players' flags, each time as one change that can be undone."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Q, QuerySet

from decks import rights
from decks.models import CARD_MODELS, Card, Change, Flag, card_model
from decks.rights import User
from decks.vocabulary import Status
from decks.writing.batch import Batch, describe, write
from decks.writing.cards import give_status
from decks.writing.history import Alteration, alterations_in


def flags_on(card: Card) -> QuerySet[Flag]:
    return Flag.everything.filter(kind=card.KIND, source_id=card.pk).order_by("-raised_at", "-pk")


def cards_flagged(flags: Iterable[Flag]) -> dict[tuple[str, int], Card]:
    """By kind and id. A deleted card is missing."""
    ids = defaultdict(list)
    for flag in flags:
        ids[flag.kind].append(flag.source_id)
    return {
        (kind, card.pk): card
        for kind in ids
        for card in card_model(kind).everything.filter(pk__in=ids[kind]).select_related("pack")
    }


def answer(
    user: User, flags: QuerySet[Flag], *, closed: bool, retire: bool = False
) -> tuple[int, int]:
    """Returns how many flags it closed or reopened, and how many cards it retired."""
    rights.require(rights.has_right(user, "change", Flag))
    moving = list(flags.filter(closed=not closed))

    def fill(batch: Batch) -> None:
        for model in CARD_MODELS if retire else []:
            ids = flags.filter(kind=model.KIND).values("source_id")
            give_status(batch, model.objects.filter(pk__in=ids), Status.RETIRED)
        if not batch:
            batch.change.action = Change.Action.CLOSE if closed else Change.Action.REOPEN
            batch.change.subject = describe(moving)
        batch.alongside.append(lambda: settle(batch.change, moving, closed=closed))

    return len(moving), len(write(user, Change.Action.RETIRED, fill))


def settle(change: Change, flags: list[Flag], *, closed: bool) -> None:
    if ids := [flag.pk for flag in flags]:
        Flag.objects.filter(pk__in=ids).update(closed=closed)
        change.flags = {"closed" if closed else "reopened": ids}
        change.save()


def close_as_fixed(change: Change, flag: Flag) -> int:
    """An edit closes the flags that gave this one's reason, on the wordings that it changed."""
    fixed: list[Flag] = []
    for edit in alterations_in(change):
        if (getattr(edit.model, "KIND", ""), edit.after.id) == (flag.kind, flag.source_id):
            waiting = flags_on(edit.after.instance).filter(reason=flag.reason, closed=False)
            fixed += waiting.filter(wordings_fixed(edit))
    settle(change, fixed, closed=True)
    return len(fixed)


def wordings_fixed(edit: Alteration) -> Q:
    before, after = edit.before.instance, edit.after.instance
    is_withdrawn = before.status == Status.PUBLISHED != after.status
    if is_withdrawn or after.TELLING in edit.fields():  # Either reaches every language.
        return Q()
    reworded = [code for code in edit.languages() if before.words_in(code) != after.words_in(code)]
    # A flag that names no language is on the original.
    reworded += ["", after.language] if edit.fields() != ["translations"] else []
    return Q(language__in=reworded)

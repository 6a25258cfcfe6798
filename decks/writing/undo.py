"""Taking a change back."""

from copy import copy
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import Player
from decks import rights
from decks.models import CARD_MODELS, Card, Change, Flag, Pack
from decks.models.runs import in_runs
from decks.rights import User
from decks.vocabulary import Status
from decks.writing.batch import Batch, conflict, write
from decks.writing.checking import check_card
from decks.writing.history import TRACKED_MODELS, Alteration, alterations_in
from decks.writing.staging import DELETED
from decks.writing.translating import outdate_notes
from guards.refusals import Refusal

OPPOSITE_DEEDS = {"closed": "reopened", "reopened": "closed"}


def may_undo(user: User, change: Change) -> bool:
    if change.flags and not rights.has_right(user, "change", Flag):
        return False
    return rights.is_editor(user) or change.author_id == user.pk


def undo(user: User, change: Change) -> Change:
    """Put back what the change altered, unless somebody has altered the same thing since."""
    rights.require(may_undo(user, change))

    def fill(batch: Batch) -> None:
        undoing = batch.change
        undoing.subject = str(change)
        undoing.flags = {OPPOSITE_DEEDS[deed]: ids for deed, ids in change.flags.items()}
        reverse(batch, change)
        batch.alongside.append(lambda: note_undone(change, undoing))

    try:
        return write(user, Change.Action.UNDO, fill).change
    except Refusal as refusal:
        if refusal.detail != conflict().detail:
            raise
    # Each card could go back by itself, but together they do not fit the pack as it is now.
    message = _("The pack or its cards have been rearranged since. Undo the later changes first.")
    raise Refusal("stale", message)


def note_undone(change: Change, undoing: Change) -> None:
    undoing.save()
    if not Change.objects.filter(pk=change.pk, undone_by=None).update(undone_by=undoing):
        raise Refusal("stale", _("This change has been undone."))
    Change.objects.filter(undone_by=change).update(undone_by=None)
    for deed, ids in undoing.flags.items():
        Flag.objects.filter(pk__in=ids).update(closed=deed == "closed")


def obstacle_to_undoing(user: User, change: Change, limit: int | None = None) -> str:
    """Why it cannot be undone, going by its first entries, or "" if it seems that it can."""
    try:
        reverse(Batch(user), change, limit)
    except Refusal as refusal:
        return refusal.detail
    return ""


def reverse(batch: Batch, change: Change, limit: int | None = None) -> None:
    if change.undone_by_id:
        raise Refusal("stale", _("This change has been undone."))
    found = list(alterations_in(change, limit))
    stored: dict[Any, dict[int, Any]] = {
        model: model._base_manager.in_bulk([a.after.id for a in found if a.model is model])
        for model in TRACKED_MODELS
    }
    authors = Player.objects.in_bulk({each.after.author_id for each in found} - {None})
    for alteration in found:
        item = stored[alteration.model].get(alteration.after.id)
        old = as_it_was(alteration, item, authors)
        # A later change to another field may rest on this one, as a gap rests on the text.
        is_built_on = item and old and item.version != alteration.after.version
        if is_built_on and isinstance(item, Card) and is_whole(item) and not is_whole(old):
            raise changed_since(alteration)
        try:
            (batch.replace_pack if alteration.model is Pack else batch.replace)(item, old)
        except Refusal as refusal:
            if refusal.code != "forbidden":
                raise changed_since(alteration) from None
            message = _("Only an editor can change “%(card)s” now.")
            raise Refusal("stale", message, card=item or old) from None
        if isinstance(item, Card) and (figures := batch.figures.get((item.KIND, item.pk))):
            # A later edit to another field may have outdated some of the old figures too.
            fitting = figures.keys() - old.figures_outdated_since(alteration.before)
            figures.update({name: getattr(alteration.after, name) for name in fitting})
    for model in CARD_MODELS:
        require_texts_free(batch, model, stored[model])


def is_whole(card: Card) -> bool:
    try:
        check_card(card, card.translations, card.size)
    except Refusal:
        return False
    return True


def require_texts_free(batch: Batch, model: type[Card], stored: dict[int, Card]) -> None:
    """Another card may have been given a text since the change took it away."""
    returning = {
        (card.pack_id, card.text_key): card
        for mark, card in batch.cards.values()
        if type(card) is model and mark != DELETED and card.status != Status.RETIRED
        if (now := stored.get(card.pk)) is None
        or (now.pack_id, now.text_key) != (card.pack_id, card.text_key)
    }
    in_use = model.objects.exclude(status=Status.RETIRED).values_list("pk", "pack", "text_key")
    for run in in_runs(in_use, "text_key", {key for _pack, key in returning}):
        for pk, pack_id, key in run:
            if (pack_id, key) in returning and (model.KIND, pk) not in batch.cards:
                message = _("“%(pack)s” already has the card “%(card)s”.")
                pack = batch.open(pack_id).pack
                raise Refusal("stale", message, pack=pack, card=returning[pack_id, key])


def as_it_was(alteration: Alteration, item: Any, authors: dict[Any, Player]) -> Any:
    """None for something that the change added."""
    before, after, languages = alteration.before, alteration.after, alteration.languages()
    if after.history_type == DELETED:
        if item is not None:
            raise changed_since(alteration)
        old = after.instance
        old.version, old.author = old.version + 1, authors.get(old.author_id)
        return old
    # Each language is undone by itself.
    names = [name for name in alteration.fields() if not languages or name != "translations"]
    if (
        item is None
        or any(getattr(item, name) != getattr(after, name) for name in names)
        or any(item.translations.get(code) != after.translations.get(code) for code in languages)
    ):
        raise changed_since(alteration)
    if not alteration.is_an_edit():
        return None
    vars(old := copy(item)).update({name: getattr(before, name) for name in names})
    if "note" in names:
        outdate_notes(old)
    for language in languages:
        old.set_translation(language, before.translations.get(language))
    return old


def changed_since(alteration: Alteration) -> Refusal:
    message = _("“%(card)s” has been changed since. Undo the later change first.")
    return Refusal("stale", message, card=alteration.after.instance)

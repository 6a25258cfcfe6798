"""What becomes of a card's thumbs when it is rewritten, and when that is undone."""

from zlib import crc32

from decks.models import Card, Change, Thumb
from decks.models.runs import in_runs


def mark_of(text: str) -> int:
    return 1 + crc32(text.encode(errors="replace"))


def follow_rewrites(model: type[Card], texts: dict[int, tuple[str, str]], change: Change) -> None:
    """Whoever gave the old words a thumb can give the new ones another.

    `texts` has each card's old and new text, by its id.
    """
    of_this_kind = Thumb.objects.filter(kind=model.KIND)
    runs = in_runs(of_this_kind.values_list("source_id", flat=True), "source_id", texts)
    for pk in {pk for run in runs for pk in run}:
        thumbs, (old, new) = of_this_kind.filter(source_id=pk), map(mark_of, texts[pk])
        if not change.pk:  # Without history there is no undo.
            thumbs.delete()
            continue
        thumbs.filter(set_aside_for=old).delete()
        thumbs.filter(set_aside_for=0).update(set_aside_for=old)
        earlier = thumbs.filter(set_aside_for=new)
        if change.action == Change.Action.UNDO and (ups := [thumb.up for thumb in earlier]):
            earlier.update(set_aside_for=0)
            card = model.everything.filter(pk=pk)
            card.update(thumbs_up=ups.count(True), thumbs_down=ups.count(False))

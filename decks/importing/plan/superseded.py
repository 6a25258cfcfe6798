"""What edits have replaced in a pack, for a file that has no fingerprints to tell its age by."""

from collections import defaultdict
from typing import Any

from decks.importing.fingerprints import cells_of, value_mark
from decks.models import Change, Pack, card_model
from decks.text import text_key
from decks.writing.history import alterations_of
from decks.writing.staging import EDITED


class Superseded:
    """Read from the history, leaving out the changes that were undone."""

    def __init__(self, pack: Pack, actions: list[Change.Action]) -> None:
        model = card_model(pack.kind)
        changes = Change.objects.filter(action__in=actions, undone_by=None)
        entries = model.history.filter(change__in=changes, history_type=EDITED, pack=pack.pk)
        self.marks: dict[tuple[int, str], set[str]] = defaultdict(set)
        # The id of the card that last had each text, by the text's key.
        self.cards_by_text: dict[str, int] = {}
        for edit in alterations_of(model, entries):
            if edit.before:
                before, after = cells_of(edit.before.instance), cells_of(edit.after.instance)
                for name in before | after:
                    if before.get(name) != after.get(name):
                        self.marks[edit.after.id, name].add(value_mark(before.get(name)))
                if before["text"] != after["text"]:
                    self.cards_by_text.setdefault(text_key(before["text"]), edit.after.id)

    def had(self, card: Any, name: str, value: Any) -> bool:
        return value_mark(value) in self.marks.get((card.pk, name), ())

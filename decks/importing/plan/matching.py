"""Which card each row stands for, and which of its cells are news to that card."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from decks import access, rights
from decks.importing.fingerprints import Exported, cells_of
from decks.importing.grid import Remark
from decks.importing.plan.arriving import Match
from decks.importing.plan.choices import Arrival, Choices
from decks.importing.plan.superseded import Superseded
from decks.importing.spreadsheet_text import join_list, split_name
from decks.importing.understand.columns import field_label
from decks.importing.understand.reading import Reading, Row
from decks.importing.understand.rows import split_cells
from decks.models import Change, Pack, card_model
from decks.models.cards import new_uid
from decks.vocabulary import NOTE_OUTDATED, OUTDATED, Answer, Status
from decks.writing.cards import with_values
from decks.writing.cleaning import cleaned


class Matcher:
    def __init__(self, reading: Reading, pack: Pack, choices: Choices) -> None:
        self.reading, self.pack, self.choices = reading, pack, choices
        self.model = card_model(pack.kind)
        self.empty_card: Any = self.model(pack_id=pack.pk)
        self.is_restoring = choices.arrival == Arrival.AS_EXPORTED
        self.keeps_edits = bool(pack.pk) and not (self.is_restoring or choices.is_explicit)
        self.stored = list(access.cards_met(pack, choices.user))
        # Cells that both the file and the pack have changed, and those that only the pack has.
        self.clashes: list[Remark] = []
        self.kept: list[Remark] = []

    def matches(self) -> Iterator[Match]:
        """A row's card has our own id that the row gives, or else its text."""
        claimed = {row.uid for row in self.reading.rows if row.uid}
        by_uid = {card.uid: card for card in self.stored}
        unclaimed = (card for card in reversed(self.stored) if card.uid not in claimed)
        by_text = {
            c.text_key: c for c in sorted(unclaimed, key=lambda c: c.status != Status.RETIRED)
        }
        gone = self.gone_from_the_pack(claimed - by_uid.keys())
        reworded = self.reworded(by_text)
        hidden = rights.readable(self.choices.user, self.model) and not self.pack.is_private
        for row in self.reading.rows:
            card = by_uid.get(row.uid) or gone.get(row.uid) or by_text.pop(row.text_key, None)
            card = card or (None if row.uid else reworded.pop(row.text_key, None))
            is_deleted = card.discarded_at if card else row.uid in gone
            is_retired = row.bookkeeping.get("status") == Status.RETIRED
            if self.pack.is_private and is_retired and not is_deleted:
                self.reading.skipped.append(Remark(row.line, _("It is retired.")))
            elif is_deleted and (self.is_from_an_export(row) or "text" not in row.cells):
                cause = _("It has been deleted since the export. To add it again, empty its id.")
                self.reading.skipped.append(Remark(row.line, cause))
            elif card is None and "text" not in row.cells and row.uid:
                self.reading.problems.append(
                    Remark(row.line, _("No card of this pack has that id."))
                )
            elif card and hidden and card.author_id != self.choices.user.pk:
                # Whatever the row holds, since “unchanged” would confirm a guess at the answer.
                cause = _("Somebody else wrote this fact, so only an editor can change it.")
                self.reading.problems.append(Remark(row.line, cause))
            else:
                yield self.match(row, card or self.blank(row))

    def gone_from_the_pack(self, uids: set[str]) -> dict[str | None, Any]:
        """The cards that have moved to other packs, by the id that they had. None if deleted."""
        if not uids or not self.pack.pk or self.is_restoring:
            return {}
        entries = self.model.history.filter(pack=self.pack.pk).values_list("uid", "id").distinct()
        ids = {uid: pk for uid, pk in entries if uid in uids}
        cards = self.model.objects.in_bulk(ids.values())
        return {uid: cards.get(pk) for uid, pk in ids.items()}

    @cached_property
    def superseded(self) -> Superseded:
        """An editor's own sheet may go back on what it imported before, but an export may not."""
        is_an_export = any(row.uid for row in self.reading.rows)
        actions = [Change.Action.EDIT, *([Change.Action.IMPORT] if is_an_export else [])]
        return Superseded(self.pack, actions)

    def reworded(self, by_text: dict[str, Any]) -> dict[str, Any]:
        """The cards that no row names, by a text that they had before it was corrected."""
        if not self.keeps_edits or all(row.uid for row in self.reading.rows):
            return {}
        named = {row.text_key for row in self.reading.rows}
        free = {card.pk: card for key, card in by_text.items() if key not in named}
        earlier = self.superseded.cards_by_text
        return {key: free.pop(pk) for key, pk in earlier.items() if key in named and pk in free}

    def blank(self, row: Row) -> Any:
        # Somebody who only adds to a pack cannot know which ids its other cards have.
        keeps_id = row.uid and (
            not self.pack.is_private or self.pack.owner_id == self.choices.user.pk
        )
        return with_values(self.empty_card, uid=row.uid if keeps_id else new_uid())

    def is_from_an_export(self, row: Row) -> bool:
        """With a fingerprint or without, since older exports have none."""
        is_marked = row.bookkeeping.keys() & {"fingerprint", "pack", "status"}
        return bool(row.uid and is_marked and self.keeps_edits)

    def exported(self, row: Row) -> Exported | None:
        fingerprint = row.bookkeeping.get("fingerprint")
        return Exported(fingerprint) if fingerprint and row.uid and self.keeps_edits else None

    def match(self, row: Row, card: Any) -> Match:
        then = self.exported(row) if card.pk else None
        cells = self.news_in(row, card, then) if card.pk and self.keeps_edits else row.cells
        values, sent = split_cells(cells, card.language or self.pack.language)
        if values.get("gap") and not card.pk:
            values.setdefault("answer", Answer.NO_BULL.value)
        match = Match(row, card, values, {})
        for language, words in sent.items():
            if language in card.translations or any(words.get(name) for name in card.WORDED):
                match.translations[language] = words
            if language in match.translations:
                self.note_if_behind(match, language, then)
        return match

    def news_in(self, row: Row, card: Any, then: Exported | None) -> dict[str, Any]:
        """A returning file changes only the cells that its user changed."""
        now, news = cells_of(card), dict(row.cells)
        for name, value in row.cells.items():
            if (value or None) == (now.get(name) or None):
                continue
            if name not in now and split_name(name)[0] not in card.WORDED:
                continue
            if then.had(name, now.get(name)) if then else not self.is_old(row, card, name, now):
                continue
            names = {
                "field": field_label(card.KIND, name),
                "file": cell_in_words(card, name, value),
                "pack": cell_in_words(card, name, now.get(name)),
            }
            if then and then.had(name, value):
                cause = _(
                    "%(field)s has changed in the pack since the export, and stays as it is there."
                )
                self.kept.append(Remark(row.line, cause % names))
                del news[name]
                continue
            cause = _("%(field)s is “%(file)s” in the file, and has become “%(pack)s” in the pack.")
            self.clashes.append(Remark(row.line, cause % names))
            if self.choices.told.clashes != "file":
                del news[name]
        return news

    def is_old(self, row: Row, card: Any, name: str, now: dict[str, Any]) -> bool:
        """Whether the cell would put back what an edit has replaced."""
        value = cleaned(row.cells[name])
        if card.version == 1 or value == now.get(name):
            return False
        if not self.pack.is_private:
            return self.superseded.had(card, name, value)
        # A private pack has no history, so any cell of an edited card may be the newer one.
        if self.is_from_an_export(row):
            return name in now
        # A program's own file is taken at its word, and filling an empty cell loses nothing.
        return bool(now.get(name)) and not (self.choices.is_from_a_program or card.discarded_at)

    def note_if_behind(self, match: Match, language: str, then: Exported | None) -> None:
        """What was translated from an original that has changed since arrives outdated."""
        card, sent = match.card, match.translations[language]
        unsent = (name for name in (*card.MEANING, *card.WORDED) if name not in match.values)
        # With no fingerprint, the sign is a cell of the row that gave way to the pack's.
        changed = {
            name
            for name in unsent
            if (not then.had(name, getattr(card, name)) if then else name in match.row.cells)
        }
        if changed and (match.changes(language) or sent.get(OUTDATED) is False):
            sent["behind"] = {NOTE_OUTDATED if name == "note" else OUTDATED for name in changed}
            if OUTDATED in sent["behind"]:
                cause = _(
                    "The original has changed since the export, so this translation is outdated."
                )
                self.kept.append(Remark(match.row.line, cause))


def cell_in_words(card: Any, name: str, value: Any) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if isinstance(value, list):
        return join_list(value)
    choices = dict(card._meta.get_field(split_name(name)[0]).flatchoices)
    return str(choices.get(value, value or ""))

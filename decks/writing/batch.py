"""One change to cards and packs: each is checked as it is put in, and then all are written."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack, nullcontext
from copy import copy
from typing import Any, TypeVar

from django.db import IntegrityError, connection, transaction
from django.db.models import F
from django.utils.translation import gettext as _

from decks import rights
from decks.models import CARD_MODELS, Card, Change, Fact, Pack, card_model
from decks.models.cards import NO_PLACE, new_uid
from decks.models.runs import in_runs
from decks.rights import User
from decks.vocabulary import Status
from decks.writing import limits, thumbs, translating
from decks.writing.checking import check_card, check_fields
from decks.writing.cleaning import changes_in
from decks.writing.contents import Contents
from decks.writing.staging import ADDED, DELETED, EDITED, Stage, record_as_stored
from guards.refusals import Refusal

# A batch of up to this many cards is quick enough to work out while it holds the write lock.
MOST_UNDER_LOCK = 2000
# On SQLite a larger batch, unless it is an import, is written in parts of the size above.
MOST_AT_ONCE = 20_000
AnyCard = TypeVar("AnyCard", bound=Card)


class Unfinished(Refusal):
    """The parts that were written stay, as one change that can be undone."""

    def __init__(self, done: int, count: int) -> None:
        message = _(
            "Only %(done)d of %(count)d cards were saved, because another change was in the way. "
            "You can undo this under Changes."
        )
        super().__init__("stale", message, done=done, count=count)


def conflict() -> Refusal:
    message = _("Somebody else changed this at the same time. Nothing was saved: try again.")
    return Refusal("stale", message)


def returns(before: Card, after: Card) -> bool:
    return before.status == Status.RETIRED != after.status


class Batch:
    def __init__(self, user: User, action: str = "") -> None:
        self.user = user
        self.change = Change(action=action, author=user)
        # Set by a caller that has a rule of its own for who may do this.
        self.is_authorised = False
        # By pack. A pack that is not saved yet is under None.
        self.contents: dict[int | None, Contents] = {}
        self.cards: dict[object, tuple[str, Card]] = {}
        self.packs: list[tuple[str, Pack]] = []
        # The play figures to give cards whose own no longer measure them, by kind and id.
        self.figures: dict[object, dict[str, Any]] = {}
        self.old_texts: dict[object, str] = {}  # Of those cards.
        # The id of each fact that gives up a printed place, by its pack and that place.
        self.leaving: dict[tuple[Any, ...], int] = {}
        self.written: set[int] = set()
        # The facts that were taken off their places ahead of their own part.
        self.lifted: set[int] = set()
        # What else is to be done in the same transaction.
        self.alongside: list[Callable[[], object]] = []

    def __len__(self) -> int:
        return len(self.cards) + len(self.packs)

    def open(self, pack_id: int | None) -> Contents:
        """If the pack changes between this and the commit, nothing is written."""
        if pack_id not in self.contents:
            if (pack := Pack.everything.filter(pk=pack_id or 0).first()) is None:
                raise conflict()
            self.contents[pack_id] = Contents(pack, self.user)
        return self.contents[pack_id]

    def put(
        self,
        card: AnyCard,
        values: dict[str, Any],
        translations: translating.Sent | None = None,
        *,
        may_repeat: bool = False,
    ) -> AnyCard:
        """Gives a stored card, or a blank one, these values. Returns it as it will be stored."""
        contents, is_new = self.open(values.get("pack_id", card.pack_id)), card.pk is None
        pack, after = contents.pack, copy(card)
        if pack.kind != card.KIND:
            raise Refusal("invalid", _("“%(pack)s” is a pack for another game."), pack=pack)
        changes = changes_in(values, vars(card))
        if not changes.get("language", card.language):
            changes["language"] = pack.language
        if pack.is_private:  # Nothing there is reviewed, so whatever is written is in play.
            changes |= changes_in({"status": Status.PUBLISHED, "discarded_at": None}, vars(card))
            if "text" in changes and not is_new and card.author_id != self.user.pk:
                changes["rewritten"] = True
        if changes.get("topic"):
            changes["topic"] = contents.spelling_of(changes["topic"], vars(card)["topic"])
        if changes.pop("pack_id", None):
            after.pack_id, after.uid = pack.pk, new_uid() if card.uid in contents.uids else card.uid
            contents.uids.add(after.uid)
            changes |= NO_PLACE if isinstance(card, Fact) else {}
        required = {name: getattr(card, name) for name in ("text", card.TELLING) if is_new}
        check_fields(type(card), required | changes)
        vars(after).update(changes, author_id=self.change.author_id if is_new else card.author_id)
        if "note" in changes:
            translating.outdate_notes(after)
        for language, sent in (translations or {}).items():
            if sent is None:
                after.set_translation(language, None)
            else:
                status = {"status": Status.PUBLISHED} if pack.is_private else {}
                translating.translate(self.user, card, after, language, sent | status)
        if not is_new and not after.differs_from(card):
            return card
        after.derive()
        self.require_right(None if is_new else card, after)
        changed = [
            code for code, t in after.translations.items() if t != card.translations.get(code)
        ]
        check_card(after, changed, card.size)
        self.require_free(contents, card, after, may_repeat=may_repeat)
        self.stage(None if is_new else card, after)
        return after

    def require_free(self, there: Contents, card: Any, after: Any, *, may_repeat: bool) -> None:
        """A pack holds a text once, and a printed card holds one fact on each face."""
        arrives = card.pk is None or card.pack_id != after.pack_id or returns(card, after)
        is_new_text = arrives or card.text_key != after.text_key
        if is_new_text and there.texts[after.text_key] > 0 and not may_repeat:
            message = _("“%(pack)s” already has the card “%(card)s”.")
            raise Refusal("invalid", message, pack=there.pack, card=after)
        is_moved = isinstance(after, Fact) and after.face and after.place != card.place
        if is_moved and after.place in there.places:
            raise Refusal("invalid", _("Another fact is on that face of that printed card."))

    def replace(self, before: Card | None, after: Card | None) -> None:
        """For a card whose words were checked before. None is for adding it, or deleting it."""
        if after:
            after.derive()
        self.require_right(before, after)
        if before and after and returns(before, after):
            self.require_free(self.open(after.pack_id), before, after, may_repeat=False)
        self.stage(before, after)

    def require_right(self, before: Any, after: Any) -> None:
        contents = [self.open(card.pack_id) for card in (before, after) if card]
        if self.is_authorised:
            return
        if not any(each.pack.is_private for each in contents):
            rights.require_right(self.user, before, after)
            return
        # A card never moves into or out of a private pack.
        rights.require(contents[0] is contents[-1] and contents[0].may_add)
        rights.require(self.user.pk in (contents[0].pack.owner_id, (before or after).author_id))

    def stage(self, before: Any, after: Any) -> None:
        card = after or before
        key = (card.KIND, card.pk) if card.pk else (card.pack_id, card.uid)
        mark = DELETED if after is None else EDITED if before else ADDED
        if key in self.cards:  # It is put in for a second time, as when an edited fact is placed.
            mark, before = self.cards[key]
        elif mark == EDITED:
            after.version = before.version + 1
        # A starter card keeps its key only while it is the same card, however it is reworded.
        is_a_correction = self.change.action == Change.Action.STARTER
        for name in after.figures_outdated_since(before, is_a_correction) if mark == EDITED else ():
            self.figures.setdefault(key, {})[name] = after._meta.get_field(name).get_default()
            self.old_texts.setdefault(key, before.text)
        if isinstance(before, Fact) and before.face and (not after or after.place != before.place):
            self.leaving[before.pack_id, *before.place] = before.pk
        for version, by in ((before, -1), (after, 1)):
            if version:
                self.open(version.pack_id).count(version, by)
        self.cards[key] = mark, card

    def is_adding(self, card: Card) -> bool:
        """Whether this very object is waiting to be added, and so can still be altered."""
        return self.cards.get((card.pack_id, card.uid), (None, None))[1] is card

    def replace_pack(self, before: Pack | None, after: Pack | None) -> None:
        pack = after or before
        assert pack
        if before:
            if self.open(before.pk).pack.version != before.version:
                raise conflict()
            pack.version += after is not None
        else:
            self.contents[pack.pk] = Contents(pack, self.user)
            self.contents[pack.pk].may_add = True
        if pack.is_private and not self.is_authorised:
            rights.require(pack.owner_id == self.user.pk)
            rights.require(not self.user.is_guest, _("Register to keep cards in a pack."))
        elif not self.is_authorised:
            rights.require_right(self.user, before, after)
        self.packs.append((DELETED if after is None else EDITED if before else ADDED, pack))

    def require_room(self) -> None:
        for each in self.contents.values():
            if each.pack.is_private:
                if each.pack.pk is None:
                    limits.require_room_for_pack(each.pack)
                limits.require_room(each.pack, self.user.pk, each.more_cards, each.more_bytes)

    def commit(self) -> "Batch":
        if not self and not self.alongside:
            return self
        # Deletions come first, so that history has each deleted fact on its printed place.
        rows = sorted(self.cards.values(), key=lambda row: row[0] != DELETED)
        size = self.part_size()
        for start in range(0, len(rows) or 1, size):
            try:
                self.commit_part(rows[start : start + size], start)
            except Refusal:
                if start:
                    raise Unfinished(start, len(rows)) from None
                raise
        return self

    def part_size(self) -> int:
        """SQLite has one writer, so every table would wait for a huge batch to be written whole."""
        is_huge = connection.vendor == "sqlite" and len(self.cards) > MOST_AT_ONCE
        is_divided = is_huge and self.change.action != Change.Action.IMPORT
        return MOST_UNDER_LOCK if is_divided else len(self.cards) or 1

    def commit_part(self, rows: list[tuple[str, Card]], start: int) -> None:
        stages = (Stage(m, [row for row in rows if type(row[1]) is m]) for m in CARD_MODELS)
        is_last = start + len(rows) == len(self.cards)
        in_the_way = [] if is_last else self.in_the_way_of(rows)
        # Behind a pooler, PostgreSQL has a temporary table only within one transaction.
        around = nullcontext() if connection.vendor == "sqlite" else transaction.atomic()
        try:
            with around, ExitStack() as stack:
                filled = [stack.enter_context(stage.filled()) for stage in stages if stage.rows]
                with transaction.atomic():
                    self.claim(filled, is_first=not start)
                    self.make_way(in_the_way, rows)
                    for stage in filled:
                        stage.apply(self.change, self.packs[0][1].pk if self.packs else None)
                        self.set_figures(stage)
                    if is_last:
                        self.finish()
        except IntegrityError as error:
            raise conflict() from error

    def in_the_way_of(self, rows: list[tuple[str, Card]]) -> list[int]:
        """The facts of later parts that are still on the printed places which these rows take."""
        facts = [(mark, card) for mark, card in rows if isinstance(card, Fact)]
        self.written.update(fact.pk for _mark, fact in facts)
        taken = ((fact.pack_id, *fact.place) for mark, fact in facts if mark != DELETED)
        return list({self.leaving[p] for p in taken if p in self.leaving} - self.written)

    def make_way(self, in_the_way: list[int], rows: list[tuple[str, Card]]) -> None:
        """A lifted fact has a history entry for an undo to go by, until its own part is written."""
        landing = [c.pk for _mark, c in rows if c.pk in self.lifted and isinstance(c, Fact)]
        for entries in in_runs(Fact.history.filter(change=self.change.pk), "id", landing):
            entries.delete()
        for facts in in_runs(Fact.everything.all(), "pk", in_the_way):
            facts.update(**NO_PLACE)
        record_as_stored(Fact, in_the_way, self.change)
        self.lifted.update(in_the_way)

    def hold(self) -> dict[int, int]:
        """Locks the players and then the packs, always in one order. Returns the revisions."""
        limits.hold(self.change.author_id, *(each.pack.owner_id for each in self.contents.values()))
        packs = Pack.everything.filter(pk__in=self.contents).order_by("pk")
        return dict(packs.select_for_update(no_key=True).values_list("pk", "revision"))

    def claim(self, stages: list[Stage], *, is_first: bool) -> None:
        """Locks the packs and checks the cards. The first part also saves the change and packs."""
        new = [pack for mark, pack in self.packs if mark == ADDED]
        read = {
            pk: each.pack.revision for pk, each in self.contents.items() if each.pack not in new
        }
        if (self.hold() != read and is_first) or not all(s.is_up_to_date() for s in stages):
            raise conflict()
        Pack.everything.filter(pk__in=self.contents).update(revision=F("revision") + 1)
        if not is_first:
            return
        self.require_room()
        # What is private has no history, so that the studio has none of it to show.
        is_public = not any(each.pack.is_private for each in self.contents.values())
        if is_public and (self or self.change.flags):
            items = [card for _mark, card in self.packs or self.cards.values()]
            self.change.subject = self.change.subject or describe(items)
            self.change.save()
        for mark, pack in self.packs:
            if mark != DELETED:
                pack.save(update_fields=Pack.written_fields() if mark == EDITED else None)
                self.record_pack(mark, pack)

    def finish(self) -> None:
        for mark, pack in self.packs:
            if mark == DELETED:
                self.record_pack(mark, pack)
        for action in self.alongside:
            action()

    def set_figures(self, stage: Stage) -> None:
        """After the history is recorded, so that it keeps the old figures for an undo."""
        alike, kind = defaultdict(list), stage.model.KIND
        for _mark, card in stage.rows if self.figures else ():
            if figures := self.figures.get((kind, card.pk)):
                alike[frozenset(figures.items())].append(card.pk)
        for values, ids in alike.items():
            for cards in in_runs(stage.model.everything.all(), "pk", ids):
                cards.update(**dict(values))
            if "thumbs_up" in dict(values):
                texts = {pk: (self.old_texts[kind, pk], self.cards[kind, pk][1].text) for pk in ids}
                thumbs.follow_rewrites(stage.model, texts, self.change)

    def record_pack(self, mark: str, pack: Pack) -> None:
        if change := self.change.pk and self.change:
            values = {field.attname: getattr(pack, field.attname) for field in Pack._meta.fields}
            about = {"history_date": change.made_at, "history_user_id": change.author_id}
            Pack.history.create(**values, **about, history_type=mark, change=change)
        if mark == DELETED:
            if card_model(pack.kind).everything.filter(pack=pack).exists():
                raise conflict()
            Pack.everything.filter(pk=pack.pk).delete()


def write(user: User, action: str, fill: Callable[[Batch], object]) -> Batch:
    """Commits what `fill` puts in a batch. If somebody gets there first, it is filled afresh."""

    def filled() -> Batch:
        fill(batch := Batch(user, action))
        return batch

    first = filled()
    try:
        return first.commit()
    except Refusal as refusal:
        if refusal.code != "stale" or isinstance(refusal, Unfinished):
            raise
    if len(first) > MOST_UNDER_LOCK:
        return filled().commit()
    with transaction.atomic():
        first.hold()
        return filled().commit()


def describe(items: list[Any]) -> str:
    if len(items) > 1:
        return _("%(first)s and %(count)d more") % {"first": items[0], "count": len(items) - 1}
    return str(items[0]) if items else ""

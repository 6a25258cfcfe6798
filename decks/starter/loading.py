"""Loads the starter files through the importer, and leaves alone whatever an editor has touched."""

import hashlib
import json
import logging
import tomllib
from pathlib import Path
from typing import Any

from django.db import IntegrityError

from decks.importing.choices import Arrival, Choices
from decks.importing.columns import FIELDS
from decks.importing.plan import Plan, plan_cards, plan_rows
from decks.importing.reading import read_file
from decks.importing.sheet import RefusedError, Sheet
from decks.models import Change, EditConflictError, Fact, Pack, StarterCard, StarterFile
from decks.models.cards import UID_PREFIX
from decks.vocabulary import Game, Status

FOLDER = Path(__file__).parent
logger = logging.getLogger(__name__)


def load_starter_cards(folder: Path = FOLDER) -> None:
    """One query when the files are as they were last time."""
    loaded = {record.name: record for record in StarterFile.objects.all()}
    for path in sorted(folder.glob("*-*.csv")):
        record = loaded.get(path.stem) or StarterFile(name=path.stem)
        content = path.read_bytes()
        if record.digest != digest_of(content):
            about = tomllib.loads((folder / "packs.toml").read_text("utf-8"))[path.stem]
            try:
                load_file(record, content, about)
            except (EditConflictError, IntegrityError):
                logger.warning("Another process was changing %s. It is left to it.", path.stem)


def load_file(record: StarterFile, content: bytes, about: dict[str, str]) -> None:
    pack = Pack.objects.filter(pk=record.pack_id).first() if record.pk else new_pack(record, about)
    if pack is None:
        return  # An editor deleted it.
    sheet = with_ids_for_keys(read_file(content))
    plan = plan_rows(sheet, Choices(pack.name, arrival=Arrival.PUBLISH), pack)
    if refusals := plan.refusals():
        raise RefusedError("\n".join([f"{record.name}.csv", *refusals]))
    shipped = dict(record.cards.values_list("uid", "digest")) if record.pk else {}
    untouched = spare_editors_work(plan, shipped)
    withdraw_dropped_cards(plan, untouched)
    if pack.game == Game.BULLSHIT:
        plan_cards(plan, spared={fact.uid for fact in plan.existing} - untouched)
    written = (
        [card for _row, card in plan.added] + [edit.card for edit in plan.changed] + plan.moved
    )
    ours = [card for card in written if card.pk is None or card.uid in untouched]
    ledger = [StarterCard(file=record, uid=c.uid, digest=fingerprint(c, pack.game)) for c in ours]

    def remember() -> None:
        record.pack, record.digest = pack, digest_of(content)
        record.save()
        StarterCard.objects.bulk_create(
            {entry.uid: entry for entry in ledger}.values(),
            update_conflicts=True,
            unique_fields=["file", "uid"],
            update_fields=["digest"],
        )

    plan.write(Change(action=Change.Action.STARTER, subject=pack.name), alongside=remember)


def new_pack(record: StarterFile, about: dict[str, str]) -> Pack:
    game, language = record.name.split("-", 1)
    pack = Pack(game=game, language=language, starter=True, **about)
    while Pack.objects.filter(name=pack.name).exists():
        pack.name += " (Sahra)"
    return pack


def with_ids_for_keys(sheet: Sheet) -> Sheet:
    """A starter card's key gives it the same id on every install."""
    header, *rows = sheet.lines
    column = header.cells.index("key")
    header.cells[column] = "id"
    for row in rows:
        row.cells[column] = UID_PREFIX + digest_of(row.cell(column).encode())[:20]
    return sheet


def spare_editors_work(plan: Plan, shipped: dict[str, str]) -> set[str]:
    """Drop from the plan what would overwrite or revive. Returns the ids still as shipped."""
    game = plan.pack.game
    for edit in plan.changed:
        edit.take_back()
    untouched = {c.uid for c in plan.existing if shipped.get(c.uid) == fingerprint(c, game)}
    untouched -= taken_off_cards(plan.pack)
    plan.added = [(row, card) for row, card in plan.added if row.uid not in shipped]
    plan.changed = [edit for edit in plan.changed if edit.card.uid in untouched]
    for edit in plan.changed:
        edit.make()
    return untouched


def taken_off_cards(pack: Pack) -> set[str]:
    """The ids of loose facts that were once on a card, unlike a file's own leftovers."""
    loose = Fact.objects.filter(pack=pack.pk, card=None)
    seated_before = Fact.history.filter(id__in=loose.values("pk")).exclude(card_id=None)
    return set(seated_before.values_list("uid", flat=True))


def withdraw_dropped_cards(plan: Plan, untouched: set[str]) -> None:
    """Retire what the file no longer holds. A new fact takes the place, so the card stays whole."""
    for card in plan.absent:
        if card.uid in untouched and card.status != Status.RETIRED:
            card.status = Status.RETIRED
            plan.moved.append(card)
    if plan.pack.game != Game.BULLSHIT:
        return
    newcomers = [fact for _row, fact in plan.added]
    for old in plan.moved:
        if old.card_id and newcomers:
            new = max(newcomers, key=lambda f: (f.answer == old.answer, f.topic == old.topic))
            newcomers = [fact for fact in newcomers if fact is not new]
            new.card_id, new.face, old.card_id, old.face = old.card_id, old.face, None, None


def fingerprint(card: Any, game: str) -> str:
    values = [getattr(card, name) for name in (*FIELDS[game], "status")]
    return digest_of(json.dumps(values).encode())


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()

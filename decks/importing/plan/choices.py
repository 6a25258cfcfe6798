"""What an editor says about a file, and the pack that it is to go to."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum

from django.utils.translation import gettext as _

from decks import rights
from decks.importing.questions import Told
from decks.importing.understand.reading import Reading
from decks.models import Pack, card_model
from decks.vocabulary import CardKind
from decks.writing.batch import Batch
from decks.writing.cleaning import clean_text
from decks.writing.packs import put_pack
from guards.refusals import Refusal


class Arrival(StrEnum):
    DRAFT = "draft"
    PUBLISH = "publish"
    AS_EXPORTED = "as_exported"


@dataclass
class Choices:
    pack_name: str
    language: str = ""
    arrival: Arrival = Arrival.DRAFT
    user: rights.User = None
    told: Told = field(default_factory=Told)
    # Where the cards go, if that is not to be found by name among the public packs.
    pack: Pack | None = None
    # A program's list says what the cards are to be. A file may have been put aside for weeks.
    is_explicit: bool = False
    # Any upload through the API, even a file. Unlike `is_explicit`, it still spares edits made
    # since an export, and only lets other files overwrite a private pack's edited cells.
    is_from_a_program: bool = False


def find_pack(batch: Batch, choices: Choices) -> Pack:
    """A blank one, with no kind yet, if there is none of that name."""
    blank = Pack(name=clean_text(choices.pack_name), language=choices.language or "en")
    if (found := choices.pack or blank.neighbours().named(blank.name)) is None:
        return blank
    pack = batch.open(found.pk).pack
    if choices.language and choices.language != pack.language:
        message = _(
            "“%(pack)s” is in “%(language)s”. To translate it, "
            "put the new words in columns such as “text_%(asked)s”."
        )
        raise Refusal("invalid", message, pack=pack, language=pack.language, asked=choices.language)
    return pack


def fit_pack(batch: Batch, pack: Pack, reading: Reading, choices: Choices) -> Pack:
    """Refuses a pack that cannot take these cards, and makes one that is new."""
    if not pack.is_private:
        may_publish = choices.arrival == Arrival.DRAFT or rights.is_editor(choices.user)
        rights.require(may_publish, _("Only an editor can publish."))
        may_add = rights.has_right(choices.user, "add", card_model(reading.kind))
        rights.require(may_add, _("You are not allowed to add these cards."))
    if pack.pk and reading.kind != pack.kind:
        if pack.kind == CardKind.FACT:
            raise Refusal(
                "invalid", _("The file holds dares, but “%(pack)s” is a pack for facts."), pack=pack
            )
        raise Refusal(
            "invalid", _("The file holds facts, but “%(pack)s” is a pack for dares."), pack=pack
        )
    if pack.pk:
        return pack
    languages = Counter(row.cells["language"] for row in reading.rows if "language" in row.cells)
    descriptions = (row.bookkeeping.get("pack_description") for row in reading.rows)
    values = {"kind": reading.kind, "description": next(filter(None, descriptions), "")}
    if languages and not choices.language:
        values["language"] = languages.most_common(1)[0][0]
    return put_pack(batch, pack, values)

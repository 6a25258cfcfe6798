"""Cards as JSON, CSV or XLSX, in a form that the importer reads back whole."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from decks.access import readable_cards
from decks.exporting.workbooks import XLSX, Rows, workbook
from decks.importing.fingerprints import fingerprint_of
from decks.importing.spreadsheet_text import guard, join_list, split_name
from decks.models import Card, Fact, Pack
from decks.rights import User
from decks.vocabulary import NOTE_OUTDATED, OUTDATED

Entry = dict[str, Any]
WIDE_COLUMNS = ("text", "note", "answers", "decoys")


def entries_of(
    packs: Iterable[Pack],
    reader: User = None,
    describe: Callable[[Card, Pack], Entry] | None = None,
) -> Iterator[Entry]:
    for pack in packs:
        about = {"pack_description": pack.description} if pack.description else {}
        for card in readable_cards(pack, reader).iterator():
            yield (describe or as_entry)(card, pack) | about
            about = {}  # Once is enough.


def as_entry(card: Card, pack: Pack) -> Entry:
    entry = {name: getattr(card, name, "fact") for name in ("kind", *card.FIELDS, "status")}
    if isinstance(card, Fact):
        entry |= {name: getattr(card, name) or None for name in card.PLACE}
    entry |= {"id": card.uid, "translations": translations_of(card), "pack": pack.name}
    return entry | {"fingerprint": fingerprint_of(card)}


def translations_of(card: Card) -> dict[str, dict[str, Any]]:
    """`status` is there if it is not the card's, and `outdated` and `note_outdated` if so."""
    entries = {}
    for language, translation in sorted(card.translations.items()):
        words = card.words_in(language)
        entry = {name: value for name, value in words.items() if value or name == "note"}
        if translation["status"] != card.status:
            entry["status"] = translation["status"]
        if card.state_of(language) == OUTDATED:
            entry[OUTDATED] = True
        if card.is_note_outdated(language):
            entry[NOTE_OUTDATED] = True
        entries[language] = entry
    return entries


def as_row(card: Card, pack: Pack, language: str) -> Entry:
    """For a spreadsheet. `language` gets its columns even where it has no words yet."""
    row: Entry = as_entry(card, pack) | {"adults": "yes" if card.adults else "no"}
    translations = row.pop("translations")
    if language:
        wanted = [name for name in card.WORDED if getattr(card, name) or name == "note"]
        translations[language] = dict.fromkeys(wanted) | translations.get(language, {})
    for code, words in translations.items():
        row |= {f"{name}_{code}": value for name, value in words.items()}
    return row


def as_json(entries: list[Entry]) -> bytes:
    return (json.dumps(entries, ensure_ascii=False, indent=1) + "\n").encode()


def as_grid(entries: list[Entry]) -> Iterator[list[Any]]:
    columns = list(dict.fromkeys(name for entry in entries for name in entry)) or ["text"]
    columns.sort(key=lambda name: (name == "fingerprint", split_name(name)[1]))
    yield columns
    for entry in entries:
        values = (entry.get(name) for name in columns)
        yield [as_cell(value) for value in values]


def as_cell(value: Any) -> Any:
    if isinstance(value, bool):
        return "yes" if value else None
    return join_list(value) if isinstance(value, list) else value


def as_csv(entries: list[Entry]) -> bytes:
    return csv_of(as_grid(entries))


def csv_of(rows: Rows) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerows(
        [guard(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    # Without the byte-order mark, Excel garbles accents and Arabic.
    return out.getvalue().encode("utf-8-sig")


def as_xlsx(entries: list[Entry]) -> bytes:
    # A cell's type keeps it text. Only an apostrophe of the text's own needs another.
    rows = (
        [guard(cell) if isinstance(cell, str) and cell.startswith("'") else cell for cell in row]
        for row in as_grid(entries)
    )
    return workbook("cards", rows, lambda name: 70 if split_name(name)[0] in WIDE_COLUMNS else 14)


FORMATS: dict[str, tuple[Callable[[list[Entry]], bytes], str]] = {
    "csv": (as_csv, "text/csv; charset=utf-8"),
    "xlsx": (as_xlsx, XLSX),
    "json": (as_json, "application/json"),
}


def export(
    packs: Iterable[Pack], file_format: str, reader: User = None, language: str = ""
) -> bytes:
    """A spreadsheet also gets empty columns for a `language` that it is to be translated into."""
    describe = as_entry if file_format == "json" else partial(as_row, language=language)
    return FORMATS[file_format][0](list(entries_of(packs, reader, describe)))


def download(pack: Pack, file_format: str, reader: User, language: str = "") -> HttpResponse:
    if file_format not in FORMATS:
        raise Http404
    name = slugify(pack.name, allow_unicode=True) or "cards"
    return attachment(export([pack], file_format, reader, language), name, file_format)


def attachment(content: bytes, name: str, file_format: str) -> HttpResponse:
    return HttpResponse(
        content,
        content_type=FORMATS[file_format][1],
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.{file_format}")},
    )

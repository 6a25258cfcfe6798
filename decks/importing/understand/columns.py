"""Finds what each column holds: by its name or, failing that, its content."""

from collections.abc import Callable, Container

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from decks.importing import keywords
from decks.importing.keywords import column_named, is_answer, key_of
from decks.importing.questions import Question
from decks.importing.spreadsheet_text import split_name
from decks.importing.understand.cells import is_ours
from decks.importing.understand.headings import Asks, names_the_answer, what_it_asks
from decks.importing.understand.options import columns_of_numbers, find_options
from decks.importing.understand.reading import Reading, most
from decks.importing.understand.translated_columns import (
    is_translated,
    language_of_the_text,
    map_translations,
)
from decks.models import Fact, Pack, card_model
from decks.vocabulary import CardKind, DareKind, language_name

# What our own exports add.
BOOKKEEPING = ("id", "status", "pack", "pack_description", "fingerprint", *Fact.PLACE)
SYNONYMS: dict[str, dict[str, str]] = {
    CardKind.FACT: {"answers": "answer"},
    CardKind.DARE: {"answer": "answers"},
}
YES_OR_NO = ("children", "adults", "outdated", "note_outdated")
HEADINGS_OF_DARES = keywords.keys("dare, dares, gage, gages") | keywords.KINDS.keys()


def field_label(kind: str, name: str) -> str:
    name, language = split_name(name)
    if language:
        return f"{field_label(kind, name)} ({language_name(language)})"
    fields = card_model(kind)._meta.fields
    return next((str(capfirst(f.verbose_name)) for f in fields if f.name == name != "id"), name)


def is_in(words: Container[str]) -> Callable[[str], bool]:
    return lambda cell: key_of(cell) in words


def is_a_mark(reading: Reading, column: int) -> bool:
    """Whether the column is full of words that look like answers, and are not."""
    heading, values = reading.name_of(column), reading.values(column)
    if (
        column_named(split_name(heading)[0]) in YES_OR_NO
        or what_it_asks(heading) is Asks.SOMETHING_ELSE
    ):
        return True
    # An export's column of kinds says only “fact”, and “Truth” may be the one of truth or dare.
    said = set(map(key_of, values))
    return not names_the_answer(heading) and (said == {"fact"} or said <= keywords.TRUTH_OR_DARE)


def has_gaps(reading: Reading) -> bool:
    names = (
        chosen or column_named(heading)
        for chosen, heading in zip(reading.columns, reading.names(), strict=True)
    )
    return any(reading.values(column) for column, name in enumerate(names) if name == "gap")


def guess_kind(reading: Reading) -> str:
    if reading.columns[1:2] in (["answer"], ["kind"]):  # The lines have been taken apart already.
        return CardKind.FACT if reading.columns[1] == "answer" else CardKind.DARE
    columns = [n for n in range(len(reading.columns)) if not is_a_mark(reading, n)]
    cells = [cell for column in columns for cell in reading.values(column)]
    kinds = sum(map(is_in(keywords.KINDS), cells))
    answers = sum(is_answer(cell) and not key_of(cell).isdigit() for cell in cells)
    named, count = set(map(column_named, reading.names())), len(reading.sample())
    if kinds <= answers and has_gaps(reading):
        return CardKind.FACT
    if kinds > answers or (kinds * 2 > count and "answer" not in named):
        return CardKind.DARE
    if (
        HEADINGS_OF_DARES & set(map(key_of, reading.names()))
        and "answer" not in named
        and answers * 2 < count
    ):
        return CardKind.DARE
    if (answers and len(reading.columns) > 1) or find_options(reading):
        return CardKind.FACT
    if any(map(names_the_answer, reading.names())) and "decoys" not in named:
        return "" if "answers" in named else CardKind.FACT
    return CardKind.DARE if named & {"decoys", "points"} and "answer" not in named else ""


def map_columns(reading: Reading, pack: Pack) -> None:
    model, chosen = card_model(reading.kind), reading.told.columns
    reading.options = find_options(reading) if model is Fact else []
    if chosen is not None:
        reading.options = [n for n in reading.options if not any(chosen[n : n + 1])]
        reading.columns = [*chosen, *[""] * (len(reading.columns) - len(chosen))]
        for name in filter(None, chosen):
            if name not in model.FIELDS + BOOKKEEPING and not is_translated(name, reading.kind):
                text = _("“%(word)s” is not one of: %(expected)s.")
                reading.ask(
                    Question(
                        "columns", text % {"word": name[:60], "expected": ", ".join(model.FIELDS)}
                    )
                )
    elif not any(reading.columns):
        map_by_name(reading, pack.language)
        is_nameless = not any(reading.columns)
        claim(
            reading,
            model.TELLING,
            answer_columns(reading) if model is Fact else word_columns(reading, keywords.KINDS),
        )
        claim(reading, "text", text_columns(reading))
        if (
            is_nameless
            and reading.columns.count("text") == reading.columns.count(model.TELLING) == 1
        ):
            map_extras_by_content(reading)
    reading.text_language = language_of_the_text(reading.names(), reading.columns)
    if reading.lines:
        ask_what_is_unclear(reading, is_for_known_cards=bool(pack.pk))


def ask_what_is_unclear(reading: Reading, *, is_for_known_cards: bool) -> None:
    columns, telling = reading.columns, card_model(reading.kind).TELLING
    for name in filter(None, columns):
        if columns.count(name) > 1:
            text = _("More than one column could be “%(field)s”: %(columns)s.")
            labels = ", ".join(reading.label(n) for n, each in enumerate(columns) if each == name)
            reading.ask(
                Question(
                    "columns", text % {"field": field_label(reading.kind, name), "columns": labels}
                )
            )
    # Rows that only change cards of the pack need no more than a way to find them.
    if is_for_known_cards and (
        is_ours(reading) or ("text" in columns and any(split_name(n)[1] for n in columns))
    ):
        return
    # A new fact that has a gap is true.
    for name in ("text", "answer") if telling == "answer" and not has_gaps(reading) else ("text",):
        if name not in columns:
            text = _("No column is named “%(field)s”, or looks as if it holds that.")
            reading.ask(Question("columns", text % {"field": field_label(reading.kind, name)}))
    if telling == "kind" and not reading.told.kind:
        said = reading.values(columns.index("kind")) if "kind" in columns else []
        if set(map(key_of, said)) <= keywords.TRUTH_OR_DARE:
            text = _("The file does not say what kind each dare is. What kind is “%(card)s”?")
            replies = [(kind.value, str(kind.label)) for kind in DareKind]
            reading.ask(
                Question("kind", text % {"card": reading.text_of(reading.lines[0])}, replies)
            )


def map_by_name(reading: Reading, language: str) -> None:
    columns, fields = reading.columns, card_model(reading.kind).FIELDS + BOOKKEEPING
    is_exact = reading.grid.by_entry or is_ours(reading) or {"id", "pack"} <= set(reading.names())
    for column, name in map_translations(
        reading.names(), reading.kind, language, is_ours=is_exact
    ).items():
        columns[column] = name
    rounds = [
        ({}, keywords.COLUMNS),
        (SYNONYMS[reading.kind], keywords.COLUMNS),
        ({}, keywords.VAGUE_COLUMNS),
    ]
    for synonyms, names in rounds:
        taken = set(columns)
        for column, heading in enumerate(reading.names()):
            name = column_named(heading, names) or ""
            name, values = synonyms.get(name, name), reading.values(column)
            # “Question #” numbers the rows, “Fact?” is the answer, and levels may be on any scale.
            is_another = name == "text" and ("#" in heading or most(values, is_answer))
            is_another |= name == "difficulty" and most(values, str.isdigit)
            if (
                name in fields
                and name not in taken
                and column not in reading.options
                and not is_another
            ):
                columns[column] = columns[column] or name
    # Somebody else's “status” or “deck” means something else, as a quiz's wrong answers do.
    foreign = (
        set() if "id" in columns and ("pack" in columns or is_ours(reading)) else {*BOOKKEEPING[1:]}
    )
    foreign |= {"decoys"} if reading.kind == CardKind.FACT and "gap" not in columns else set()
    reading.columns = ["" if name in foreign else name for name in columns]


def claim(reading: Reading, name: str, columns: list[int]) -> None:
    if name not in reading.columns:
        for column in columns:
            reading.columns[column] = name
        reading.inferred += columns


def answer_columns(reading: Reading) -> list[int]:
    found = [column for column in reading.unused(is_answer) if not is_a_mark(reading, column)]
    named = [column for column in found if names_the_answer(reading.name_of(column))]
    worded = [n for n in found if most(reading.values(n), is_in(keywords.ANSWER_WORDS))]
    if reading.options:
        return named or worded or columns_of_numbers(reading)
    return (
        sorted({*named, *worded})
        if reading.heading and (named or worded)
        else without_digits(reading, found)
    )


def word_columns(reading: Reading, words: Container[str]) -> list[int]:
    return without_digits(reading, reading.unused(is_in(words)))


def without_digits(reading: Reading, found: list[int]) -> list[int]:
    # A 1 may be a row number, so words win over digits.
    return [column for column in found if not most(reading.values(column), str.isdigit)] or found


def text_columns(reading: Reading) -> list[int]:
    if len(reading.columns) == 1:
        return [0]
    prose = reading.unused(is_sentence) or reading.unused(lambda cell: " " in cell)
    prose = [
        column for column in prose if not most(reading.values(column), lambda cell: "|" in cell)
    ]
    fullest = max((len(reading.values(column)) for column in prose), default=0)
    full = [column for column in prose if len(reading.values(column)) >= 0.9 * fullest]
    # A fact comes before its answer, and its note after.
    before = [n for n in full if "answer" in reading.columns[n:]]
    return before if len(before) == 1 else full


def map_extras_by_content(reading: Reading) -> None:
    if reading.kind == CardKind.FACT:
        claim(reading, "difficulty", word_columns(reading, keywords.DIFFICULTIES))
        claim(reading, "language", word_columns(reading, keywords.LANGUAGES))
        claim(reading, "source", reading.unused(lambda cell: cell.startswith("http")))
        claim(reading, "note", reading.unused(is_sentence))
        claim(
            reading,
            "topic",
            reading.unused(lambda c: c.replace("_", "").replace(" ", "").isalpha()),
        )
        return
    numbers = [
        n for n in reading.unused(lambda c: key_of(c).isdigit()) if not reading.counts_rows(n)
    ]
    small = [column for column in numbers if most(reading.values(column), is_in(set("12345")))]
    claim(reading, "points", small)
    claim(reading, "timer", [column for column in numbers if column not in small])
    claim(
        reading,
        "tags",
        reading.unused(lambda cell: key_of(cell.split("|")[0]) in keywords.NEED_WORDS),
    )
    lists = reading.unused(lambda cell: "|" in cell or "\n" in cell)
    claim(reading, "answers", lists[:1] if len(lists) == 2 else lists)
    claim(reading, "decoys", lists[1:] if len(lists) == 2 else [])


def is_sentence(cell: str) -> bool:
    return len(cell.split()) > 3 or (" " in cell and cell.endswith((".", "!", "?", "؟")))

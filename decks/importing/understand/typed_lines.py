"""What people type in their notes or copy from a chat: one column, with answers among the words.

In a line the answer is the last thing, apart from a note in brackets, so no card's words are cut.
"""

import re
from collections import Counter
from dataclasses import dataclass, field

from decks.importing.grid import Grid, Line
from decks.importing.keywords import (
    ANSWER_WORDS,
    ANSWERS,
    KINDS,
    TRUTH_OR_DARE,
    VERDICTS,
    column_named,
    is_answer,
    key_of,
    keys,
)
from decks.importing.questions import Told
from decks.importing.read.delimited import BOLD
from decks.importing.understand.heading_row import title_remark, with_heading_found
from decks.importing.understand.options import is_pair, multiple_choice
from decks.importing.understand.reading import Reading
from decks.vocabulary import CardKind

LONGEST_LINE = 2000
CHAT_TIME = r"\[[^\]]{0,25}\d:\d\d[^\]]{0,25}\]|[\d/.-]{6,10},? \d\d?:\d\d\S{0,3}(?: [ap]m)? -"
CHAT_STAMP = rf"\u200e?(?:{CHAT_TIME}) [^:]{{1,40}}: "
NUMBER = r"(?:#+ *)?(?:(?:question|fact|q)\.? ?\d{1,5}\b ?[.):-]? *|(?:question|q) ?: +)"
NUMERAL = r"\d{1,5} ?[.):-] +|\d{1,5}[.)](?=[^\W\d_]|[\"“«])"
BULLET = re.compile(rf"{CHAT_STAMP}|{NUMBER}|{NUMERAL}|[-*–] +|[•·]", re.IGNORECASE)
BOTH_IN_ARABIC = "صح (?:أم|أو|ولا) (?:خطأ|غلط)"
BOTH = rf"(?:true ?(?:or|/) ?false|t/f|fact or fiction|vrai ?(?:ou|/) ?faux|{BOTH_IN_ARABIC})"
OFFER = re.compile(
    rf"^{BOTH} ?[:?؟,–—-]+ *|(?:(?<=[.!?؟]) | [-–—] | (?=\())\(?{BOTH}\)? ?[?؟]?$", re.I
)
LABEL = r"(?:(?:correct )?answer|ans|correct|(?:bonne )?réponse|الجواب|الإجابة) ?: *"
ANSWER_LINE = re.compile(rf"{LABEL}|[ar]: *", re.IGNORECASE)
NOTE_LINE = re.compile(r"(?:explanation|note|explication|الشرح) ?: *", re.IGNORECASE)
OPTION = re.compile(r"\(?([a-f])[.)] +(.+)", re.IGNORECASE)
# The ways to set an answer off from its text. The last two may also be a part of the text.
STYLES = {
    "mark": rf"(?: [-–—=|]| ?[-=]>| ?→|[–—]|:(?= )|#) *(?:{LABEL})?| {LABEL}",
    "brackets": rf" *[(\[](?:{LABEL})?(?=[^()\[\]]+[)\]]\.?$)",
    "stop": r"(?<=[.?!؟]) +|[,;] +",
}
ENDINGS = {
    style: re.compile(rf"(.*\S)(?:{gap})((?:no )?[^\s()\[\]]+)[)\]]?\.?", re.I | re.S)
    for style, gap in STYLES.items()
}
NOTE = re.compile(r"(.*?) *\(((?:[^()]|\([^()]*\))*)\)\.?", re.DOTALL)
SHARED_LABEL = re.compile(r"(.*[.!?|–—(-]) +([^\d.!?|–—(-]{1,30}\??)")
LABELLED = re.compile(r"([^\W\d]{2,15})(?: ?[#°]?\d{1,5})?(?:\s?:| [-–—] )\s*(\S.*)", re.DOTALL)
ABOUT_DARES = keys("dare, dares, gage, gages, list, liste") | {k for k in KINDS if k.endswith("s")}


@dataclass
class Item:
    """A line of text, with whatever the lines below it say about it."""

    line: Line
    text: str
    is_listed: bool
    follows_gap: bool
    answer: str = ""
    note: str = ""
    options: dict[str, str] = field(default_factory=dict)


def read_typed_lines(grid: Grid, lines: list[Line], told: Told) -> Reading:
    items = gather(lines)
    kept = [item for item in items if not item.options or is_pair(list(item.options.values()))]
    skipped = [multiple_choice(item.line) for item in items if item.options and item not in kept]
    splits = split_inline([item for item in kept if not item.answer])
    splits = splits or split_verdicts([item for item in kept if not item.answer])
    answered = len(splits) + sum(bool(item.answer) for item in items)
    are_facts = answered * 3 >= len(items) and told.card_kind() != CardKind.DARE
    for item in kept if are_facts else []:
        text, item.answer, note = splits.get(item.line.number, (item.text, item.answer, ""))
        item.text, item.note = OFFER.sub("", text).strip(), item.note or note
    rows, titles = as_rows(kept, are_facts=are_facts)
    if are_facts and (label := shared_label(rows)):
        rows.insert(0, Line(0, ["text", label, "note"]))
    reading = Reading(grid, told, None, rows, [], [""] * (3 if are_facts else 2))
    first = next((item for item in kept if rows and item.line.number == rows[0].number), None)
    has_kinds = not are_facts and any(row.cell(1) for row in rows)
    if rows and (told.heading or not (has_kinds or (first and first.is_listed))):
        reading = with_heading_found(grid, rows, told)
    reading.columns = ["text", "answer", "note"] if are_facts else ["text", "kind"]
    if not are_facts and not has_kinds:
        reading.columns = ["text"]
    reading.titles += titles
    reading.skipped += skipped + [title_remark(line) for line in titles]
    return reading


def gather(lines: list[Line]) -> list[Item]:
    items: list[Item] = []
    options: list[Item] = []
    is_numbered = False
    for before, line in zip([None, *lines], lines, strict=False):
        typed = BOLD.sub(r"\1", line.filled()[0])
        bullet = BULLET.match(typed)
        words = typed[bullet.end() if bullet else 0 :].strip()
        follows_gap = not before or line.number > before.number + 1
        item = Item(line, words, bool(bullet) or is_numbered, follows_gap)
        label, last = ANSWER_LINE.match(words), items[-1] if items else None
        said, note = without_note(words[label.end() :] if label else words)
        is_numbered = not words  # “Question 1”, with its text on the next line.
        if last and (explained := NOTE_LINE.match(words)):
            last.note = words[explained.end() :]
        elif last and not last.answer and (label or is_answer(said)) and not said.endswith(":"):
            last.options = {
                found[1].lower(): found[2] for o in options if (found := OPTION.match(o.text))
            }
            picked = OPTION.match(said)
            last.answer = last.options.get(picked[1].lower() if picked else key_of(said), said)
            last.note, options = note, []
        elif (
            last
            and (option := OPTION.match(words))
            and "abcdef".index(option[1].lower()) == len(options)
        ):
            options.append(item)
        elif words:
            items, options = [*items, *options] if options else items, []
            items.append(item)
    return items + options


def without_note(words: str) -> tuple[str, str]:
    found = NOTE.fullmatch(words) if len(words) < LONGEST_LINE else None
    return (found[1], found[2]) if found and found[1] else (words, "")


def ending_of(words: str) -> tuple[str, tuple[str, str, str]] | None:
    """The style that a line's answer is set off in, with its text, its answer and its note."""
    for line, note in dict.fromkeys([without_note(words), (words, "")]):
        for style, pattern in ENDINGS.items():
            found = pattern.fullmatch(line) if len(line) < LONGEST_LINE else None
            # A digit is more likely part of the fact: “It ended 2 - 1”.
            if found and is_answer(found[2]) and not key_of(found[2]).isdigit():
                if not (is_answer(note) and ANSWERS[key_of(note)] != ANSWERS[key_of(found[2])]):
                    return style, (found[1], found[2], note)
                return None
    return None


def split_inline(items: list[Item]) -> dict[int, tuple[str, str, str]]:
    """By line. “32 degrees (F)” has no answer, unless that is how this file gives them."""
    found = {item.line.number: ending for item in items if (ending := ending_of(item.text))}
    styles = Counter(style for style, _parts in found.values())
    usual = {"mark", *(style for style, count in styles.items() if count * 2 > len(items))}
    return {number: parts for number, (style, parts) in found.items() if style in usual}


def split_verdicts(items: list[Item]) -> dict[int, tuple[str, str, str]]:
    """By line, for “Myth: Bats are blind”. A list with only one verdict may be truth or dare."""
    labelled = ((item.line.number, LABELLED.fullmatch(item.text)) for item in items)
    found = {n: (it[2], it[1], "") for n, it in labelled if it and key_of(it[1]) in ANSWER_WORDS}
    verdicts = {ANSWER_WORDS[key_of(answer)] for _text, answer, _note in found.values()}
    return found if len(verdicts) > 1 else {}


def as_rows(items: list[Item], *, are_facts: bool) -> tuple[list[Line], list[Line]]:
    """The cards, and the titles among them. Dares under the title “Battles” are of that kind."""
    rows: list[Line] = []
    titles, section = [], ""
    is_a_list = sum(item.is_listed for item in items) * 3 >= len(items)
    for item, following in zip(items, [*items[1:], None], strict=False):
        label, text = without_label(item.text)
        heading = re.fullmatch(r"(.+?) (?:[-–—=|]|[-=]>|→) (.{1,40})", item.text[:200])
        if are_facts and not rows and not item.answer and not item.is_listed and heading:
            rows.append(Line(item.line.number, [heading[1], heading[2], ""]))
        elif following and not item.answer and is_a_title(item, following, is_a_list or are_facts):
            titles.append(item.line)
            section = next((word for word in map(key_of, item.text.split()) if word in KINDS), "")
        elif are_facts:
            text = without_fact_label(item.text) if item.answer else item.text
            rows.append(Line(item.line.number, [text, item.answer, item.note]))
        elif rows and is_a_list and not item.is_listed and item.text[0].islower():
            rows[-1].cells[0] = f"{rows[-1].cell(0)} {item.text}"  # The line was wrapped.
        else:
            rows.append(
                Line(item.line.number, [text, label if key_of(label) in KINDS else section])
            )
    return rows, titles


def without_label(text: str) -> tuple[str, str]:
    """“Dare 2: Hop” has a word that says what sort of card it is, and then the card."""
    if found := LABELLED.fullmatch(text):
        key = key_of(found[1])
        if key in KINDS or key in TRUTH_OR_DARE or column_named(found[1]) == "text":
            return found[1], found[2]
    return "", text


def without_fact_label(text: str) -> str:
    """“Myth:” before a fact would give its answer away."""
    found = LABELLED.fullmatch(text)
    is_a_label = found and (key_of(found[1]) in VERDICTS or column_named(found[1]) == "text")
    return found[2] if found and is_a_label else text


def is_a_title(item: Item, following: Item, stands_out: bool) -> bool:
    """`stands_out` is for a list whose cards have bullets or answers, which this line lacks."""
    if item.is_listed or item.text.startswith("#") or item.text.endswith(":"):
        return not item.is_listed
    words = item.text.split()
    is_short = len(words) <= 6 and not item.text.endswith((".", "!")) and not item.text[0].islower()
    is_about_dares = len(words) <= 4 and key_of(words[-1]) in ABOUT_DARES
    is_set_apart = item.follows_gap and (stands_out or is_about_dares)
    return is_short and (is_set_apart or (following.is_listed and is_about_dares))


def shared_label(rows: list[Line]) -> str:
    """Words that every line has before its answer, as in “… Bluffing: yes”, are a heading."""
    found = [each for row in rows if (each := SHARED_LABEL.fullmatch(row.cell(0)))]
    if len(found) < max(len(rows), 2) or len({each[2] for each in found}) > 1:
        return ""
    for row, each in zip(rows, found, strict=True):
        row.cells[0] = each[1].rstrip(" |–—(-")
    return found[0][2]

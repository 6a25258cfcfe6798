"""A grid to cards, or to a question. It goes ahead only when it has accounted for everything."""

from django.utils.translation import gettext as _

from decks.importing.grid import Grid
from decks.importing.questions import Question, Told
from decks.importing.understand import markup
from decks.importing.understand.answers import settle_answers
from decks.importing.understand.columns import guess_kind, map_columns
from decks.importing.understand.layouts import (
    join_decoys,
    leave_out_hidden_rows,
    leave_out_other_packs,
    spread_truths_and_lies,
)
from decks.importing.understand.reading import Reading
from decks.importing.understand.rows import read_rows
from decks.importing.understand.tabs import outline
from decks.models import Pack
from decks.vocabulary import CardKind

MOST_SHOWN = 6


def understand(grid: Grid, told: Told, pack: Pack, *, only_a_sample: bool = False) -> Reading:
    """`pack` is where the cards are to go. It has no kind if it is new."""
    reading = outline(markup.decoded(grid, told), told)
    leave_out_hidden_rows(reading)
    reading = join_decoys(spread_truths_and_lies(reading))
    leave_out_other_packs(reading, pack.name)
    reading.lines = reading.sample() if only_a_sample else reading.lines
    top = [*reading.titles[:MOST_SHOWN], reading.heading, *reading.lines[:MOST_SHOWN]]
    reading.top = sorted(filter(None, top), key=lambda line: line.number)
    known_kind, question = told.card_kind() or guess_kind(reading) or pack.kind, reading.question
    reading.kind = known_kind or CardKind.FACT
    map_columns(reading, pack)
    if reading.lines and not (known_kind or question or "answer" in reading.columns):
        text = _("Is “%(card)s” a fact or a dare?") % {"card": reading.text_of(reading.lines[0])}
        replies = [("facts", _("These are facts")), ("dares", _("These are dares"))]
        reading.question = Question("game", text, replies)
    if reading.kind == CardKind.FACT and "answer" in reading.columns and not reading.question:
        settle_answers(reading)
    markup.ask_about(reading)
    if not reading.question:
        read_rows(reading)
    return reading

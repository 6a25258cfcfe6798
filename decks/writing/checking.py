"""What makes a card whole, in each of its wordings."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Model
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from decks.models import Card, Fact
from decks.models.wordings import Words
from decks.text import normalise
from decks.validation import validate_language
from decks.vocabulary import OUTDATED, Answer, DareKind, Status, language_name
from decks.writing.cleaning import clean_text
from guards.refusals import Refusal

MAX_TRANSLATIONS = 20
# The largest starter card, a Battle in three languages, has a tenth of this.
MAX_CARD_BYTES = 12_000
FEWEST_DECOYS = 3


def check_field(field: Any, value: Any) -> None:
    field.clean(value, None)


# An import has the same few of these in every row.
LABELS = ("answer", "kind", "status", "language", "topic", "difficulty")
check_label = lru_cache(maxsize=256)(check_field)


PROSE = ("text", "note", "source", "gap")


def is_plainly_fine(value: Any, longest: int) -> bool:
    """Django's validators would take a tenth of a large import's time to say so."""
    return isinstance(value, str) and 0 < len(value) <= longest and value.isprintable()


def check_fields(model: type[Model], values: dict[str, Any]) -> None:
    causes = []
    for name, value in values.items():
        field: Any = model._meta.get_field(name)
        if name in PROSE and is_plainly_fine(value, field.max_length):
            continue
        try:
            (check_label if name in LABELS and isinstance(value, str) else check_field)(
                field, value
            )
        except ValidationError as error:
            causes.append(f"{capfirst(field.verbose_name)}: {' '.join(error.messages)}")
    if causes:
        raise Refusal("invalid", " ".join(causes))


def checked_words(typed: str, note: str) -> tuple[str, str]:
    """For a card that is written at a table, and has no pack yet."""
    if not (text := clean_text(typed)):
        raise Refusal("invalid", _("Write something on the card first."))
    check_fields(Fact, {"text": text, "note": clean_text(note)})
    return text, clean_text(note)


def check_card(card: Card, languages: Iterable[str], size_before: int) -> None:
    """`languages` are the translations that have changed."""
    check_wording(card, card.words_in(card.language))
    if isinstance(card, Fact) and any(card.place) and not all(card.place):
        raise Refusal("invalid", _("Give a deck, a card number and a face, or none of them."))
    if card.language in card.translations:
        raise Refusal("invalid", _("A card cannot have a translation in its own language."))
    if len(card.translations) > MAX_TRANSLATIONS:
        message = _("A card can have at most %(count)d translations.")
        raise Refusal("invalid", message, count=MAX_TRANSLATIONS)
    for language in languages:
        try:
            check_translation(card, language)
        except Refusal as refusal:
            raise Refusal("invalid", f"{language_name(language)}: {refusal.detail}") from None
    if card.size > max(MAX_CARD_BYTES, size_before):
        message = _("A card can hold at most %(limit)d KB of words, in all its languages.")
        raise Refusal("too_large", message, limit=MAX_CARD_BYTES // 1000)


def check_translation(card: Card, language: str) -> None:
    try:
        validate_language(language)
    except ValidationError as error:
        raise Refusal("invalid", error.messages[0]) from None
    words = card.words_in(language)
    check_fields(type(card), words)
    if card.state_of(language) in (OUTDATED, Status.RETIRED):
        return
    if not isinstance(card, Fact):
        check_entry_for_entry(card.words_in(card.language), words)
    elif words["gap"] and not card.gap:
        raise Refusal("invalid", _("A translation has a gap only if the original has one."))
    check_wording(card, words)


def check_wording(card: Any, words: Words) -> None:
    if isinstance(card, Fact):
        check_gap(card.answer, words["text"], words["gap"], words["decoys"])
    else:
        check_battle(card.kind, words["answers"], words["decoys"])


def check_gap(answer: str, text: str, gap: str, decoys: list[str]) -> None:
    if not gap and not decoys:
        return
    if answer != Answer.NO_BULL:
        raise Refusal(
            "invalid", _("Only a true fact has a gap and decoys. Empty both for a false one.")
        )
    if not gap:
        raise Refusal("invalid", _("Decoys need a gap: the words of the text that they replace."))
    if text.count(gap) > 1:
        message = _(
            "The text must have the gap exactly once, even as part of a longer word. "
            "Add the word before or after it to the gap."
        )
        raise Refusal("invalid", message)
    if gap not in text:
        raise Refusal("invalid", _("The gap must be words that the text has exactly once."))
    if len(decoys) == 1 and re.search("[,;،/]", decoys[0]):
        message = _("Put each decoy on a line of its own. In a file, you can also split them by |.")
        raise Refusal("invalid", message)
    if len(set(map(normalise, decoys)) - {normalise(gap)}) < max(FEWEST_DECOYS, len(decoys)):
        message = _("A gap needs at least three decoys, which differ from it and from each other.")
        raise Refusal("invalid", message)


def check_battle(kind: str, answers: list[str], decoys: list[str]) -> None:
    """A Battle with no lists is played spoken. With lists, it must fill a screen of four."""
    if not answers and not decoys:
        return
    if kind != DareKind.BATTLE:
        raise Refusal("invalid", _("Only a Battle has answers and decoys."))
    if not answers or len(set(map(normalise, decoys))) < FEWEST_DECOYS:
        message = _(
            "To be played on screen, a Battle needs at least one right answer and three "
            "different decoys. Leave both lists empty for a Battle that is only spoken."
        )
        raise Refusal("invalid", message)
    right = set(map(normalise, answers))
    if both := [decoy for decoy in decoys if normalise(decoy) in right]:
        message = _("“%(entry)s” is both a right answer and a decoy.")
        raise Refusal("invalid", message, entry=both[0])


def check_entry_for_entry(original: Words, translation: Words) -> None:
    """So that choice 2 is the same thing on every phone."""
    wanted = {name: len(original[name]) for name in ("answers", "decoys")}
    found = {f"found_{name}": len(translation[name]) for name in wanted}
    if list(found.values()) != list(wanted.values()):
        message = _(
            "Translate the lists entry for entry. Right answers: %(found_answers)d of "
            "%(answers)d. Decoys: %(found_decoys)d of %(decoys)d."
        )
        raise Refusal("invalid", message, **wanted, **found)

"""Warnings about a card that was just saved. None of them stops it from being saved."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from decks.models import Dare, Fact
from decks.rights import User, readable
from decks.text import ALIKE, normalise
from decks.vocabulary import Answer, DareKind, Status

MOST_LOOKALIKES = 3
EASY_TO_SAY = 160
LONGEST_GAP = 40
CHOICES_FOR_VARIETY = 12


@dataclass
class Advice:
    message: str
    other: Fact | Dare | None = None


def advice_on(card: Fact | Dare, reader: User = None) -> list[Advice]:
    """Reads every card in the language, so call it outside a transaction."""
    if card.status == Status.RETIRED:
        return []
    found = [Advice(relation(card, other), other) for other in lookalikes(card, reader)]
    return found + [Advice(message) for message in style_warnings(card)]


def lookalikes(card: Fact | Dare, reader: User) -> list[Any]:
    from rapidfuzz import fuzz, process, utils

    # Across packs, since a host can combine them.
    others = type(card).objects.filter(language=card.language).exclude(pk=card.pk)
    others = others.filter(readable(reader, type(card)))  # "The opposite answer" gives one away.
    texts = dict(others.exclude(status=Status.RETIRED).values_list("pk", "text"))
    scores: dict[int, float] = {}
    for scorer in (fuzz.ratio, fuzz.token_sort_ratio):
        for _text, score, pk in process.extract(
            card.text, texts, scorer=scorer, processor=utils.default_process, score_cutoff=ALIKE
        ):
            scores[pk] = max(score, scores.get(pk, 0))
    closest = sorted(scores, key=lambda pk: -scores[pk])[:MOST_LOOKALIKES]
    return list(others.filter(pk__in=closest).select_related("pack"))


def relation(card: Fact | Dare, other: Any) -> str:
    if not isinstance(card, Fact) or card.answer == other.answer:
        return _("It is nearly the same as:")
    if normalise(card.text) == normalise(other.text):
        return _("It contradicts this fact, which has the opposite answer:")
    return _("A fact with the opposite answer is worded almost the same, and may give it away:")


def style_warnings(card: Fact | Dare) -> list[str]:
    warnings = []
    if isinstance(card, Fact):
        if len(card.text) > EASY_TO_SAY:
            warnings.append(_("Over 160 characters is hard to read aloud."))
        if len(card.gap) > LONGEST_GAP:
            warnings.append(_("A gap of over 40 characters is hard to match with a lie."))
        if card.answer == Answer.BULLSHIT and not card.note:
            warnings.append(_("A false fact should have a note that gives the truth."))
    elif card.kind == DareKind.BATTLE:
        if not card.answers:
            warnings.append(_("With no answers and decoys, this Battle is always played spoken."))
        elif min(len(card.answers), len(card.decoys)) < CHOICES_FOR_VARIETY:
            warnings.append(_("With fewer than 12 answers and 12 decoys, choices soon repeat."))
    return warnings

"""Giving facts their places on the printed cards of six."""

from collections import Counter
from itertools import count
from random import Random
from typing import Any

from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from decks import rights
from decks.models import Change, Fact, Pack
from decks.models.cards import NO_PLACE
from decks.printing.balancing import into_cards
from decks.rights import User
from decks.vocabulary import FACES, UNREVIEWED, CardKind, Colour, Status
from decks.writing.batch import Batch, write
from decks.writing.cards import with_values
from guards.refusals import Refusal


def card_name(deck: str, number: int | None) -> str:
    if not number:
        return _("On no card")
    return _("Card %(number)d (%(deck)s)") % {"number": number, "deck": Colour(deck).label}


def printed_cards(facts: QuerySet[Fact]) -> QuerySet[Any]:
    """The deck and number of each card that these facts are on, with how many `faces` they fill."""
    placed = facts.exclude(face=None).order_by("-deck", "card_number")
    return placed.values_list("deck", "card_number").annotate(faces=Count("*"))


def lay_out(
    batch: Batch, facts: list[Fact], places: set[Any], chance: Random
) -> tuple[int, list[Fact]]:
    """Puts them on new cards, beside those in `places`. Returns how many, and what is left over.

    Published facts share cards, so that as many as can be print with no draft on them.
    """
    old_cards = {(deck, number) for deck, number, face in places if face}
    sizes = Counter(deck for deck, _number in old_cards)
    numbers = count(max((number for _deck, number in old_cards), default=0) + 1)
    leftovers: list[Fact] = []
    for statuses in ([Status.PUBLISHED], UNREVIEWED):
        pile = [fact for fact in facts if fact.status in statuses] + leftovers
        cards, leftovers = into_cards(pile, sizes, chance)
        for card in cards:
            number = next(numbers)
            sizes[card.deck] += 1
            for face, fact in enumerate(card.facts, 1):
                place(batch, fact, deck=card.deck, card_number=number, face=face)
    return sizes.total() - len(old_cards), leftovers


def place(batch: Batch, fact: Fact, **where: Any) -> None:
    if batch.is_adding(fact):
        vars(fact).update(where)
    elif fact.place != tuple(where.values()):
        batch.require_right(fact, placed := with_values(fact, **where))
        batch.stage(fact, placed)


def lay_out_afresh(user: User, pack: Pack) -> tuple[int, int]:
    """Every fact that is not retired. Returns the cards made and the facts left over."""
    rights.require(rights.is_editor(user))
    if pack.kind != CardKind.FACT:
        raise Refusal("invalid", _("Only facts are dealt into cards."))
    in_use = Fact.objects.filter(pack=pack).exclude(status=Status.RETIRED)

    def fill(batch: Batch) -> None:
        batch.change.subject = batch.open(pack.pk).pack.name
        facts = list(Fact.objects.filter(pack=pack))
        _cards, leftovers = lay_out(batch, facts, set(), Random())
        for fact in leftovers + [fact for fact in facts if fact.status == Status.RETIRED]:
            place(batch, fact, **NO_PLACE)

    write(user, Change.Action.DEAL, fill)
    return divmod(in_use.count(), FACES)

"""What a pack can deal and print, for its page."""

from dataclasses import dataclass

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from decks.models import Fact, Pack, card_model
from decks.printing.layout import printed_cards
from decks.supply.cards import counts_by_pack
from decks.supply.registry import printed_game
from decks.supply.remembering import remembered
from decks.vocabulary import (
    DECKS,
    FACES,
    Answer,
    CardKind,
    Colour,
    Status,
)


@dataclass
class DeckSize:
    name: str
    label: str
    ready: int
    fewest: int
    full: int


def deck_sizes(pack: Pack) -> list[DeckSize]:
    ready = counts_by_pack([pack])[pack.pk]
    needs = printed_game(pack.kind).decks
    return [
        DeckSize(
            deck.value, str(deck.label), ready.get(deck.value, 0), *needs.get(deck.value, (1, 1))
        )
        for deck in DECKS[pack.kind]
    ]


def game_size(pack: Pack, decks: list[DeckSize]) -> str:
    if short := [deck for deck in decks if deck.ready < deck.fewest]:
        missing = ", ".join(f"{deck.label} {deck.fewest - deck.ready}" for deck in short)
        return _(
            "Too small to play on its own, though a host can combine it with other packs. "
            "Published cards still needed: %(missing)s."
        ) % {"missing": missing}
    if all(deck.ready >= deck.full for deck in decks):
        return _("This pack can deal a full game.")
    if pack.kind == CardKind.FACT:
        return _("This pack can deal a game with decks of %(size)d. A full deck has %(full)d.") % {
            "size": min(deck.ready for deck in decks),
            "full": decks[0].full,
        }
    return _("This pack can deal a game of %(size)d cards. A full game has %(full)d.") % {
        "size": sum(min(deck.ready, deck.full) for deck in decks),
        "full": sum(deck.full for deck in decks),
    }


def status_counts(pack: Pack) -> list[tuple[str, str, int]]:
    cards = card_model(pack.kind).objects.filter(pack=pack)
    counts = dict(cards.values_list("status").annotate(Count("pk")))
    return [(status.value, str(status.label), counts.get(status, 0)) for status in Status]


@remembered
def odd_cards(packs: list[Pack]) -> list[tuple[str, int, int]]:
    """The deck, number and faces of each printed card that lacks a fact or has only one answer."""
    facts = Fact.objects.filter(pack__in=packs).exclude(status=Status.RETIRED)
    # Unsorted, the cards come straight from an index.
    cards = printed_cards(facts).order_by().alias(true=Count("pk", filter=Q(answer=Answer.NO_BULL)))
    odd = cards.filter(Q(faces__lt=FACES) | Q(true__in=(0, FACES)))
    return sorted(odd, key=lambda card: (Colour.values.index(card[0]), card[1]))

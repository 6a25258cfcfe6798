"""Which cards can be dealt, and how many of them each pack has."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet

from decks.models import Dare, Fact, Pack
from decks.models.wordings import in_state, languages_in_play
from decks.supply.remembering import remembered
from decks.vocabulary import DECKS, FACES, SINGLE_FACTS, Colour, Status

FACT_FIELDS = (
    *("id", "text", "answer", "note", "topic", "difficulty", "language", "source"),
    *("gap", "decoys"),
)
DARE_FIELDS = ("id", "text", "points", "timer", "answers", "decoys", "language")


@dataclass(frozen=True)
class PackChoice:
    id: int
    name: str
    language: str
    description: str
    starter: bool
    counts: dict[str, int]
    languages: Sequence[str] = ()
    private: bool = False


def gap_translated(language: str) -> Q:
    return Q(**{f"translations__{language}__gap__regex": "."})


class Suiting(NamedTuple):
    """What a card must be to suit a table."""

    without_needs: tuple[str, ...] = ()
    for_children: bool = False
    # A fact must have a gap in this language.
    gap_language: str = ""
    # A private card must not be by any of these players.
    not_by: tuple[int, ...] = ()

    def condition(self) -> Q:
        """All of it but the needs, which lie in JSON lists that SQLite cannot search."""
        suits = Q(children=True) if self.for_children else Q()
        if code := self.gap_language:
            translated = in_state(code, Status.PUBLISHED) & gap_translated(code)
            suits &= ~Q(gap="") & (Q(language=code) | translated)
        if self.not_by:
            private = Pack.everything.exclude(owner=None).values("pk")
            suits &= ~Q(author__in=self.not_by, pack__in=private)
        return suits


ANY_CARD = Suiting()


def packs_of(kind: str | None) -> QuerySet[Pack]:
    return Pack.objects.filter(kind=kind) if kind else Pack.objects.none()


def listed_packs(
    kind: str | None, decks: Collection[str] = (), chosen: Collection[int] = ()
) -> list[PackChoice]:
    """The listed or `chosen` packs of this kind that have something to deal, starter ones first."""
    return choices_of(list(packs_of(kind).filter(Q(listed=True) | Q(pk__in=chosen))), decks)


def choices_of(packs: list[Pack], decks: Collection[str] = ()) -> list[PackChoice]:
    stock, languages = stock_by_pack(packs), languages_by_pack(packs)
    return [
        PackChoice(
            id=pack.pk,
            name=pack.name,
            language=pack.language,
            description=pack.description,
            starter=pack.starter,
            counts=in_decks(stock[pack.pk], decks or DECKS[pack.kind].values),
            languages=languages[pack.pk],
            private=pack.is_private,
        )
        for pack in packs
        if stock[pack.pk]
    ]


def languages_by_pack(packs: list[Pack]) -> dict[int, list[str]]:
    """A pack's own language, then any other that a card is dealt in."""
    found = languages_dealt(packs)
    return {pack.pk: [pack.language, *sorted(found[pack.pk] - {pack.language})] for pack in packs}


@remembered
def languages_dealt(packs: list[Pack]) -> dict[int, set[str]]:
    found: dict[int, set[str]] = {pack.pk: set() for pack in packs}
    for cards in (published_facts(list(found)), published_dares(list(found))):
        kinds = cards.values_list("pack", "language", "translation_states").distinct()
        for pack_id, own, states in kinds:
            found[pack_id] |= languages_in_play(own, states)
    return found


def counts_by_pack(packs: list[Pack]) -> dict[int, dict[str, int]]:
    """Dealable cards in each deck of each pack, empty decks included."""
    stock = stock_by_pack(packs)
    return {pack.pk: in_decks(stock[pack.pk], DECKS[pack.kind].values) for pack in packs}


@remembered
def stock_by_pack(packs: list[Pack]) -> dict[int, Counter[str]]:
    """Each pack's published facts, and its dares of each kind."""
    stock: dict[int, Counter[str]] = {pack.pk: Counter() for pack in packs}
    ids = list(stock)
    for pack_id, number in published_facts(ids).values_list("pack").annotate(Count("pk")):
        stock[pack_id][SINGLE_FACTS] = number
    dares = published_dares(ids).values_list("pack", "kind").annotate(Count("pk"))
    for pack_id, kind, number in dares:
        stock[pack_id][kind] = number
    return stock


def in_decks(stock: Mapping[str, int], decks: Collection[str]) -> dict[str, int]:
    """Any six facts make a card, and the colours take such cards in turn."""
    colours = [colour for colour in Colour.values if colour in decks]
    cards = range(stock.get(SINGLE_FACTS, 0) // FACES)
    coloured = {colour: len(cards[n :: len(colours)]) for n, colour in enumerate(colours)}
    return {deck: coloured.get(deck, stock.get(deck, 0)) for deck in decks}


def published_facts(pack_ids: list[int]) -> QuerySet[Fact]:
    return Fact.everything.filter(pack__in=pack_ids, status=Status.PUBLISHED)


def published_dares(pack_ids: list[int]) -> QuerySet[Dare]:
    return Dare.everything.filter(pack__in=pack_ids, status=Status.PUBLISHED)


def as_dealt(card: Fact | Dare) -> dict[str, Any]:
    names = FACT_FIELDS if isinstance(card, Fact) else DARE_FIELDS
    fields = {name: getattr(card, name) for name in names}
    return fields | {"translations": card.published_translations()}

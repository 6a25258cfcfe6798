"""The cards that suit a table, as ids on shelves. The database sorts them, and none is read."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec
from django.conf import settings
from django.db.models import Aggregate, Case, Count, Q, QuerySet, TextField, When

from decks.models import Pack, card_model
from decks.models.wordings import languages_in_play
from decks.supply.cards import ANY_CARD, Suiting, gap_translated
from decks.supply.remembering import remembered
from decks.vocabulary import SINGLE_FACTS, CardKind, Status

Languages = frozenset[str]
# For the facts, and for each kind of dare, how many can be read in just these languages.
Coverage = dict[str, Counter[Languages]]
languages_of = lru_cache(maxsize=1024)(languages_in_play)


class Shelf(NamedTuple):
    """All that a draw tells cards apart by."""

    deck: str
    # Only in a private pack is a card's author its writer, who must not be asked to call it.
    writer: int | None
    for_adults: bool
    languages: Languages
    topic: str = ""
    difficulty: str = ""


class Stock(NamedTuple):
    shelves: dict[Shelf, list[int]] = {}
    # It may also have cards that are no longer on these shelves.
    shelf_of: dict[int, Shelf] = {}

    @property
    def topics(self) -> list[str]:
        return sorted({shelf.topic for shelf in self.shelves} - {""})

    @property
    def coverage(self) -> Coverage:
        covered: Coverage = defaultdict(Counter)
        for shelf, ids in self.shelves.items():
            covered[shelf.deck][shelf.languages] += len(ids)
        return dict(covered)

    @property
    def counts(self) -> Counter[str]:
        return Counter({deck: each.total() for deck, each in self.coverage.items()})

    def within(self, topics: Collection[str]) -> "Stock":
        """Topics that these packs lack narrow nothing."""
        chosen = {shelf: ids for shelf, ids in self.shelves.items() if shelf.topic in topics}
        return Stock(chosen or self.shelves, self.shelf_of)

    def among(self, ids: Iterable[int]) -> list[int]:
        return [pk for pk in ids if self.shelf_of.get(pk) in self.shelves]


class Ids(Aggregate):
    """As one text. Python's driver for SQLite would give up the GIL for every row."""

    function, output_field = "GROUP_CONCAT", TextField()

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        return self.as_sql(compiler, connection, template="STRING_AGG(%(expressions)s::text, ',')")


def stock_of(pack_ids: list[int], suiting: Suiting = ANY_CARD) -> Stock:
    packs = list(Pack.everything.filter(pk__in=pack_ids))
    if not any(pack.is_private for pack in packs):
        suiting = suiting._replace(not_by=())  # So that tables of other players share the stock.
    return shelved(packs, suiting) if packs else Stock()


@remembered
def shelved(packs: list[Pack], suiting: Suiting) -> Stock:
    published = card_model(packs[0].kind).everything.filter(pack__in=packs, status=Status.PUBLISHED)
    shelves, shelf_of = defaultdict[Shelf, list[int]](list), dict[int, Shelf]()
    for shelf, ids in groups(published, packs, suiting):
        shelves[shelf] += ids
        shelf_of |= dict.fromkeys(ids, shelf)
    copies = spare_copies(published, shelf_of)
    for shelf in {shelf_of.pop(pk) for pk in copies}:
        shelves[shelf] = [pk for pk in shelves[shelf] if pk not in copies]
    return Stock({shelf: sorted(ids) for shelf, ids in shelves.items() if ids}, shelf_of)


def groups(
    cards: QuerySet[Any], packs: list[Pack], suiting: Suiting
) -> Iterator[tuple[Shelf, list[int]]]:
    """For facts the columns are those of an index, and in its order."""
    private = {pack.pk for pack in packs if pack.is_private}
    labels = ("topic", "difficulty") if packs[0].kind == CardKind.FACT else ("kind", "tags")
    columns = ["pack", "language", "translation_states", "adults", *labels]
    columns += ["author"] if private else []
    # A game of gaps never shows a translation that has no gap.
    gaps = {f"gap_{code}": has_a_gap_in(code) for code, _ in settings.LANGUAGES}
    gaps = gaps if suiting.gap_language else {}
    for row in cards.filter(suiting.condition()).values(*columns, **gaps).annotate(ids=Ids("pk")):
        languages = languages_of(row["language"], row["translation_states"])
        if set(suiting.without_needs).isdisjoint(row.get("tags", ())):
            shelf = Shelf(
                deck=row.get("kind", SINGLE_FACTS),
                writer=row["author"] if row["pack"] in private else None,
                for_adults=row["adults"],
                languages=frozenset(code for code in languages if row.get(f"gap_{code}", True)),
                topic=row.get("topic", ""),
                difficulty=row.get("difficulty", ""),
            )
            yield shelf, numbers_in(row["ids"])


def has_a_gap_in(language: str) -> Case:
    return Case(When(Q(language=language) | gap_translated(language), then=True), default=False)


def spare_copies(cards: QuerySet[Any], shelf_of: dict[int, Shelf]) -> set[int]:
    """Of the cards with one text, all but the one in most languages, or else the oldest."""
    alike = cards.values("text_key").annotate(copies=Count("pk"), ids=Ids("pk"))
    spare = set[int]()
    for ids in alike.filter(copies__gt=1).exclude(text_key="").values_list("ids", flat=True):
        stocked = (pk for pk in numbers_in(ids) if pk in shelf_of)
        spare.update(sorted(stocked, key=lambda pk: (-len(shelf_of[pk].languages), pk))[1:])
    return spare


def numbers_in(ids: str) -> list[int]:
    return msgspec.json.decode(f"[{ids}]")

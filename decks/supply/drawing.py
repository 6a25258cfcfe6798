"""Drawing the cards for a match, as plain data. Only the drawn ones are read whole."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import chain, groupby, islice
from random import Random
from typing import Any, NamedTuple

from decks.models import Dare, Fact, Pack
from decks.models.runs import in_runs
from decks.supply.cards import ANY_CARD, Suiting, as_dealt
from decks.supply.heard import Heard
from decks.supply.stock import Coverage, Languages, Shelf, Stock, stock_of
from decks.vocabulary import FACES, SINGLE_FACTS, Colour, Status

# A card as plain data.
Dealt = dict[str, Any]
# For each card that is wanted. There are four difficulties, so a topic with one has its share.
SHORTLISTED = 4


class Audience(NamedTuple):
    """Whom a draw is for."""

    suiting: Suiting = ANY_CARD
    topics: Collection[str] = ()
    languages: Languages = frozenset()
    heard: Heard = {}
    # The cards whose words the table already has.
    taken: Collection[int] = ()

    def rank(self, pk: int, shelf: Shelf) -> int:
        """The unheard for adults (unless it is for children), the other unheard, and then those
        heard longest ago."""
        is_too_plain = not (shelf.for_adults or self.suiting.for_children)
        return 1 + self.heard[pk] if pk in self.heard else int(is_too_plain)

    def fit(self, pk: int, shelf: Shelf) -> tuple[bool, int, int]:
        """The lowest comes first."""
        return pk in self.taken, len(self.languages - shelf.languages), self.rank(pk, shelf)


ANYONE = Audience()


def draw(
    pack_ids: list[int], wanted: Mapping[str, int], chance: Random, audience: Audience = ANYONE
) -> list[Dealt]:
    """Up to the wanted number from each deck, those that fit best first."""
    stock, drawn = stock_of(pack_ids, audience.suiting).within(audience.topics), []
    for deck, count in one_by_one(wanted).items():
        ids = best_of(stock, deck, count, chance, audience)
        ranks = {pk: audience.rank(pk, stock.shelf_of[pk]) for pk in ids}
        read = [card | {"rank": ranks[card["id"]]} for card in read_cards(pack_ids, deck, ids)]
        drawn += [{"deck": deck, **card} for card in read[: wanted.get(deck, 0)]]
        if deck == SINGLE_FACTS:
            drawn += cards_of_six(read[wanted.get(deck, 0) :], wanted, chance)
    return drawn


def best_of(stock: Stock, deck: str, count: int, chance: Random, audience: Audience) -> list[int]:
    def fit(pk: int) -> tuple[bool, int, int]:
        return audience.fit(pk, stock.shelf_of[pk])

    ids = sorted(shortlist(stock, deck, count, chance, audience))
    best_first = sorted(chance.sample(ids, len(ids)), key=fit)
    varied = (spread(equals, stock) for _fit, equals in groupby(best_first, fit))
    return list(islice(chain.from_iterable(varied), count))


def shortlist(stock: Stock, deck: str, count: int, chance: Random, audience: Audience) -> set[int]:
    """All that were heard or taken, and enough of the others, at random, to spread a draw over."""
    known = stock.among({*audience.heard, *audience.taken})
    chosen = {pk for pk in known if stock.shelf_of[pk].deck == deck}
    known_on = Counter(stock.shelf_of[pk] for pk in chosen)
    # By how well they fit, and then by what they are spread over.
    equals: dict[object, dict[object, list[Shelf]]] = defaultdict(lambda: defaultdict(list))
    for shelf in sorted(stock.shelves, key=lambda shelf: stock.shelves[shelf][0]):
        if shelf.deck == deck:
            equals[audience.fit(0, shelf)][shelf.writer, shelf.topic, shelf.difficulty].append(
                shelf
            )
    for sorts in equals.values():
        sizes = [sum(len(stock.shelves[s]) - known_on[s] for s in each) for each in sorts.values()]
        share = share_of(SHORTLISTED * count, sizes)
        for alike in sorts.values():
            ids = list(chain.from_iterable(stock.shelves[shelf] for shelf in alike))
            enough = share + sum(known_on[shelf] for shelf in alike)
            chosen.update(ids if enough >= len(ids) else chance.sample(ids, enough))
    return chosen


def share_of(total: int, sizes: list[int]) -> int:
    """How many to take from each heap, or all of a smaller one, to have about `total` or more."""
    share = 1
    while share < total and sum(min(size, share) for size in sizes) < total:
        share *= 2
    return share


def spread(ids: Iterable[int], stock: Stock) -> list[int]:
    """The writers take turns, within those the topics, and within those the difficulties."""
    turns: Counter[object] = Counter()

    def turn_of(*group: object) -> int:
        turns[group] += 1
        return turns[group]

    def place(pk: int) -> tuple[int, int, int]:
        shelf = stock.shelf_of[pk]
        lap = turn_of(shelf.writer) if shelf.writer else 1
        round_ = turn_of(lap, shelf.topic)
        return lap, round_, turn_of(lap, round_, shelf.difficulty)

    return sorted(ids, key=place)


def one_by_one(wanted: Mapping[str, int]) -> dict[str, int]:
    """With the facts that it takes to make the coloured cards, in place of those."""
    singly: Counter[str] = Counter()
    for deck, count in wanted.items():
        singly.update({SINGLE_FACTS: FACES * count} if deck in Colour.values else {deck: count})
    return singly


def cards_of_six(facts: list[Dealt], wanted: Mapping[str, int], chance: Random) -> list[Dealt]:
    """The best facts come first, and are spread over all the cards."""
    sizes = {colour: min(wanted.get(colour, 0), len(facts)) for colour in Colour.values}
    turns = [(n, colour) for colour, size in sizes.items() for n in range(size)]
    colours = [colour for _n, colour in sorted(turns, key=lambda turn: turn[0])]
    del colours[len(facts) // FACES :]
    sixes = [facts[n :: len(colours)][:FACES] for n in range(len(colours))]
    for six in sixes:
        mix_answers(six, sixes)
    sixes = [chance.sample(six, FACES) for six in sixes]
    return [
        {"deck": colour, "id": six[0]["id"], "facts": six}
        for colour, six in zip(colours, sixes, strict=True)
    ]


def mix_answers(six: list[Dealt], sixes: list[list[Dealt]]) -> None:
    """Six of a kind trades a fact with a card that can spare one of the other kind."""
    answer = six[0]["answer"]
    if any(fact["answer"] != answer for fact in six):
        return
    for other in sixes:
        spare = [place for place, fact in enumerate(other) if fact["answer"] != answer]
        if len(spare) > 1:
            six[-1], other[spare[-1]] = other[spare[-1]], six[-1]
            return


def left_out(covered: Coverage, wanted: Mapping[str, int], languages: Languages) -> set[str]:
    """Those of the `languages` that some card of such a draw may lack."""
    lacking: set[str] = set()
    for deck, count in one_by_one(wanted).items():
        gaps = [(languages - readable, n) for readable, n in covered.get(deck, {}).items()]
        for size in range(len(languages) + 1):
            if count > 0:
                lacking.update(*(gap for gap, _n in gaps if len(gap) == size))
                count -= sum(n for gap, n in gaps if len(gap) == size)
    return lacking


def private_among(pack_ids: list[int]) -> set[int]:
    return set(
        Pack.everything.filter(pk__in=pack_ids).exclude(owner=None).values_list("pk", flat=True)
    )


def read_cards(pack_ids: list[int], deck: str, ids: list[int]) -> list[Dealt]:
    """In this order, less any that an editor has retired since they were chosen."""
    model = Fact if deck == SINGLE_FACTS else Dare
    read: dict[int, Dealt] = {}
    private = private_among(pack_ids)
    # By id alone: given the packs too, SQLite would walk through all of them.
    for run in in_runs(model.everything.all(), "pk", ids):
        for row in run:
            if row.status == Status.PUBLISHED and row.pack_id in pack_ids:
                writer = {"writer_id": row.author_id} if row.pack_id in private else {}
                read[row.pk] = as_dealt(row) | writer
    return [read[pk] for pk in ids if pk in read]

"""Drawing the cards for a match, as plain data. Only the drawn ones are read whole."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from itertools import chain, groupby, islice
from random import Random
from types import MappingProxyType
from typing import Any, NamedTuple

from decks.models import Pack
from decks.models.wordings import languages_in_play
from decks.supply import cards
from decks.supply.cards import ANY_CARD, IDS_PER_QUERY, Suiting, as_dealt
from decks.supply.heard import Heard
from decks.vocabulary import FACES, SINGLE_FACTS, Colour, DareKind

# A card as plain data.
Dealt = dict[str, Any]
Languages = frozenset[str]
# For the facts, and for each kind of dare, how many can be read in just these languages.
Coverage = dict[str, Counter[Languages]]
COLUMNS = ("pk", "pack", "author", "text_key", "adults", "language", "translation_states")
languages_of = lru_cache(maxsize=1024)(languages_in_play)


class Candidate(NamedTuple):
    id: int
    writer: int | None
    text_key: str
    for_adults: bool
    languages: Languages
    topic: str = ""
    difficulty: str = ""


def draw(
    pack_ids: list[int],
    wanted: Mapping[str, int],
    chance: Random,
    heard: Heard = MappingProxyType({}),
    suiting: Suiting = ANY_CARD,
    languages: Languages = frozenset(),
    taken: Collection[str] = (),
    topics: Collection[str] = (),
) -> list[Dealt]:
    """Up to the wanted number from each deck.

    First come those that can be read in most of the `languages`, and among them the lowest `rank`:
    the unheard for adults (unless it is for children), the other unheard, and then those heard
    longest ago. Last come those whose text is `taken`.
    """

    def rank(card: Candidate) -> int:
        is_too_plain = not (card.for_adults or suiting.for_children)
        return 1 + heard[card.id] if card.id in heard else int(is_too_plain)

    def fit(card: Candidate) -> tuple[bool, int, int]:
        return card.text_key in taken, len(languages - card.languages), rank(card)

    found, drawn = within(topics, candidates(pack_ids, wanted, suiting)), []
    for deck, count in one_by_one(wanted).items():
        best_first = sorted(chance.sample(sorted(found[deck]), len(found[deck])), key=fit)
        varied = chain.from_iterable(spread(equals) for _fit, equals in groupby(best_first, fit))
        ranks = {card.id: rank(card) for card in islice(varied, count)}
        read = [c | {"rank": ranks[c["id"]]} for c in read_cards(pack_ids, deck, list(ranks))]
        drawn += [{"deck": deck, **card} for card in read[: wanted.get(deck, 0)]]
        if deck == SINGLE_FACTS:
            drawn += cards_of_six(read[wanted.get(deck, 0) :], wanted, chance)
    return drawn


def spread(cards: Iterable[Candidate]) -> list[Candidate]:
    """The writers take turns, within those the topics, and within those the difficulties."""
    turns: Counter[object] = Counter()

    def turn_of(*group: object) -> int:
        turns[group] += 1
        return turns[group]

    def place(card: Candidate) -> tuple[int, int, int]:
        lap = turn_of(card.writer) if card.writer else 1
        round_ = turn_of(lap, card.topic)
        return lap, round_, turn_of(lap, round_, card.difficulty)

    return sorted(cards, key=place)


def topics_of(found: Mapping[str, list[Candidate]]) -> list[str]:
    return sorted({fact.topic for fact in found.get(SINGLE_FACTS, ())} - {""})


def within(
    topics: Collection[str], found: dict[str, list[Candidate]]
) -> dict[str, list[Candidate]]:
    """Topics that these packs lack narrow nothing."""
    if chosen := set(topics).intersection(topics_of(found)):
        return found | {SINGLE_FACTS: [f for f in found[SINGLE_FACTS] if f.topic in chosen]}
    return found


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


def coverage(found: Mapping[str, list[Candidate]]) -> Coverage:
    return {deck: Counter(card.languages for card in each) for deck, each in found.items()}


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


def candidates(
    pack_ids: list[int], decks: Collection[str], suiting: Suiting = ANY_CARD
) -> dict[str, list[Candidate]]:
    found, unwanted = defaultdict(list), set(suiting.without_needs)
    private = private_among(pack_ids)

    def candidate(pk: int, pack: int, author: int | None, key: str, *more: Any) -> Candidate:
        for_adults, language, states, *labels = more
        writer, languages = author if pack in private else None, languages_of(language, states)
        return Candidate(pk, writer, key or str(pk), for_adults, languages, *labels)

    if any(deck not in DareKind.values for deck in decks):
        facts = cards.published_facts(pack_ids).filter(suiting.condition())
        found[SINGLE_FACTS] = [
            candidate(*row) for row in facts.values_list(*COLUMNS, "topic", "difficulty")
        ]
    if any(deck in DareKind.values for deck in decks):
        dares = cards.published_dares(pack_ids).filter(suiting.condition())
        for kind, tags, *row in dares.values_list("kind", "tags", *COLUMNS):
            if unwanted.isdisjoint(tags):
                found[kind].append(candidate(*row))
    return one_of_each_text(found)


def one_of_each_text(found: dict[str, list[Candidate]]) -> dict[str, list[Candidate]]:
    """The one in most languages, or else the oldest."""
    best_last = sorted(chain(*found.values()), key=lambda card: (len(card.languages), -card.id))
    kept = {card.text_key: card for card in best_last}
    once = {deck: [c for c in each if kept[c.text_key] is c] for deck, each in found.items()}
    return defaultdict(list, once)


def private_among(pack_ids: list[int]) -> set[int]:
    """Only there is a card's author its writer, who must not be asked to call it."""
    return set(
        Pack.everything.filter(pk__in=pack_ids).exclude(owner=None).values_list("pk", flat=True)
    )


def read_cards(pack_ids: list[int], deck: str, ids: list[int]) -> list[Dealt]:
    """In this order, less any that an editor has retired since they were chosen."""
    published = cards.published_facts if deck == SINGLE_FACTS else cards.published_dares
    read: dict[int, Dealt] = {}
    private = private_among(pack_ids)
    for start in range(0, len(ids), IDS_PER_QUERY):
        rows = published(pack_ids).filter(pk__in=ids[start : start + IDS_PER_QUERY])
        for row in rows:
            writer = {"writer_id": row.author_id} if row.pack_id in private else {}
            read[row.pk] = as_dealt(row) | writer
    return [read[pk] for pk in ids if pk in read]

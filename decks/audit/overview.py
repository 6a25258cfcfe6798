"""The figures on a pack's page."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from decks.models import Dare, Fact, Pack, card_model
from decks.printing.layout import printed_cards
from decks.supply.cards import counts_by_pack
from decks.supply.registry import printed_game
from decks.supply.remembering import remembered
from decks.text import fold
from decks.vocabulary import (
    DECKS,
    FACES,
    NEEDS,
    TOPICS,
    Answer,
    CardKind,
    Colour,
    DareKind,
    Difficulty,
    Status,
)

MOST_BARS = 24


@dataclass
class DeckSize:
    name: str
    label: str
    ready: int
    fewest: int
    full: int


@dataclass
class Bar:
    """`first` and `second` are true and false facts. A plain count has only `first`."""

    label: str
    first: int
    second: int
    longest: int

    def first_width(self) -> int:
        return round(1000 * self.first / self.longest)

    def second_width(self) -> int:
        return round(1000 * self.second / self.longest)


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


def charts(pack: Pack) -> dict[str, list[Bar]]:
    """Everything that is not retired is counted, so that drafts can be balanced too."""
    return fact_charts(pack) if pack.kind == CardKind.FACT else dare_charts(pack)


@remembered
def fact_groups(packs: list[Pack]) -> list[tuple[str, str, str, str, int]]:
    """How many facts have each deck, difficulty, topic and answer. A topic has one spelling."""
    facts = Fact.objects.filter(pack__in=packs).exclude(status=Status.RETIRED)
    groups = facts.values_list("deck", "difficulty", "topic", "answer").annotate(Count("pk"))
    spellings: dict[str, str] = {}
    return [
        (deck, difficulty, spellings.setdefault(fold(topic), topic), answer, number)
        for deck, difficulty, topic, answer, number in groups
    ]


@remembered
def odd_cards(packs: list[Pack]) -> list[tuple[str, int, int]]:
    """The deck, number and faces of each printed card that lacks a fact or has only one answer."""
    facts = Fact.objects.filter(pack__in=packs).exclude(status=Status.RETIRED)
    # Unsorted, the cards come straight from an index.
    cards = printed_cards(facts).order_by().alias(true=Count("pk", filter=Q(answer=Answer.NO_BULL)))
    odd = cards.filter(Q(faces__lt=FACES) | Q(true__in=(0, FACES)))
    return sorted(odd, key=lambda card: (Colour.values.index(card[0]), card[1]))


def fact_charts(pack: Pack) -> dict[str, list[Bar]]:
    tallies: list[dict[Any, Counter[str]]] = [defaultdict(Counter) for _chart in range(3)]
    for deck, difficulty, topic, answer, number in fact_groups([pack]):
        for tally, key in zip(tallies, (deck, difficulty, topic), strict=True):
            tally[key or ""][answer] += number
    decks, levels, topics = tallies
    commonest = sorted(topics, key=lambda topic: (-topics[topic].total(), topic))
    topic_labels: dict[Any, Any] = {topic: topic_label(topic) for topic in commonest[:MOST_BARS]}
    for topic in commonest[MOST_BARS:]:
        topics[None] += topics[topic]
    return {
        _("By deck"): bars(decks, dict(Colour.choices) | {"": _("On no card")}),
        _("By difficulty"): bars(levels, dict(Difficulty.choices) | {"": _("Not set")}),
        _("By topic"): bars(topics, topic_labels | {None: _("Other topics")}),
    }


def topic_label(topic: str) -> str:
    if fold(topic) in TOPICS:
        return str(TOPICS[fold(topic)])
    return topic[:1].upper() + topic[1:].replace("_", " ") if topic else _("Not set")


def bars(tally: dict[Any, Counter[str]], labels: dict[Any, Any]) -> list[Bar]:
    longest = max((answers.total() for answers in tally.values()), default=1)
    return [
        Bar(str(label), tally[key][Answer.NO_BULL], tally[key][Answer.BULLSHIT], longest)
        for key, label in labels.items()
        if key in tally
    ]


def dare_charts(pack: Pack) -> dict[str, list[Bar]]:
    cards = Dare.objects.filter(pack=pack).exclude(status=Status.RETIRED)
    kinds, points, needs = Counter[Any](), Counter[Any](), Counter[Any]()
    for kind, worth, tags, number in cards.values_list("kind", "points", "tags").annotate(
        Count("pk")
    ):
        kinds[kind] += number
        points[worth] += number
        needs.update(dict.fromkeys(tags, number))
    return {
        _("By kind"): plain_bars(kinds, dict(DareKind.choices)),
        _("By points"): plain_bars(points, {worth: worth for worth in sorted(points)}),
        _("By what they need"): plain_bars(needs, NEEDS),
    }


def plain_bars(counts: Counter[Any], labels: dict[Any, Any]) -> list[Bar]:
    longest = max(counts.values(), default=1)
    return [
        Bar(str(label), counts[key], 0, longest) for key, label in labels.items() if counts[key]
    ]

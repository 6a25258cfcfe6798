"""The bars that show how a pack is balanced."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import Count
from django.utils.translation import gettext as _

from decks.models import Dare, Fact, Pack
from decks.supply.remembering import remembered
from decks.text import fold
from decks.vocabulary import (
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

"""Cards that say the same thing, or say things in the same way."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from decks.audit.findings import MOST_EXAMPLES, Example, Finding, Verdict
from decks.audit.words import words_of
from decks.models import Card, Dare, Pack
from decks.models.runs import in_runs
from decks.review.advice import MOST_LOOKALIKES
from decks.review.copies import copies_of, in_words
from decks.text import ALIKE, normalise

PATTERN_LENGTH = 3
# Below this, a shared phrase is a coincidence however small the pack.
FEWEST_REPEATS = 5


def check_near_duplicates(cards: Sequence[Card]) -> Finding:
    title = _("Near-duplicates")
    twins = earlier_twins(cards)
    if not twins:
        return Finding(title, Verdict.PASSED, _("No two entries are worded almost the same."))
    return Finding(
        title,
        Verdict.FAILED,
        _("Entries worded almost like an earlier one: %(count)d.") % {"count": len(twins)},
        [Example(cards=[cards[twins[at]], cards[at]]) for at in sorted(twins)[:MOST_EXAMPLES]],
    )


def check_copies(pack: Pack, cards: QuerySet[Any]) -> Finding:
    """A copy is dealt only once, but with two answers one of them is wrong."""
    title, every = _("Copies in other packs"), cards.model.everything
    # An index gives the few texts that are stored twice, so no other card is read.
    twice = every.values_list("text_key", flat=True).annotate(n=Count("*")).filter(n__gt=1)
    # These are not subqueries, which PostgreSQL repeats for each row while its statistics are old.
    ours = [card for run in in_runs(cards, "text_key", twice) for card in run]
    ours.sort(key=lambda card: card.pk)
    others = cards.model.objects.exclude(pack=pack)
    if not (found := sorted(copies_of(ours, others), key=lambda copy: not copy[2])):
        return Finding(title, Verdict.PASSED, _("No other public pack has any of these cards."))
    opposed = sum(disagrees for _card, _pack, disagrees in found)
    summary = _("Also in another pack: %(count)d. With the opposite answer: %(opposed)d.")
    return Finding(
        title,
        Verdict.FAILED if opposed else Verdict.WARNING,
        summary % {"count": len(found), "opposed": opposed},
        [
            Example(in_words(name, disagrees=odd), [card])
            for card, name, odd in found[:MOST_EXAMPLES]
        ],
    )


def earlier_twins(cards: Sequence[Card]) -> dict[int, int]:
    """The measure that warns an editor on saving, with each text prepared only once."""
    from rapidfuzz import fuzz, process, utils

    as_written = [utils.default_process(card.text) for card in cards]
    in_any_order = [" ".join(sorted(text.split())) for text in as_written]
    twins: dict[int, int] = {}
    for texts in (as_written, in_any_order):
        for at, text in enumerate(texts):
            if at in twins or not text:
                continue
            for _text, _score, other in process.extract(
                text, texts[:at], scorer=fuzz.ratio, score_cutoff=ALIKE, limit=MOST_LOOKALIKES
            ):
                if not have_different_answers(cards[at], cards[other]):
                    twins.setdefault(at, other)
    return twins


def have_different_answers(card: Card, other: Card) -> bool:
    """Battles all read much alike. Their lists show whether they ask the same thing."""
    if not isinstance(card, Dare) or not isinstance(other, Dare):
        return False
    ours, theirs = set(map(normalise, card.answers)), set(map(normalise, other.answers))
    return 2 * len(ours & theirs) < min(len(ours), len(theirs))


def check_patterns(cards: Sequence[Card], highest_share: float) -> Finding:
    title = _("Sentence patterns")
    if len(cards) < FEWEST_REPEATS:
        return Finding(title, Verdict.SKIPPED, _("Too few entries to show a pattern."))
    uses = Counter(pattern for card in cards for pattern in patterns_in(card.text))
    allowed = max(FEWEST_REPEATS - 1, int(highest_share * len(cards)))
    overused = sorted((p for p in uses if uses[p] > allowed), key=lambda p: (-uses[p], p))
    figures = {"count": len(overused), "allowed": allowed, "total": len(cards)}
    if not overused:
        fine = _("No run of three words is in more than %(allowed)d of %(total)d entries.")
        return Finding(title, Verdict.PASSED, fine % figures)
    summary = _("Runs of three words in more than %(allowed)d of %(total)d entries: %(count)d.")
    examples = [
        Example(_("“%(words)s”: %(count)d") % {"words": pattern, "count": uses[pattern]})
        for pattern in overused[:MOST_EXAMPLES]
    ]
    return Finding(title, Verdict.FAILED, summary % figures, examples)


def patterns_in(text: str) -> set[str]:
    """All numbers count as one word, since a template mostly varies in those."""
    words = ["#" if word.isdigit() else word for word in words_of(text)]
    starts = range(len(words) - PATTERN_LENGTH + 1)
    return {" ".join(words[at : at + PATTERN_LENGTH]) for at in starts}

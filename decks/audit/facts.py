"""What the database can count about a pack of facts, however large."""

from collections import Counter, defaultdict
from collections.abc import Callable

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from decks.audit.charts import fact_groups, topic_label
from decks.audit.findings import MOST_EXAMPLES, Example, Finding, Verdict
from decks.audit.overview import odd_cards
from decks.models import Fact, Pack
from decks.vocabulary import FACES, Answer, Colour

SMALLEST_GROUP = 12
# True may outnumber false, or the reverse, by a tenth of a group: 55 to 45.
WIDEST_GAP = 0.1
GAP_ALWAYS_ALLOWED = 2


def check_balance(pack: Pack) -> list[Finding]:
    whole, decks, topics = (defaultdict[str, Counter[str]](Counter) for _tally in range(3))
    for deck, _difficulty, topic, answer, number in fact_groups([pack]):
        whole[_("Whole pack")][answer] += number
        if deck:
            decks[deck][answer] += number
        if topic:
            topics[topic][answer] += number
    return [
        balance_of(_("Balance of the pack"), whole, str),
        balance_of(_("Balance by deck"), decks, lambda deck: str(Colour(deck).label)),
        balance_of(_("Balance by topic"), topics, topic_label),
    ]


def balance_of(title: str, groups: dict[str, Counter[str]], label: Callable[[str], str]) -> Finding:
    judged = {name: tally for name, tally in groups.items() if tally.total() >= SMALLEST_GROUP}
    if not judged:
        too_few = _("No group has the %(count)d facts that it takes to judge.")
        return Finding(title, Verdict.SKIPPED, too_few % {"count": SMALLEST_GROUP})
    lopsided = [
        name
        for name, tally in judged.items()
        if gap(tally) > max(GAP_ALWAYS_ALLOWED, WIDEST_GAP * tally.total())
    ]
    if not lopsided:
        return Finding(title, Verdict.PASSED, _("About half true and half false."))
    lopsided.sort(key=lambda name: (-gap(judged[name]), name))
    examples = [
        Example(
            _("%(group)s: %(true)d true, %(false)d false")
            % {
                "group": label(name),
                "true": judged[name][Answer.NO_BULL],
                "false": judged[name][Answer.BULLSHIT],
            }
        )
        for name in lopsided[:MOST_EXAMPLES]
    ]
    summary = _("Groups that lean to one answer: %(count)d.") % {"count": len(lopsided)}
    return Finding(title, Verdict.FAILED, summary, examples)


def gap(tally: Counter[str]) -> int:
    return abs(tally[Answer.NO_BULL] - tally[Answer.BULLSHIT])


def check_notes(facts: QuerySet[Fact]) -> Finding:
    title = _("Notes")
    unexplained = facts.filter(answer=Answer.BULLSHIT, note="")
    if not (count := unexplained.count()):
        return Finding(title, Verdict.PASSED, _("Every false fact has a note."))
    return Finding(
        title,
        Verdict.FAILED,
        _("False facts with no note to give the truth: %(count)d.") % {"count": count},
        [Example(cards=[fact]) for fact in unexplained.order_by("pk")[:MOST_EXAMPLES]],
    )


def check_six_of_a_kind(pack: Pack) -> Finding:
    title = _("Six of a kind")
    numbers = sorted(number for _deck, number, faces in odd_cards([pack]) if faces == FACES)
    if not numbers:
        return Finding(title, Verdict.PASSED, _("No card is all true or all false."))
    return Finding(
        title,
        Verdict.FAILED,
        _("Cards that are all true or all false: %(count)d.") % {"count": len(numbers)},
        [Example(_("Card %(number)d") % {"number": n}) for n in numbers[:MOST_EXAMPLES]],
    )

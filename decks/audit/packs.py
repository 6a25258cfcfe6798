"""Which checks a pack gets, and on how much of it."""

import random
from dataclasses import replace
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import get_language

from decks.audit.dares import check_battles, check_full_game
from decks.audit.facts import check_balance, check_notes, check_six_of_a_kind
from decks.audit.findings import Audit, Finding
from decks.audit.repetition import check_copies, check_near_duplicates, check_patterns
from decks.audit.tells import check_tells, check_translated_tells
from decks.models import Pack, card_model
from decks.models.runs import in_runs
from decks.supply.remembering import remembered
from decks.supply.stock import Ids, numbers_in
from decks.vocabulary import CardKind, DareKind, Status

# Comparing every pair takes quadratic time, so a large pack is sampled.
QUICK_SAMPLE = 1000
THOROUGH_SAMPLE = 5000
FACTS_IN_ONE_PATTERN = 0.02
# Dares are instructions, which share more phrases than facts do.
DARES_IN_ONE_PATTERN = 0.1


def audit_pack(pack: Pack, sample_size: int = QUICK_SAMPLE) -> Audit:
    audit = audit_alone([pack], sample_size, get_language())
    if not audit.size:
        return replace(audit, findings=[])
    return replace(audit, findings=[*audit.findings, check_copies(pack, in_use(pack))])


@remembered
def audit_alone(packs: list[Pack], sample_size: int, language: str) -> Audit:
    """The checks that read no other pack. Their findings are worded in that `language`."""
    [pack] = packs
    size, read = sample_of(in_use(pack), sample_size)
    checks = fact_checks if pack.kind == CardKind.FACT else dare_checks
    return Audit(size, len(read), checks(pack, read))


def in_use(pack: Pack) -> QuerySet[Any]:
    return card_model(pack.kind).objects.filter(pack=pack).exclude(status=Status.RETIRED)


def fact_checks(pack: Pack, read: list[Any]) -> list[Finding]:
    return [
        *check_balance(pack),
        check_six_of_a_kind(pack),
        check_notes(in_use(pack)),
        check_near_duplicates(read),
        check_patterns(read, FACTS_IN_ONE_PATTERN),
        check_tells(read),
        *check_translated_tells(read),
    ]


def dare_checks(pack: Pack, read: list[Any]) -> list[Finding]:
    # Battles are meant to share a pattern: "Name a…".
    dares = [card for card in read if card.kind != DareKind.BATTLE]
    return [
        check_full_game(in_use(pack)),
        check_battles(read),
        check_near_duplicates(read),
        check_patterns(dares, DARES_IN_ONE_PATTERN),
    ]


def sample_of(cards: QuerySet[Any], sample_size: int) -> tuple[int, list[Any]]:
    """How many there are, and the same sample each time until the pack changes."""
    ids = sorted(numbers_in(cards.aggregate(ids=Ids("pk"))["ids"] or ""))
    chosen = sorted(random.Random(0).sample(ids, min(sample_size, len(ids))))
    # By id alone: given the pack too, SQLite would walk through all of it.
    runs = in_runs(cards.model.objects.order_by("pk"), "pk", chosen)
    return len(ids), [card for run in runs for card in run]

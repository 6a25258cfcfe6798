"""Which checks a pack gets, and on how much of it."""

import random
from typing import TypeVar

from django.db.models import QuerySet

from decks.audit.dares import check_battles, check_full_game
from decks.audit.facts import check_balance, check_notes, check_six_of_a_kind
from decks.audit.findings import Audit
from decks.audit.repetition import check_copies, check_near_duplicates, check_patterns
from decks.audit.tells import check_tells, check_translated_tells
from decks.models import Dare, Fact, Pack
from decks.models.runs import in_runs
from decks.supply.stock import Ids, numbers_in
from decks.vocabulary import CardKind, DareKind, Status

# Comparing every pair takes quadratic time, so a large pack is sampled.
QUICK_SAMPLE = 1000
THOROUGH_SAMPLE = 5000
FACTS_IN_ONE_PATTERN = 0.02
# Dares are instructions, which share more phrases than facts do.
DARES_IN_ONE_PATTERN = 0.1

AnyCard = TypeVar("AnyCard", Fact, Dare)


def audit_pack(pack: Pack, sample_size: int = QUICK_SAMPLE) -> Audit:
    audit = audit_facts if pack.kind == CardKind.FACT else audit_dares
    return audit(pack, sample_size)


def audit_facts(pack: Pack, sample_size: int) -> Audit:
    facts = Fact.objects.filter(pack=pack).exclude(status=Status.RETIRED)
    size, read = sample_of(facts, sample_size)
    findings = [
        *check_balance(pack),
        check_six_of_a_kind(pack),
        check_notes(facts),
        check_near_duplicates(read),
        check_copies(facts),
        check_patterns(read, FACTS_IN_ONE_PATTERN),
        check_tells(read),
        *check_translated_tells(read),
    ]
    return Audit(size, len(read), findings if size else [])


def audit_dares(pack: Pack, sample_size: int) -> Audit:
    cards = Dare.objects.filter(pack=pack).exclude(status=Status.RETIRED)
    size, read = sample_of(cards, sample_size)
    # Battles are meant to share a pattern: "Name a…".
    dares = [card for card in read if card.kind != DareKind.BATTLE]
    findings = [
        check_full_game(cards),
        check_battles(read),
        check_near_duplicates(read),
        check_copies(cards),
        check_patterns(dares, DARES_IN_ONE_PATTERN),
    ]
    return Audit(size, len(read), findings if size else [])


def sample_of(cards: QuerySet[AnyCard], sample_size: int) -> tuple[int, list[AnyCard]]:
    """How many there are, and the same sample each time until the pack changes."""
    ids = sorted(numbers_in(cards.aggregate(ids=Ids("pk"))["ids"] or ""))
    chosen = sorted(random.Random(0).sample(ids, min(sample_size, len(ids))))
    # By id alone: given the pack too, SQLite would walk through all of it.
    runs = in_runs(cards.model.objects.order_by("pk"), "pk", chosen)
    return len(ids), [card for run in runs for card in run]

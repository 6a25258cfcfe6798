"""Which facts a day has."""

import secrets
from collections import Counter
from datetime import date, timedelta
from random import Random

import msgspec
from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from decks.supply import drawing
from decks.supply.cards import packs_of, published_facts
from decks.supply.stock import stock_of
from decks.vocabulary import SINGLE_FACTS
from games import clock
from games.models import DailyTen
from games.rules.base import Millis
from games.rules.facts import Fact
from guards.refusals import Refusal

FACTS = 10
# The world's clocks run from 12 hours behind UTC to 14 ahead.
TIME_ZONES = (timedelta(hours=-12), timedelta(hours=14))
decoder = msgspec.json.Decoder(list[Fact])


def todays(now: Millis) -> tuple[date, date]:
    """The earliest and the latest date that it is somewhere."""
    earliest, latest = ((clock.as_datetime(now) + shift).date() for shift in TIME_ZONES)
    return earliest, latest


def is_today_somewhere(day: date, now: Millis) -> bool:
    earliest, latest = todays(now)
    return earliest <= day <= latest


def public_packs() -> list[int]:
    return list(packs_of("fact").filter(listed=True).values_list("pk", flat=True))


def unused_first(besides: list[int]) -> list[int]:
    """Ten facts or fewer. Those that everyone can read come first."""
    languages = frozenset(code for code, _name in settings.LANGUAGES)
    uses = Counter(pk for facts in DailyTen.objects.values_list("facts", flat=True) for pk in facts)
    audience = drawing.Audience(languages=languages, heard=uses, taken=besides)
    stock, chance = stock_of(public_packs()), Random(secrets.token_bytes())
    best = drawing.best_of(stock, SINGLE_FACTS, FACTS, chance, audience)
    return [pk for pk in best if pk not in besides]


def locked(day: date) -> DailyTen:
    return DailyTen.objects.select_for_update().get_or_create(date=day)[0]


def planned(day: date) -> DailyTen:
    """With its ten chosen, and others in place of any that have been retired since."""
    with transaction.atomic():
        ten = locked(day)
        if ten.cards:
            return ten
        playable = published_facts(public_packs()).filter(pk__in=ten.facts)
        kept = set(playable.values_list("pk", flat=True))
        if len(kept) < FACTS:
            spares = unused_first(ten.facts)[: FACTS - len(kept)]
            if len(kept) + len(spares) < FACTS:
                raise too_few_facts()
            ten.facts = [pk if pk in kept else spares.pop() for pk in ten.facts or [None] * FACTS]
            ten.save()
        return ten


def too_few_facts() -> Refusal:
    return Refusal("too_few_cards", _("This server has too few public facts for a daily ten."))


def frozen(day: date) -> DailyTen:
    if ten := DailyTen.objects.filter(date=day).exclude(cards="").first():
        return ten
    with transaction.atomic():
        ten = planned(day)
        if not ten.cards:
            cards = drawing.read_cards(public_packs(), SINGLE_FACTS, ten.facts)
            if len(cards) < FACTS:
                raise too_few_facts()
            ten.cards = msgspec.json.encode(msgspec.convert(cards, list[Fact])).decode()
            ten.tallies = [[0, 0] for _card in cards]
            ten.save()
        return ten


def facts_of(ten: DailyTen) -> list[Fact]:
    return decoder.decode(ten.cards)


def replace_fact(day: date, old: int, new: int | None = None) -> None:
    """With the fact that has this id, or else with one that is due."""
    with transaction.atomic():
        ten = planned(day)
        if ten.cards:
            raise Refusal("already_started", _("Players have already opened that day."))
        if old not in ten.facts:
            raise Refusal("stale", _("That fact has already been replaced."))
        if new is None and (new := next(iter(unused_first(ten.facts)), None)) is None:
            raise too_few_facts()
        if new in ten.facts:
            raise Refusal("invalid", _("That day already has that fact."))
        if not published_facts(public_packs()).filter(pk=new).exists():
            message = _("No published fact of a pack that the lobby offers has the id %(id)d.")
            raise Refusal("invalid", message, id=new)
        ten.facts[ten.facts.index(old)] = new
        ten.save()

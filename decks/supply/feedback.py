"""What play teaches about cards. `games` writes here, so that `decks` never has to ask it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from decks.models import Flag, Thumb, card_model
from decks.models.cards import THUMBS
from decks.vocabulary import FLAG_REASONS, Difficulty

# The counters that each outcome adds to, besides `times_dealt`.
OUTCOMES: dict[str, dict[str, tuple[str, ...]]] = {
    "fact": {
        "right": ("times_called", "times_right"),
        "wrong": ("times_called",),
        # Finding a gap's truth among lies says nothing of how hard the fact is to call.
        "found": ("times_hunted", "times_found"),
        "missed": ("times_hunted",),
    },
    "dare": {
        "done": ("times_done",),
        "failed": ("times_failed",),
        "refused": ("times_refused",),
        "skipped": ("times_skipped",),
        "battled": (),
    },
}

ENOUGH_CALLS = 10
# The percentage of right calls that fits each label. Guessing alone gets 50.
EXPECTED_RIGHT = {
    Difficulty.OBVIOUS: (70, 100),
    Difficulty.REASONED: (40, 90),
    Difficulty.GUESS: (0, 80),
}


def record_plays(
    kind: str, plays: Iterable[tuple[int, str, int]], dealt: Iterable[Any] = ()
) -> None:
    """Count a match's (source id, outcome, bet) plays. `dealt` has its cards as they were then."""
    gains: dict[int, Counter[str]] = defaultdict(Counter)
    for (source_id, outcome, bet), times in Counter(plays).items():
        if outcome not in OUTCOMES[kind]:
            raise ValueError(f"{outcome!r} is not an outcome of a {kind}")
        # A fact is dealt once in a match, however many call it. A dare can come round again.
        gains[source_id]["times_dealt"] += times if kind == "dare" else not gains[source_id]
        gains[source_id].update(dict.fromkeys(OUTCOMES[kind][outcome], times))
        if bet:
            gains[source_id]["total_bet"] += bet * times
    if not gains:
        return
    model, as_dealt = card_model(kind), {card.id: card for card in dealt}
    cards, alike = model.everything, defaultdict(list)
    with transaction.atomic():
        # Locked in one order, so that two matches ending together cannot deadlock.
        held = cards.filter(pk__in=gains).order_by("pk").select_for_update()
        for now in held.only("text", *model.FIGURES_OF):
            # An editor may have changed the card while the match went on.
            stale = now.figures_outdated_since(as_dealt.get(now.pk, now))
            if "last_dealt" not in stale:
                amounts = frozenset(each for each in gains[now.pk].items() if each[0] not in stale)
                alike[amounts].append(now.pk)
        for amounts, ids in alike.items():
            added = {name: F(name) + by for name, by in amounts}
            cards.filter(pk__in=ids).update(last_dealt=timezone.localdate(), **added)


def give_thumb(kind: str, dealt: Any, player_id: int, *, up: bool) -> None:
    """`dealt` is the card as the player saw it, which may have been rewritten since."""
    card = card_model(kind).everything.filter(pk=dealt.id)
    given, taken_back = THUMBS if up else reversed(THUMBS)
    with transaction.atomic():
        now = card.select_for_update().first()
        if now is None or given in now.figures_outdated_since(dealt):
            return
        thumb, is_new = Thumb.objects.get_or_create(
            kind=kind, source_id=dealt.id, player_id=player_id, set_aside_for=0, defaults={"up": up}
        )
        # The rows are not counted afresh, because some stored totals have no rows behind them.
        if is_new:
            card.update(**{given: F(given) + 1})
        elif thumb.up != up:
            Thumb.objects.filter(pk=thumb.pk).update(up=up)
            card.update(**{given: F(given) + 1, taken_back: F(taken_back) - 1})


def transfer_thumbs(from_player: int, to_player: int) -> None:
    """Where both gave one, the account's stands."""
    moving = Thumb.objects.filter(player_id=from_player)
    theirs = Thumb.objects.filter(player_id=to_player)
    kept = set(theirs.values_list("kind", "source_id", "set_aside_for"))
    for thumb in moving.order_by("kind", "source_id"):
        if (thumb.kind, thumb.source_id, thumb.set_aside_for) not in kept:
            moving.filter(pk=thumb.pk).update(player_id=to_player)


def flag_card(
    kind: str, source_id: int, reason: str, player_id: int, text: str, language: str = ""
) -> None:
    """Queue a player's complaint, in place of their last. `text` is the wording they saw."""
    if reason not in FLAG_REASONS:
        raise ValueError(f"{reason!r} is not a reason to flag a card")
    cards = card_model(kind).everything.filter(discarded_at=None).select_related("pack")
    if card := cards.filter(pk=source_id).first():
        flag = Flag(
            kind=kind,
            source_id=source_id,
            reason=reason,
            player_id=player_id,
            text=text,
            language=language,
            private_pack=card.pack if card.pack.is_private else None,
        )
        Flag.everything.bulk_create(
            [flag],
            update_conflicts=True,
            unique_fields=["kind", "source_id", "player_id"],
            update_fields=["reason", "text", "language", "raised_at", "closed"],
        )


def transfer_flags(from_player: int, to_player: int) -> None:
    """Of two flags on one card, the new owner's is kept, unless it alone is closed."""
    same_card = Flag.everything.filter(kind=OuterRef("kind"), source_id=OuterRef("source_id"))
    moving = Flag.everything.filter(player_id=from_player)
    waiting = same_card.filter(player_id=from_player, closed=False)
    Flag.everything.filter(Exists(waiting), player_id=to_player, closed=True).delete()
    moving.filter(Exists(same_card.filter(player_id=to_player))).delete()
    moving.update(player_id=to_player)


def mislabelled() -> Q:
    """Facts whose difficulty disagrees with how people have called them."""
    outside = Q()
    for difficulty, (least, most) in EXPECTED_RIGHT.items():
        outside |= Q(difficulty=difficulty) & (
            Q(times_right__lt=F("times_called") * least / 100.0)
            | Q(times_right__gt=F("times_called") * most / 100.0)
        )
    return Q(times_called__gte=ENOUGH_CALLS) & outside

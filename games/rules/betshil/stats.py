"""The figures that a game of BETSHIL!? leaves behind."""

from collections import Counter
from collections.abc import Iterable

from games.rules.base import Event
from games.rules.betshil.events import (
    ActionPlayed,
    Answered,
    Applauded,
    BattleBegan,
    BattleEnded,
    BattleRefused,
    MasterTaken,
    Settled,
)
from games.rules.game import CardPlay, Feat, Figures

ANSWERED = ("done", "failed", "refused")


def stats(events: Iterable[Event], players: int) -> Figures:
    figures: Figures = [Counter() for _ in range(players)]
    for event in events:
        match event:
            case Settled(seat, kind=kind, outcome=outcome) if outcome in ANSWERED:
                figures[seat].update([outcome, f"{outcome}:{kind}"])
            case Applauded(performer=performer):
                figures[performer]["bravos"] += 1
            case BattleRefused(seat):
                figures[seat].update(["refused", "refused:battle"])
            case BattleBegan(seats):
                for seat in seats:
                    figures[seat]["battles"] += 1
            case BattleEnded(int(winner)):
                figures[winner]["battles_won"] += 1
            case Answered(seat, millis):
                best = figures[seat].get("best_answer_millis", millis)
                figures[seat]["best_answer_millis"] = min(best, millis)
            case ActionPlayed(seat):
                figures[seat]["actions"] += 1
            case MasterTaken(seat, master, previous):
                figures[seat][f"master:{master}"] = 1  # Held at the end of the game.
                if previous is not None:
                    del figures[previous][f"master:{master}"]
    return figures


def card_plays(events: Iterable[Event]) -> list[CardPlay]:
    plays = []
    for event in events:
        match event:
            case Settled(card=card, outcome=outcome, bot=False) if outcome != "dropped":
                plays.append(CardPlay(card, outcome if outcome in ANSWERED else "skipped"))
            case BattleEnded(int(), card, only_bots=False):
                plays.append(CardPlay(card, "battled"))
    return plays


def feats(events: Iterable[Event]) -> list[Feat]:
    found, bravos = [], 0
    for event in events:
        match event:
            case Applauded():
                bravos += 1
            case Settled(seat, card, outcome=outcome):
                if bravos > 1 and outcome in ANSWERED:
                    found.append(Feat("dare", bravos, [seat], card))
                bravos = 0
    return found

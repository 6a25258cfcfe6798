"""The move that a bot would make. It lives with the rules because a skipped turn is one."""

from collections.abc import Sequence
from random import Random

from games.rules.base import Seat
from games.rules.ohshit.piles import MATCH, effect_of, longest_match
from games.rules.ohshit.state import COLOURS, Card, Play
from games.rules.ohshit.view import OhshitView

# What keeping a card is worth, in poos on one's own pile.
WORTH: dict[Card, float] = {"toilet": 5, "suppository": 3.5, "unicorn": 2.5, "constipation": 0.5}


def best_play(view: OhshitView, seat: Seat, plays: Sequence[Play], chance: Random) -> Play:
    """Look one move ahead."""
    return max(plays, key=lambda play: gain(view, seat, play) + chance.random() / 100)


def best_few(view: OhshitView, seat: Seat, plays: Sequence[Play]) -> list[Play]:
    """The best use of each of the three best cards."""
    best: dict[Card, Play] = {}
    for play in sorted(plays, key=lambda play: -gain(view, seat, play)):
        best.setdefault(play.card, play)
    return list(best.values())[:3]


def gain(view: OhshitView, seat: Seat, play: Play) -> float:
    target = view.players[play.target]
    after = effect_of(play.card, target.pile, target.constipated)
    harm = danger(after.pile, after.constipated, target.limit) - danger(
        target.pile, target.constipated, target.limit
    )
    worth = WORTH.get(play.card, 0)
    if play.target == seat:
        fatal = min(len(target.pile), len(after.pile)) >= target.limit
        return -harm - worth - 1000 * fatal
    rivals = sum(not player.out for player in view.players) - 1
    own_pile = view.players[seat].pile
    # A poo that matches one's own pile may be tomorrow's flush.
    worth += 0.5 * own_pile.count(play.card) * (play.card in COLOURS)
    doomed = len(own_pile) >= view.players[seat].limit
    return harm / rivals**0.5 - worth - 1000 * doomed


def danger(pile: list[Card], constipated: bool, limit: int) -> float:
    room = limit - len(pile)
    height = min(len(pile), limit + 1) + {1: 1, 0: 4}.get(room, 7 if room < 0 else 0)
    if constipated:
        return 1.5 * height + 3
    return height * (0.7 if longest_match(pile) == MATCH - 1 else 1)

"""How long each game takes at each length, which is what the lobby's minutes come from.

Run `.venv/bin/python -m benchmarks.lengths`. It plays the rules alone. Seats choose as the bots do,
except that in Bullshit they know a quarter of the facts and bet on those. Each decision takes the
seconds below, which are estimates: no real table has been timed.
"""

from random import Random
from statistics import median

from games.registry import BOTS, GAMES
from games.rules.base import Move, Seat
from games.rules.lengths import minutes_for
from tests.games.rules.playing import Playing

SECONDS = {
    "bullshit": {"choose_deck": 5, "roll": 6, "call": 14},
    "ohshit": {"": 7},
    "betshil": {
        "draw": 6, "react": 4, "decide": 10, "perform": 30, "vote": 8,
        "battle_join": 10, "countdown": 3, "battle": 1.5, "foul_vote": 8, "last_call": 3,
    },
    "blitz": {"call": 15, "reveal": 9},
    "bluff": {"write": 33, "pick": 17, "reveal": 24},
}  # fmt: skip
FACTS_KNOWN = 0.25
BEATS_SURVIVED = 0.8


def choose(playing: Playing, seat: Seat, chance: Random) -> Move:
    state, moves = playing.state, playing.moves(seat)
    slug, phase = playing.game.slug, getattr(state, "phase", "")
    if (slug, phase) == ("bullshit", "call"):
        if chance.random() >= FACTS_KNOWN:
            return chance.choice(moves[:2])
        return [move for move in moves if move.call == playing.cards[state.fact].answer][-1]
    if slug == "blitz" or phase == "battle":
        return moves[0 if slug == "blitz" or state.battle.spoken else state.battle.right]
    return BOTS[slug].choose(playing.view(seat), seat, moves, chance)


def minutes_of_a_game(slug: str, length: str, players: int, seed: int) -> float:
    rules, chance, seconds, timed = GAMES[slug], Random(seed), 0.0, None
    preset = "rulebook" if length == "full" else "party"
    playing = Playing(slug, players, preset, seed=str(seed), **rules.lengths.get(length, {}))
    while not (state := playing.state).ending:
        phase, waiting = getattr(state, "phase", ""), rules.waiting_for(state)
        if state.prompt != timed:
            seconds, timed = seconds + SECONDS[slug][phase], state.prompt
        if not waiting or (phase == "battle" and chance.random() > BEATS_SURVIVED):
            playing.time_out()
        else:
            playing.play(waiting[0], choose(playing, waiting[0], chance))
    return seconds / 60


def minutes(slug: str, length: str, players: int, games: int) -> float:
    return median(minutes_of_a_game(slug, length, players, seed) for seed in range(games))


def main() -> None:
    for slug, rules in GAMES.items():
        for length in rules.minutes:
            sizes = range(rules.min_players, 9)
            found = [
                f"{minutes(slug, length, n, 41):.0f} ({minutes_for(rules, length, n):.0f})"
                for n in sizes
            ]
            print(f"{slug}, {length}, {sizes[0]} to 8 players (and the lobby's figure):", *found)


if __name__ == "__main__":
    main()

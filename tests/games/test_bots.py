from collections import Counter
from random import Random

from games.registry import BOTS
from games.rules.bullshit.state import ChooseDeck, Roll
from tests.games.rules.betshil_positions import battle
from tests.games.rules.playing import Playing


def bots_move(playing, seat, chance):
    return BOTS[playing.game.slug].choose(playing.view(seat), seat, playing.moves(seat), chance)


def test_the_ohshit_bot_beats_three_random_players_nine_times_in_ten():
    wins = 0
    for seed in range(1000):
        playing, chance = Playing("ohshit", 4, seed=str(seed), first=None), Random(seed)
        while not playing.winners:
            seat = playing.state.turn
            move = (
                bots_move(playing, 0, chance) if seat == 0 else chance.choice(playing.moves(seat))
            )
            playing.apply(seat, move)
        wins += playing.winners == [0]
    assert wins >= 900


def test_the_bullshit_bot_calls_at_random_even_on_a_fact_it_has_read():
    playing = Playing("bullshit", 2, deck_size=3).play(0, ChooseDeck("red")).play(0, Roll())
    knowing, chance = playing.view(1), Random(0)
    assert knowing.fact.answer
    moves = [BOTS["bullshit"].choose(knowing, 0, playing.moves(0), chance) for _ in range(1000)]
    assert all(450 < count < 550 for count in Counter(move.call for move in moves).values())


def test_the_betshil_bot_makes_mistakes_in_battles():
    right = 0
    for seed in range(100):
        playing = battle(battles="screen", bots=[0], seed=str(seed))
        right += bots_move(playing, 0, Random(seed)).choice == playing.state.battle.right
    assert 65 < right < 95

"""Rulings R10 to R12: those who are out haunt the survivors."""

from games.registry import GAMES
from games.rules import engine
from games.rules.base import Absence, Leave
from games.rules.lengths import lengths_of
from games.rules.ohshit.state import Play, WentOut
from tests.games.rules.playing import Playing
from tests.games.rules.test_ohshit import FIVE, idle


def with_ghosts(count=1, players=4, ghosts=True):
    """The first seats have gone out, and the turn has come round to the first again."""
    playing = Playing("ohshit", players, ghosts=ghosts)
    for seat in range(count):
        playing.state.players[seat].pile = list(FIVE)
    playing.state.last_chance = True
    for _ in range(players):
        idle(playing)
    assert playing.state.out == list(range(count))
    return playing


def haunt(playing, target, card="brown"):
    playing.state.players[playing.state.turn].drawn = [card]
    return playing.play(playing.state.turn, Play(card, target))


def targets(playing):
    return {move.target for move in playing.moves(playing.state.turn)}


def test_r10_a_ghost_keeps_its_turn_and_must_play_the_one_card_that_it_drew():
    playing = with_ghosts()
    [card] = playing.view(0).hand
    assert playing.moves(0) == [Play(card, survivor) for survivor in (1, 2, 3)]
    assert (playing.view().players[0].hand, playing.view().hand) == (1, None)
    assert playing.told(WentOut)[0].ghost


def test_r10_the_cards_that_it_went_out_with_stay_out_of_play():
    playing = with_ghosts()
    kept = list(playing.state.players[0].hand)
    haunt(playing, 2)
    assert (playing.state.players[0].hand, playing.view(0).hand) == (kept, [])
    assert playing.view().players[2].pile == ["brown"]


def test_r10_is_off_in_both_presets_and_on_at_the_lengths_short_of_the_rulebook():
    assert with_ghosts(ghosts=False).state.turn == 1
    rules = GAMES["ohshit"]
    assert [preset.ghosts for preset in rules.presets.values()] == [False, False]
    assert [options.ghosts for options in lengths_of(rules).values()] == [True, True, False]


def test_r11_a_survivor_is_haunted_once_between_two_turns_of_their_own():
    playing = haunt(with_ghosts(2), 2)
    assert targets(playing) == {3}
    idle(idle(haunt(playing, 3)))
    assert targets(playing) == {2, 3}


def test_r11_a_ghost_with_nobody_to_haunt_is_passed_over():
    assert haunt(haunt(with_ghosts(3, players=5), 3), 4).state.turn == 3


def test_r11_a_ghost_with_nothing_to_draw_is_passed_over():
    playing = with_ghosts(2)
    playing.state.library, playing.state.discard = [], []
    assert haunt(playing, 2).state.turn == 2


def test_r12_nothing_is_played_on_a_ghost_and_it_cannot_win():
    playing = haunt(with_ghosts(players=3), 2)
    assert targets(playing) == {1, 2}
    playing.state.players[1].pile, playing.state.last_chance = list(FIVE), True
    assert (idle(playing).winners, playing.standings) == ([2], [3, 2, 1])


def test_r12_a_ghost_who_has_left_or_is_away_is_passed_over():
    for gone in (Leave(0), Absence((0,))):
        playing = with_ghosts().table(gone)
        assert playing.state.turn == 1
        assert idle(idle(idle(playing))).state.turn == 1


def test_r12_a_haunting_counts_as_a_turn_and_in_no_other_figure():
    playing = with_ghosts()
    turns = playing.state.players[0].turns
    haunt(playing, 2)
    assert playing.state.players[0].turns == turns + 1
    assert (playing.stats[0], playing.stats[2]) == ({"hauntings": 1}, {})
    assert [(a.name, a.seat) for a in engine.awards(playing.game, playing.events * 2, 4)] == [
        ("poltergeist", 0)
    ]

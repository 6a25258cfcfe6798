"""The Action cards. T rules are printed, and R rules are our rulings."""

from collections import Counter

import pytest

from games.rules.betshil.moves import Accept, Action, Join, MaBshil, Pass, Refuse
from tests.games.rules.betshil_positions import draw, game, scores, settle

EVERY_CARD = ["block_delete", "double", "pass_it_on", "steal", "raise", "ride_along", "redraw"]


def drawn(hands, kind="challenge", **options):
    return draw(game(hands=hands, **options), kind)


def offered(playing, seat):
    return {move.card for move in playing.moves(seat) if isinstance(move, Action)}


def test_r11_the_twenty_cards():
    assert Counter(game().state.action_pile) == dict(
        zip(EVERY_CARD, [4, 3, 3, 2, 2, 2, 4], strict=True)
    )


def test_t14_nobody_starts_with_an_action_card_and_none_works_on_a_battle():
    assert [player.actions for player in game().view().players] == [0, 0, 0, 0]
    playing = drawn({0: EVERY_CARD, 1: EVERY_CARD}, "battle")
    assert playing.moves(0) == playing.moves(1) == [Join(), Refuse()]


def test_t15_green_is_for_anothers_draw_and_orange_and_blue_for_your_own():
    playing = drawn({0: EVERY_CARD, 1: EVERY_CARD})
    assert (offered(playing, 0), offered(playing, 1)) == (set(), {"steal", "raise", "ride_along"})
    playing.play(1, Pass())
    assert offered(playing, 0) == {"block_delete", "double", "pass_it_on", "redraw"}


def test_t14_t16_a_spent_card_never_comes_back():
    playing = drawn({0: ["double"]})
    playing.state.action_pile = []
    view = settle(playing.play(0, Action("double")), "done").view(0)
    assert (view.hand, view.action_pile) == ([], 0)


def test_r11_block_delete_ends_the_turn_at_no_cost():
    view = drawn({0: ["block_delete"]}).play(0, Action("block_delete")).view()
    assert (view.turn, view.discard, view.players[0].score) == (1, 1, 0)


@pytest.mark.parametrize(("verdict", "score"), [("done", 4), ("refused", -2)])
def test_r11_double_doubles_only_a_win(verdict, score):
    assert scores(settle(drawn({0: ["double"]}).play(0, Action("double")), verdict))[0] == score


def test_r3_r11_pass_it_on_gives_the_card_and_all_it_wins_to_another():
    playing = drawn({0: ["pass_it_on"]})
    assert Action("pass_it_on", 0) not in playing.moves(0)
    settle(playing.play(0, Action("pass_it_on", 2)), "done")
    assert (scores(playing), playing.view().turn) == ([0, 0, 2, 0], 1)
    assert [player.actions for player in playing.view().players] == [0, 0, 1, 0]


def test_r11_steal_makes_you_the_performer():
    playing = drawn({3: ["steal"]}).play(3, Action("steal"))
    assert scores(playing.play(3, Refuse())) == [0, 0, 0, -2]


@pytest.mark.parametrize(("verdict", "score"), [("done", 2), ("failed", -2), ("refused", -4)])
def test_r11_raise_makes_failing_or_refusing_cost_two_more(verdict, score):
    assert scores(settle(drawn({1: ["raise"]}).play(1, Action("raise")), verdict))[0] == score


@pytest.mark.parametrize(("verdict", "expected"), [("done", [4, 2]), ("failed", [0, 0])])
def test_r11_ride_along_scores_the_printed_points_if_the_card_is_won(verdict, expected):
    playing = drawn({0: ["double"], 1: ["ride_along"]}).play(1, Action("ride_along"))
    assert scores(settle(playing.play(0, Action("double")), verdict))[:2] == expected


def test_t15_r11_redraw_draws_again_from_any_deck_once():
    playing = drawn({0: ["redraw", "redraw"]}).play(0, Action("redraw"))
    assert (playing.view().phase, playing.view().discard, len(playing.moves(0))) == ("draw", 1, 4)
    assert offered(draw(playing, "social"), 0) == set()


def test_r12_one_card_of_each_colour_a_turn():
    playing = drawn({0: EVERY_CARD}).play(0, Action("double"))
    assert offered(playing, 0) == {"redraw"}


def test_r12_a_performer_who_did_not_draw_has_ma_bshil_but_no_orange_or_blue():
    playing = drawn({0: EVERY_CARD, 1: EVERY_CARD}).play(1, Action("steal"))
    assert (playing.moves(0), playing.moves(1)) == ([], [Accept(), Refuse(), MaBshil()])


def test_r12_what_was_played_on_a_card_is_discarded_with_it():
    playing = drawn({0: ["double", "redraw"], 1: ["ride_along", "steal"]})
    playing.play(1, Action("ride_along")).play(0, Action("double")).play(0, Action("redraw"))
    assert draw(playing, "social").view().phase == "decide"
    assert scores(settle(playing, "done")) == [2, 0, 0, 0]


@pytest.mark.parametrize("way_out", [MaBshil(), Action("block_delete")])
def test_r12_raise_adds_nothing_to_a_free_way_out(way_out):
    playing = drawn({0: ["block_delete"], 1: ["raise"]}).play(1, Action("raise"))
    assert scores(playing.play(0, way_out))[0] == 0


def test_r12_a_rider_who_becomes_the_performer_scores_both_ways():
    playing = drawn({0: ["pass_it_on"], 1: ["ride_along"]}).play(1, Action("ride_along"))
    assert scores(settle(playing.play(0, Action("pass_it_on", 1)), "done"))[1] == 4


def test_r13_others_see_how_many_cards_you_hold_but_not_which():
    view = game(hands={1: ["steal", "redraw"]}).view(0)
    assert view.players[1].actions == 2
    assert "steal" not in str(view)


@pytest.mark.parametrize(("preset", "seconds"), [("rulebook", 10), ("party", 6)])
def test_r13_the_window_opens_whatever_colours_the_others_hold(preset, seconds):
    playing = drawn({1: ["redraw"]}, preset=preset)
    assert (playing.view().phase, playing.moves(1), playing.moves(2)) == ("react", [Pass()], [])
    assert (playing.seconds_left, playing.view().card.kind) == (seconds, "challenge")
    assert playing.time_out().view().phase == "decide"


def test_r13_the_window_closes_when_all_have_passed_or_a_green_card_is_played():
    playing = drawn({1: ["steal"], 2: ["raise"]}).play(1, Pass())
    assert (playing.view().phase, playing.play(2, Pass()).view().phase) == ("react", "decide")
    assert drawn({1: ["steal"], 2: ["raise"]}).play(2, Action("raise")).moves(1) == []


def test_r13_the_window_opens_again_after_a_redraw_if_no_green_card_was_played():
    playing = drawn({0: ["redraw"], 1: ["steal"]}).play(1, Pass()).play(0, Action("redraw"))
    assert draw(playing, "social").view().phase == "react"


def test_with_one_phone_the_window_is_untimed_and_one_pass_closes_it():
    playing = drawn({1: ["steal"], 2: ["raise"]}, one_phone=True)
    assert playing.state.clock is None
    assert playing.play(1, Pass()).view().phase == "decide"

"""The game is ours, so each of its Z rules is a ruling."""

from collections import Counter

import pytest

from games.registry import GAMES
from games.rules import engine
from games.rules.base import Absence, JoinLate, Leave, Return, SetPace, Skip, ThrowOut
from games.rules.blitz.state import Called, Next
from games.rules.facts import Call, Hint
from tests.games.rules.playing import Playing, blitz_supply, own_cards

OTHER = {"no_bull": "bullshit", "bullshit": "no_bull"}


def game(players=3, **options):
    return Playing("blitz", players, **options)


def call(playing, seat, right, bet=0):
    answer = playing.cards[playing.state.fact].answer
    return playing.play(seat, Call(answer if right else OTHER[answer], bet))


def round_of(playing, *calls):
    """Each seat's (right, bet), or None for no call. It goes on to the next fact."""
    for seat, made in enumerate(calls):
        if made:
            call(playing, seat, *made)
    if playing.state.phase == "call":
        playing.time_out()
    return playing.time_out()


def at_a_written_fact(players=4, **options):
    """Seat 0 wrote it."""
    playing = game(players, supply=blitz_supply() + own_cards(0), **options)
    return playing.table(Skip()).table(Skip())


@pytest.mark.parametrize("players", [1, 300])
def test_z1_from_one_to_three_hundred_start_with_three_cards_and_can_bet_them(players):
    playing = game(players)
    assert (GAMES["blitz"].min_players, GAMES["blitz"].max_players) == (1, 300)
    assert playing.view().cards == [3] * players
    assert {move.bet for move in playing.moves(players - 1)} == {0, 1, 2, 3}


def test_z2_no_fact_comes_twice_and_those_heard_before_come_last():
    assert len({fact.id for fact in game(facts=48).cards}) == 48
    assert {fact.id for fact in game(facts=10, seen=range(50)).cards} == set(range(50, 60))


def test_z2_small_packs_make_a_shorter_game_down_to_three():
    assert game(supply=blitz_supply(5)).view().of == 5
    assert [GAMES["blitz"].can_deal({"facts": count}) for count in (2, 3)] == [False, True]


def test_z2_the_mix_of_true_and_false_is_left_to_chance():
    deals = (game(facts=12, seed=str(seed)).cards for seed in range(30))
    assert len({sum(fact.answer == "no_bull" for fact in deal) for deal in deals}) > 3


def test_z3_a_bet_is_at_most_the_cards_held():
    playing = round_of(game(), (False, 2), (False, 3), (True, 3))
    assert [max(move.bet for move in playing.moves(seat)) for seat in range(3)] == [1, 0, 3]


def test_z3_a_call_is_final_and_others_see_only_that_it_was_made():
    one, another = call(game(), 1, True, 3), call(game(), 1, False, 0)
    assert (one.moves(1), one.view(0).called, one.told(Called)) == ([], [1], [Called(1)])
    assert (one.view(0), one.view()) == (another.view(0), another.view())
    assert (one.view(1).mine.bet, another.view(1).mine.bet) == (3, 0)


def test_z4_calls_share_a_prompt_and_the_last_one_ends_the_calling():
    playing = game()
    prompt = playing.state.prompt
    call(call(playing, 2, True), 0, True)
    assert (playing.state.prompt, playing.state.phase) == (prompt, "call")
    assert call(playing, 1, True).state.phase == "reveal"


def test_z4_nobody_waits_for_someone_who_is_away():
    playing = call(call(game(), 0, True), 1, True).table(Absence((2,)))
    assert playing.state.phase == "reveal"


def test_z4_the_clock_ends_the_calling_and_speed_earns_nothing():
    playing = call(game(call_seconds=20), 0, True)
    assert playing.seconds_left == 20
    playing.now += 19_000
    assert call(playing, 1, True).time_out().view().cards == [4, 4, 3]


def test_z5_right_wins_one_plus_the_bet_wrong_loses_the_bet_and_no_call_changes_nothing():
    playing = round_of(game(5), (True, 0), (True, 3), (False, 0), (False, 2), None)
    assert playing.view().cards == [4, 7, 3, 1, 3]


def test_z5_scores_change_only_at_the_reveal():
    view = call(game(), 0, True, 3).view(0)
    assert (view.cards, view.right, view.places) == ([3, 3, 3], [0, 0, 0], [1, 1, 1])


def test_z6_the_reveal_shows_the_answer_the_note_and_every_call():
    playing = call(call(call(game(), 0, True, 2), 1, False, 1), 2, False)
    last, fact = playing.view().last, playing.cards[0]
    assert (last.text, last.answer, last.note) == (fact.text, fact.answer, fact.note)
    assert [(made.seat, made.bet) for made in last.calls] == [(0, 2), (1, 1), (2, 0)]
    assert (last.alone, last.gains, playing.view().places) == (0, [3, -1, 0], [1, 3, 2])


def test_z6_the_reveal_ends_when_all_have_tapped_next_or_after_ten_seconds():
    playing = game(2).table(Skip())
    assert playing.seconds_left == 10
    assert playing.play(0, Next()).state.phase == "reveal"
    assert playing.play(1, Next()).view().number == 2
    assert game(2).table(Skip()).time_out().view().number == 2


def test_z7_everyone_is_told_the_writer_who_pulls_a_face_and_does_not_call():
    playing = at_a_written_fact()
    assert (playing.view(2).fact.writer, playing.moves(0), playing.asides(1)) == (0, [], [])
    assert playing.play(0, Hint("swear")).view(2).face == "swear"


@pytest.mark.parametrize(("wrong", "prize"), [(2, 0), (3, 2)])
def test_z7_the_writer_wins_two_if_more_than_half_are_wrong(wrong, prize):
    playing = round_of(at_a_written_fact(5), None, *((n >= wrong, 0) for n in range(4)))
    assert (playing.view().cards[0], playing.stats[0]["taken_in"]) == (3 + prize, wrong)


def test_z7_a_fact_that_nobody_may_call_is_not_dealt():
    alone = game(1, supply=blitz_supply() + own_cards(0), facts=5)
    assert [fact.own for fact in alone.cards] == [None] * 5
    deserted = game(2, supply=blitz_supply() + own_cards(0)).table(Leave(1))
    assert not deserted.table(Skip()).table(Skip()).view().fact.own


def test_z8_most_cards_win_then_more_right_calls_and_then_the_win_is_shared():
    def winners(*rounds):
        playing = game(2, facts=3)
        for calls in rounds:
            round_of(playing, *calls)
        return playing.winners

    right, big = (True, 0), (True, 1)
    assert winners([(True, 3), right], [None, right], [None, right]) == [0]
    assert winners([big, right], [None, right], [None, None]) == [1]
    assert winners([right, right], [big, big], [None, None]) == [0, 1]


def test_z9_a_skip_ends_the_calling_or_the_reveal():
    playing = call(game(), 0, True).table(Skip())
    assert (playing.state.phase, playing.view().cards) == ("reveal", [4, 3, 3])
    assert playing.table(Skip()).view().number == 2


def test_z9_a_leaver_is_passed_over_and_cannot_win_but_may_return_with_their_cards():
    playing = round_of(game(2, facts=3), (True, 3), None).table(Leave(0))
    assert call(playing, 1, False).state.phase == "reveal"
    assert playing.time_out().table(Return(0)).view().cards[0] == 7
    assert playing.moves(0)
    assert round_of(playing.table(Leave(0))).winners == [1]


def test_z10_only_a_bot_has_a_hunch_and_it_is_right_two_times_in_three():
    hunches = Counter()
    for seed in range(600):
        playing = game(2, bots=[1], seed=str(seed), supply=blitz_supply(3))
        hunches[playing.view(1).hunch == playing.cards[0].answer] += 1
        assert playing.view(0).hunch is playing.view().hunch is None
    assert 370 < hunches[True] < 430


def test_z10_a_bot_never_holds_up_a_reveal():
    playing = call(game(2, bots=[1]), 0, True)
    assert [made.seat for made in playing.view().last.calls] == [0, 1]
    assert playing.play(0, Next()).view().number == 2


def test_z11_one_phone_has_no_clock_and_one_tap_goes_on():
    playing = game(2, one_phone=True)
    assert playing.state.clock is None
    assert call(call(playing, 0, True), 1, True).state.clock is None
    assert playing.play(0, Next()).view().number == 2


def test_a_fact_that_is_thrown_out_costs_nobody_their_bet():
    playing = call(game(), 0, False, 3).table(ThrowOut())
    assert (playing.view().cards, playing.view().called, playing.state.fact) == ([3] * 3, [], 1)


def test_extra_time_holds_the_clock_only_until_that_player_has_called():
    playing = game(call_seconds=20).table(SetPace(2, 3))
    assert playing.seconds_left == 60
    assert call(playing, 2, True).seconds_left == 20


def test_z7_a_fact_waits_while_only_its_writer_is_here():
    playing = game(2, supply=blitz_supply() + own_cards(0)).table(Absence((1,)))
    assert not playing.table(Skip()).table(Skip()).view().fact.own
    assert playing.table(Absence(())).table(Skip()).table(Skip()).view().fact.own


def in_teams(*teams, count=None, **options):
    playing = game(len(teams), **options)
    playing.state.teams, playing.state.team_count = list(teams), count or max(teams) + 1
    return playing


def to_the_end(playing):
    while not playing.state.ending:
        playing.table(Skip())
    return engine.result(playing.game, playing.state)


def team_scores(playing):
    return [(team.score, team.place) for team in playing.view().teams]


def test_z12_a_latecomer_has_three_cards_and_calls_the_fact_on_show():
    playing = call(game(2), 0, right=True).table(JoinLate())
    assert (playing.view().cards, playing.game.waiting_for(playing.state)) == ([3, 3, 3], [1, 2])
    call(call(playing, 1, right=False), 2, right=True, bet=3)
    assert playing.view().cards == [4, 3, 7]
    assert playing.table(JoinLate()).view(3).last.gains == [1, 0, 4, 0]


def test_z12_a_latecomer_does_not_call_a_fact_that_they_wrote():
    playing = game(2)
    playing.table(JoinLate(wrote=(playing.state.fact,)))
    assert (playing.moves(2), playing.view().fact.writer) == ([], 2)
    call(call(playing, 0, right=False), 1, right=False)
    assert (playing.view().last.writer, playing.view().cards) == (2, [3, 3, 5])


def test_z13_only_the_hosts_skip_ends_the_calling_or_the_reveal():
    playing = call(call(game(2, host_paced=True), 0, right=True), 1, right=True)
    assert (playing.state.phase, playing.state.clock) == ("call", None)
    playing.table(Skip()).table(Leave(1))
    assert (playing.state.phase, playing.state.clock, playing.moves(0)) == ("reveal", None, [])
    assert playing.table(Skip()).view().number == 2


def test_z14_in_order_is_the_private_facts_as_given_whatever_facts_says():
    supply = blitz_supply() + own_cards(*[None] * 5)
    playing = game(supply=supply, in_order=True, facts=3)
    assert [fact.text for fact in playing.cards] == [f"Own {n}." for n in range(5)]
    assert playing.view().of == 5


def test_z15_a_teams_score_is_the_mean_of_those_who_have_called():
    playing = in_teams(0, 0, 0, 1, 2)
    round_of(playing, (True, 2), (False, 0), None, (True, 0))
    assert team_scores(playing) == [(4.5, 1), (4, 2), (None, 3)]
    result = to_the_end(playing)
    assert (result.places, result.winners) == ([1, 1, 1, 2, 3], [0, 1])


def test_z15_equal_scores_share_the_win_and_no_call_is_worse_than_no_cards():
    playing = round_of(in_teams(0, 0, 1, 2, count=4), (True, 1), (False, 0), (True, 0), (False, 3))
    assert team_scores(playing) == [(4, 1), (4, 1), (0, 3), (None, 4)]
    assert to_the_end(playing).winners == [0, 1, 2]


def test_z15_a_leaver_stays_in_the_mean_and_cannot_win():
    playing = round_of(in_teams(0, 0, 1), (True, 3), (False, 0), (True, 0)).table(Leave(0))
    result = to_the_end(playing)
    assert team_scores(playing) == [(5, 1), (4, 2)]
    assert (result.places, result.winners, playing.standings) == ([3, 1, 2], [1], [1, 1, 2])


def test_z15_the_win_passes_on_when_the_whole_of_the_best_team_has_left():
    result = to_the_end(round_of(in_teams(0, 1), (True, 3), (True, 0)).table(Leave(0)))
    assert (result.winners, result.passed_on) == ([1], True)

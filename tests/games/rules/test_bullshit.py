"""B rules come from the printed game, and R rules are our rulings."""

import msgspec
import pytest

from games.rules import engine
from games.rules.base import Leave, Skip
from games.rules.bullshit.state import Called, ChooseDeck, Roll, SideGuess
from games.rules.facts import Call, Hint
from tests.games.rules.playing import Playing, bullshit_supply


def game(players=4, **options):
    return Playing("bullshit", players, **options)


def reading(stack=0, left=None, **options):
    """Seat 0 has heard a red fact."""
    playing = game(**options).play(0, ChooseDeck("red"))
    deck = playing.state.decks["red"]
    playing.state.stacks["red"][0] = [deck.pop() for _ in range(stack)]
    del deck[left or len(deck) :]
    return playing.play(0, Roll())


def call(playing, right, bet=0):
    answer = playing.cards[playing.state.fact].answer
    other = {"no_bull": "bullshit", "bullshit": "no_bull"}[answer]
    return playing.play(playing.state.turn, Call(answer if right else other, bet))


def highest_bet(playing):
    return max(move.bet for move in playing.moves(0))


def scored(**decks):
    """Plays the last card of each deck, so that the stacks end up at these sizes."""
    playing = game(players=len(decks["red"]), **decks.pop("options", {}))
    for colour, sizes in decks.items():
        state = playing.state
        state.turn, last = sizes.index(max(sizes)), state.decks[colour][0]
        state.decks[colour] = [last]
        state.stacks[colour] = [[last] * (n - (s == state.turn)) for s, n in enumerate(sizes)]
        call(playing.play(state.turn, ChooseDeck(colour)).play(state.turn, Roll()), right=True)
    return playing


def test_b1_three_decks_are_shuffled_apart():
    playing, decks = game(), {f["id"]: c["deck"] for c in bullshit_supply() for f in c["facts"]}
    assert list(playing.state.decks) == ["red", "blue", "green"]
    for colour, deck in playing.state.decks.items():
        assert {decks[playing.cards[6 * card].id] for card in deck} == {colour}
        assert deck != sorted(deck)


def test_b2_each_face_of_the_die_has_a_true_or_false_fact():
    rolls = [reading(seed=str(seed), deck_size=3) for seed in range(40)]
    assert {playing.view().die for playing in rolls} == {1, 2, 3, 4, 5, 6}
    assert {playing.view(3).fact.answer for playing in rolls} == {"no_bull", "bullshit"}
    for playing in rolls:
        assert playing.view().fact.text == playing.cards[playing.state.fact].text
        assert playing.cards[playing.state.fact].id % 6 == playing.view().die - 1


def test_r1_a_full_deck_is_54_cards_for_2_to_8_players():
    playing = game()
    assert playing.view().left == {"red": 54, "blue": 54, "green": 54}
    assert (playing.game.min_players, playing.game.max_players) == (2, 8)


def test_r1_short_packs_deal_three_equal_decks_of_at_least_three():
    playing = game(supply=bullshit_supply(5)[:-1])
    assert playing.view().left == {"red": 4, "blue": 4, "green": 4}
    assert playing.game.can_deal({"red": 3, "blue": 3, "green": 3})
    assert not playing.game.can_deal({"red": 9, "blue": 9, "green": 2})


def test_b3_r2_turns_rise_through_the_seats_and_the_previous_seat_reads():
    playing = reading()
    assert (playing.view().turn, playing.view().reader) == (0, 3)
    call(playing, right=True)
    assert (playing.view().turn, playing.view().reader) == (1, 0)
    assert (playing.moves(0), playing.moves(1)) == ([], [Roll()])


def test_b4_a_right_call_wins_the_card():
    view = call(reading(), right=True).view()
    assert (view.stacks["red"], view.left["red"]) == ([1, 0, 0, 0], 53)


def test_b4_after_a_wrong_call_the_card_goes_under_the_deck():
    playing = reading()
    top, *rest = playing.state.decks["red"]
    assert call(playing, right=False).state.decks["red"] == [*rest, top]


def test_b5_one_deck_is_played_until_it_is_empty_in_any_order():
    playing = game().play(0, ChooseDeck("green")).play(0, Roll())
    assert (call(playing, right=True).view().deck, playing.moves(1)) == ("green", [Roll()])


def test_b6_the_reader_can_pull_a_face_and_the_reveal_shows_a_bluff():
    playing = reading()
    lie = {"no_bull": "scoff", "bullshit": "swear"}[playing.view(3).fact.answer]
    prompt = playing.state.prompt
    assert playing.play(3, Hint(lie)).view(0).face == lie
    assert (playing.state.prompt, playing.asides(3)) == (prompt, [])
    assert call(playing, right=False).view().last.bluffed is True


def test_b7_the_call_reveals_the_answer_and_the_note():
    playing = reading()
    fact = playing.cards[playing.state.fact]
    last = call(playing, right=False).view().last
    assert (last.text, last.answer, last.note) == (fact.text, fact.answer, fact.note)


def test_r3_the_next_player_picks_a_deck_even_when_only_one_is_left():
    playing = scored(red=[0, 3], blue=[3, 0])
    assert (playing.view().phase, playing.moves(1)) == ("choose_deck", [ChooseDeck("green")])


def test_r4_only_the_reader_sees_the_answer_and_nobody_sees_the_other_facts():
    playing = reading()
    seen = {seat: msgspec.to_builtins(playing.view(seat)) for seat in (None, 0, 1, 2, 3)}
    assert [seat for seat, view in seen.items() if "answer" in view["fact"]] == [3]
    assert all(str(view).count("Fact ") == 1 and "Note" not in str(view) for view in seen.values())


def test_b8_a_player_may_bet_up_to_three():
    assert {move.bet for move in reading(stack=9).moves(0)} == {0, 1, 2, 3}


def test_b9_a_right_call_wins_the_bet_from_the_deck():
    view = call(reading(stack=3), right=True, bet=2).view()
    assert (view.stacks["red"][0], view.left["red"]) == (6, 48)


def test_b10_a_wrong_call_pays_the_bet_back_under_the_deck():
    playing = reading(stack=3)
    stack = playing.state.stacks["red"][0]
    state = call(playing, right=False, bet=2).state
    assert sorted(state.stacks["red"][0] + state.decks["red"][-2:]) == sorted(stack)
    assert len(state.decks["red"]) == 53


@pytest.mark.parametrize(("left", "highest"), [(1, 0), (2, 1), (3, 2), (4, 3)])
def test_b11_a_bet_cannot_exceed_what_the_deck_has_left(left, highest):
    assert highest_bet(reading(stack=5, left=left)) == highest


@pytest.mark.parametrize("stack", [0, 1, 2])
def test_b12_a_player_bets_only_what_they_could_pay_back(stack):
    assert highest_bet(reading(stack=stack)) == stack


def test_r5_cards_from_another_deck_cannot_be_bet():
    playing = reading()
    playing.state.stacks["blue"][0] = [60, 61, 62]
    assert highest_bet(playing) == 0


def test_b13_most_cards_win_the_deck():
    assert scored(red=[2, 5, 1]).view().deck_winners == {"red": 1, "blue": None, "green": None}


def test_b14_the_printed_example_is_won_by_two_decks_against_more_cards():
    playing = scored(red=[20, 14, 10, 10], blue=[20, 14, 10, 10], green=[5, 20, 19, 10])
    assert [playing.state.cards_won(seat) for seat in (0, 1)] == [45, 48]
    assert (playing.winners, playing.state.ending.reason) == ([0], "two_decks")


def test_b15_without_two_decks_the_most_cards_win():
    playing = scored(red=[5, 4, 0], blue=[0, 9, 0], green=[0, 4, 5])
    assert (playing.winners, playing.state.ending.reason) == ([1], "most_cards")


def test_b16_all_three_decks_are_played():
    assert scored(red=[3, 0], blue=[3, 0]).winners is None


def test_r6_a_tied_deck_has_no_winner_and_a_tied_total_is_shared():
    playing = scored(red=[3, 3, 0], blue=[4, 2, 0], green=[2, 4, 0])
    assert (playing.view().deck_winners["red"], playing.winners) == (None, [0, 1])


def test_r7_standings_go_by_winners_then_decks_then_cards():
    playing = scored(red=[9, 8, 0, 1], blue=[9, 8, 0, 1], green=[0, 3, 4, 2])
    assert playing.standings == [1, 3, 2, 4]


def test_r7_a_skipped_turn_is_a_random_call_with_no_bet():
    calls = [game(seed=str(n), deck_size=3).table(Skip()).told(Called)[0] for n in range(20)]
    assert {(c.call, c.bet, c.automatic) for c in calls} == {
        ("no_bull", 0, True),
        ("bullshit", 0, True),
    }


def test_r7_a_bot_takes_a_leavers_seat():
    playing = game().table(Leave(0))
    assert engine.is_bot(playing.game, playing.state, 0)
    assert playing.moves(0)


@pytest.mark.parametrize(("players", "size"), [(2, 12), (4, 12), (5, 15), (8, 24)])
def test_the_party_deck_is_three_cards_a_player_and_at_least_twelve(players, size):
    assert game(players, preset="party").view().left["red"] == size


def test_stop_when_decided_ends_the_game_at_two_decks():
    assert scored(red=[3, 0], blue=[3, 0], options={"stop_when_decided": True}).winners == [0]


@pytest.mark.parametrize("fresh", [True, False])
def test_fresh_facts_rolls_again_while_the_card_has_an_unheard_fact(fresh):
    playing, dice = reading(left=1, fresh_facts=fresh), []
    for _ in range(7):
        dice.append(playing.view().die)
        call(playing, right=False).play(playing.state.turn, Roll())
    assert (len(set(dice[:6])) == 6) == fresh


def test_fresh_facts_deals_around_what_was_heard_in_earlier_games():
    heard = set(range(6 * 3 * 50))
    assert not heard & {fact.id for fact in game(deck_size=4, fresh_facts=True, seen=heard).cards}
    assert heard & {fact.id for fact in game(deck_size=4, seen=heard).cards}


def test_fresh_facts_rolls_around_what_was_heard_in_earlier_games():
    all_but_sixes = {fact for fact in range(6 * 3 * 54) if fact % 6 != 5}
    assert reading(fresh_facts=True, seen=all_but_sixes).view().die == 6


def test_read_aloud_shows_the_fact_only_to_the_reader_unless_that_is_a_bot():
    playing = reading(read_aloud=True)
    assert [seat for seat in (None, 0, 1, 2, 3) if playing.view(seat).fact.text] == [3]
    assert reading(read_aloud=True, bots=[3]).view().fact.text


def test_a_side_guess_is_shown_at_the_reveal_and_wins_no_cards():
    playing = reading()
    answer = playing.view(3).fact.answer
    assert playing.play(1, SideGuess(answer)).asides(1) == playing.asides(0) == []
    view = call(playing, right=False).view()
    assert [(guess.seat, guess.call) for guess in view.last.guesses] == [(1, answer)]
    assert view.stacks["red"] == [0, 0, 0, 0]


def test_stats_count_calls_bets_and_readers():
    playing = call(reading(stack=3), right=False, bet=2)
    assert (playing.stats[0]["calls"], playing.stats[0]["right"]) == (1, 0)
    assert (playing.stats[0]["bets_lost"], playing.stats[3]["fooled"]) == (2, 1)
    assert engine.awards(playing.game, playing.events, 4) == []  # Once is nothing to boast of.
    twice = engine.awards(playing.game, playing.events * 2, 4)
    assert [(award.name, award.seat) for award in twice] == [("poker_face", 3)]


def test_r7_a_game_of_wrong_calls_ends_after_1000_scored_as_it_stands():
    playing = Playing("bullshit", 2)
    while not playing.winners:
        seat, state = playing.state.turn, playing.state
        move = playing.moves(seat)[0]
        if state.phase == "call":
            right = playing.cards[state.fact].answer
            wrong = "bullshit" if right == "no_bull" else "no_bull"
            move = Call(right if state.turns_taken == 1 else wrong, 0)
        playing.play(seat, move)
    assert (len(playing.told(Called)), playing.winners) == (1000, [1])

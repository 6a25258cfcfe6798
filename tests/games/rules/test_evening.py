import pytest

from games.registry import GAMES
from games.rules import engine, programme
from games.rules.base import Ended
from games.rules.betshil.events import ActionPlayed, Applauded, Settled
from games.rules.blitz import state as blitz
from games.rules.bluff import state as bluff
from games.rules.bullshit.state import Called
from games.rules.evening import Entrant, Finish, after_a_match, champions, places_of, points_for
from games.rules.game import Feat
from games.rules.ohshit.state import Escaped


def match(*places, left=(), teams=None, won=None):
    return [
        Finish(
            Entrant(n + 1, f"P{n}", 0),
            place,
            n in (won or ()) if won is not None else place == 1,
            n in left,
            teams and teams[n],
        )
        for n, place in enumerate(places)
    ]


@pytest.mark.parametrize(
    ("finishes", "points"),
    [
        (match(1, 2, 3, 4), [3, 2, 1, 0]),
        (match(1, 1, 3), [3, 3, 1]),
        (match(4, 2), [2, 3]),  # Bots came first and third.
        (match(1), [0]),
        (match(1, 2, 3, left=[0]), [0, 3, 2]),
        (match(1, 1, 2, 2, 3, teams=[0, 0, 1, 1, 2]), [3, 3, 2, 2, 1]),
        (match(1, 1, 2, teams=[0, 0, 1], left=[1]), [3, 0, 2]),
    ],
)
def test_e2_the_first_three_people_get_three_two_and_one(finishes, points):
    assert points_for(finishes) == points


def test_e4_the_champion_has_most_points_then_most_wins_and_then_it_is_shared():
    scores = after_a_match(after_a_match([], match(1, 2, 3)), match(3, 2, 1))
    assert [(score.points, score.wins) for score in scores] == [(4, 1), (4, 1), (4, 0)]
    assert places_of(scores) == [1, 1, 3]
    assert sorted(score.who.name for score in champions(scores)) == ["P0", "P2"]
    assert champions(after_a_match([], match(1))) == []


def test_two_friends_of_one_name_keep_their_own_points():
    sams = [Finish(Entrant(None, "Sam", n), n + 1, n == 0, False, None) for n in range(2)]
    assert [score.points for score in after_a_match(after_a_match([], sams), sams)] == [6, 4]


def lie(text, writers, picked_by):
    return bluff.Choice(text, False, writers, picked_by, [])


def calls(*bets, call="bullshit"):
    made = [blitz.CallMade(seat, call, bet) for seat, bet in enumerate(bets)]
    return blitz.Revealed(1, 5, "no_bull", made, "", "")


@pytest.mark.parametrize(
    ("game", "events", "feats"),
    [
        (
            "bluff",
            [bluff.Revealed(1, 5, 2, [lie("TEA", [0], [1, 3])])],
            [Feat("lie", 2, [0], 5, "TEA", 2)],
        ),
        ("bluff", [bluff.Revealed(1, 5, None, [lie("TEA", [0], [1]), lie("INK", [], [2, 3])])], []),
        (
            "blitz",
            [calls(0, 3, 1)],
            [Feat("caught_everyone", 3, card=5), Feat("lost_bet", 3, [1], 5)],
        ),
        ("blitz", [calls(0, 1), calls(3, 3, 3, call="no_bull")], []),
        ("bullshit", [Called(0, 1, 5, "no_bull", 2, False, "", "")], [Feat("lost_bet", 2, [0], 5)]),
        ("bullshit", [Called(0, 1, 5, "no_bull", 3, False, "", "", automatic=True)], []),
        (
            "betshil",
            [Applauded(1, 0), Applauded(2, 0), Settled(0, 5, "social", "done", 2)],
            [Feat("dare", 2, [0], 5)],
        ),
        ("betshil", [Applauded(1, 0), Settled(0, 5, "social", "done", 2)] * 2, []),
        ("ohshit", [Escaped(0), Escaped(1), Ended([1], "")], [Feat("escape", 1, [1])]),
    ],
)
def test_e6_each_game_offers_only_what_is_remarkable(game, events, feats):
    assert GAMES[game].feats(events) == feats


def test_nobody_gets_an_award_that_they_would_not_boast_of():
    once = [
        ActionPlayed(0, "double"),
        Settled(1, 0, "social", "refused", -1),
        Settled(2, 1, "social", "done", 2),
    ]
    assert engine.awards(GAMES["betshil"], once, 3) == []
    assert [award.name for award in engine.awards(GAMES["betshil"], once * 2, 3)] == ["daredevil"]


@pytest.mark.parametrize("players", [2, 3, 6, 8, 40])
@pytest.mark.parametrize("minutes", [45, 60, 90, 120])
def test_a_plan_has_three_to_five_suitable_games_and_a_break_and_fits(players, minutes):
    games = programme.suiting(GAMES.values(), players)
    plan = programme.line_up(games, [], players, minutes)
    assert 3 <= len(plan) <= 5 and programme.total_minutes(plan) <= minutes
    assert len({course.game for course in plan}) == min(len(plan), len(games))
    [after_the_break] = [course for course in plan if course.after_a_break]
    assert GAMES[after_the_break.game].plays_written_cards

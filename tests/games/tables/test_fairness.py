"""A host has nothing to gain from their powers in a rated match."""

from io import StringIO

import pytest
from django.core.management import call_command

from games import models
from games.records.ratings import Skill
from games.tables import leaving, lobby, pacing, play, presence
from tests.accounts.people import browser_of
from tests.games.evenings import SHORT, begun, friends, match_of, totals
from tests.games.party import Party

WARNING = "you are rated last"


@pytest.fixture
def party():
    party = begun(friends(), "betshil")
    yield party
    counted = totals()
    call_command("rebuild_stats", stdout=StringIO())
    assert totals() == counted


def moved(party):
    """Each seat's rating: up, down or not at all."""
    points = dict(models.Rating.objects.values_list("player", "points"))
    return [
        "-" if p.id not in points else "up" if points[p.id] > 1000 else "down" for p in party.people
    ]


def after_a_lap(party):
    assert party.play_until(lambda table: table.rules.everyone_has_played(table.match.state))
    return party


def on_turn(party, seat):
    assert party.play_until(
        lambda t: (t.match.views.view.phase, t.match.state.turn) == ("draw", seat)
    )


def finish(party, winner, monkeypatch):
    places = [1 if seat == winner else 2 for seat in range(3)]
    monkeypatch.setattr("games.rules.engine.standings", lambda rules, state: places)
    party.play_to_the_end()


def go_away(party, *seats):
    models.Seat.objects.filter(number__in=seats).update(seen_at=0)
    party.do(None, presence.Lapse())


def page_of(party):
    return browser_of(party.players[0]).get(f"/t/{party.code}/").text


def test_a_host_may_end_a_match_before_everyone_has_had_a_turn(party):
    assert WARNING not in page_of(party)
    party.do(party.host, play.End())
    assert moved(party) == ["-"] * 3


def test_a_host_who_ends_it_later_is_warned_and_then_rated_last(party):
    assert WARNING in page_of(after_a_lap(party))
    client = browser_of(party.players[0])
    assert client.get(f"/api/v1/tables/{party.code}/").json()["ending_forfeits"]
    table = party.do(party.host, play.End())
    assert moved(party) == ["down", "up", "up"]
    assert client.get(f"/api/v1/matches/{table.match.id}/").json()["rated"]
    assert not models.Record.objects.exists()


def test_a_host_may_end_a_match_that_everyone_else_has_wandered_from(party):
    go_away(after_a_lap(party), 1, 2)
    party.do(party.host, play.End())
    assert moved(party) == ["-"] * 3


def test_removing_everyone_is_the_same_as_ending_it(party):
    for seat in (1, 2):
        after_a_lap(party).do(party.host, leaving.Remove(seat=seat))
    assert (party.table.status, moved(party)) == ("finished", ["down", "-", "-"])


@pytest.mark.parametrize("stop", [play.End(), leaving.Leave()])
def test_a_leaver_is_rated_last_even_if_the_others_then_stop(party, stop):
    party.do(party.people[2], leaving.Leave())
    go_away(party, 1)
    party.do(party.host, stop)
    if party.table.running:
        party.do(party.people[1], leaving.Leave())
    assert moved(party)[2] == "down"


def skip_at_once(party):
    party.do(party.host, play.Skip())


def skip_after_a_long_pause(party):
    party.do(party.host, play.Pause())
    party.now += 60_000
    party.do(party.host, play.Skip())
    party.do(party.host, play.Resume())


def skip_by_a_short_timer(party):
    party.do(party.host, lobby.Settings(turn_seconds=1))
    party.wait(1)
    party.do(party.host, lobby.Settings(turn_seconds=0))


def remove_a_rival(party):
    party.do(party.host, leaving.Remove(seat=1))


def pause_until_a_rival_gives_up(party):
    party.do(party.host, play.Pause())
    party.do(party.people[1], leaving.Leave())
    party.do(party.host, play.Resume())


MEDDLING = [
    skip_at_once,
    skip_after_a_long_pause,
    skip_by_a_short_timer,
    remove_a_rival,
    pause_until_a_rival_gives_up,
]


@pytest.mark.parametrize("meddle", MEDDLING)
def test_a_host_who_meddles_cannot_gain_and_nobody_else_is_rated(party, monkeypatch, meddle):
    on_turn(party, 1)
    meddle(party)
    finish(party, 0, monkeypatch)
    assert moved(party) == ["-"] * 3
    assert models.Record.objects.count() == 3


def test_a_host_who_meddles_can_still_lose(party, monkeypatch):
    on_turn(party, 1)
    skip_at_once(party)
    finish(party, 2, monkeypatch)
    assert moved(party) == ["down", "-", "-"]


@pytest.mark.parametrize("excuse", ["slow", "away"])
def test_skipping_someone_who_is_slow_or_away_leaves_the_match_rated(party, monkeypatch, excuse):
    on_turn(party, 1)
    if excuse == "slow":
        party.now += 30_000
    else:
        go_away(party, 1)
    party.do(party.host, play.Skip())
    finish(party, 0, monkeypatch)
    assert moved(party) == ["up", "down", "down"]


@pytest.mark.parametrize(
    ("giver", "winner", "expected"),
    [(0, 2, ["down", "down", "up"]), (0, 0, ["-", "down", "down"]), (1, 1, ["down", "-", "down"])],
)
def test_whoever_gives_extra_time_cannot_gain_and_the_rest_are_rated(
    party, monkeypatch, giver, winner, expected
):
    assert party.do(party.people[giver], pacing.ExtraTime(seat=1, times=2)).match.rated
    finish(party, winner, monkeypatch)
    assert moved(party) == expected


@pytest.mark.parametrize(("away", "expected"), [((2,), ["up", "down", "-"]), ((1, 2), ["-"] * 3)])
def test_only_those_who_were_connected_at_the_start_are_rated(packs, monkeypatch, away, expected):
    party = Party("betshil", players=friends(), options=SHORT["betshil"])
    go_away(party, *away)
    party.start()
    for seat in away:
        party.do(party.people[seat], presence.Arrive())
    finish(party, 0, monkeypatch)
    assert moved(party) == expected
    assert not browser_of(party.players[2]).get("/api/v1/matches/").json()["results"][0]["rated"]


def test_the_weaker_of_two_leavers_gains_nothing():
    players = friends()
    for player, mu in zip(players, (60, 60, 5), strict=True):
        models.Rating.objects.create(
            player=player, game="ohshit", mu=mu, sigma=5, points=Skill(mu, 5).points
        )
    party = begun(players)
    for seat in (1, 2):
        party.do(party.people[seat], leaving.Leave())
    stayer, strong, weak = match_of(party.play_to_the_end()).rated.changes
    assert (stayer > 0, strong < 0, weak) == (True, True, None)


def test_a_match_that_the_host_ended_says_so_and_what_it_did_to_each_rating(party):
    match = after_a_lap(party).do(party.host, play.End()).match.id
    changes = [
        points - 1000
        for points in models.Rating.objects.order_by("player").values_list("points", flat=True)
    ]
    client = browser_of(party.players[1])
    summary, page = (
        client.get(f"/api/v1/matches/{match}/").json(),
        client.get(f"/matches/{match}/").text,
    )
    assert summary["ended_by_host"]
    assert [seat["rating_change"] for seat in summary["seats"]] == changes
    said = ["The host ended the game.", "the host was rated last", *(f">{n:+d}<" for n in changes)]
    assert [words for words in said if words not in page] == []


def test_an_unrated_ending_says_so_too(party):
    match = party.do(party.host, play.End()).match.id
    page = browser_of(party.players[1]).get(f"/matches/{match}/").text
    assert ("The host ended the game." in page, "No rating changed." in page) == (True, True)

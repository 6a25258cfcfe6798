"""Sitting out, latecomers, the host's pace, a pack in order, and teams, at a table."""

import pytest

from decks.models import Fact
from decks.writing.cards import save_card
from decks.writing.ordering import move_card
from games import models
from games.records.summaries import summarise
from games.registry import GAMES
from games.tables import (
    hosting,
    leaving,
    lobby,
    play,
    seating,
    starting,
    teams,
    tidying,
    watching,
    writing,
)
from tests.accounts.people import registered
from tests.games.party import Party
from tests.games.quiz_night import TEXTS, QuizParty, wedding_pack
from tests.games.tables.refused import refused

pytestmark = pytest.mark.usefixtures("packs")
TEAMS = ["Cedars", "Olives"]


def teams_of(party):
    return [sitter.team for sitter in party.table.seats]


def texts_dealt(party):
    return [card.text for card in party.start().table.match.cards]


def test_z1_three_hundred_play_beside_a_host_who_sits_out():
    party = QuizParty(299).start()
    party.welcome("The last")
    assert (len(party.table.players), party.table.host) == (300, 300)
    assert refused(party, party.newcomer(), seating.Join()) == "table_full"


@pytest.mark.parametrize("game", GAMES)
def test_a_host_can_sit_out_of_any_game_and_stays_out(game):
    party = Party(game, ["Rami", "Lea", "Sam"])
    party.do(party.host, watching.PickPlayers(seats=[1, 2]))
    party.do(party.newcomer("Nour"), seating.Join())
    assert [sitter.name for sitter in party.start(first=None).table.players] == [
        "Lea",
        "Sam",
        "Nour",
    ]
    party.do(party.host, play.End())
    assert [s.watching for s in party.do(party.host, lobby.Next()).seats] == [
        True,
        False,
        False,
        False,
    ]


def test_z12_a_latecomer_takes_the_next_number_and_the_watchers_move_up():
    party = QuizParty(2, TEAMS).start()
    party.welcome("Nour", team=1)
    party.welcome("Omar")
    table = party.table
    assert [s.name for s in table.seats] == ["Guest 0", "Guest 1", "Nour", "Omar", "Rami"]
    assert table.match.state.teams == [0, 1, 1, 0]
    match = models.Match.objects.get(pk=party.play_to_the_end().table.match.id)
    assert [(row.name, row.team) for row in match.participants.all()][2:] == [
        ("Nour", 1),
        ("Omar", 0),
    ]
    assert [s.name for s in party.do(party.host, lobby.Next()).seats][:2] == ["Rami", "Guest 0"]


def test_z12_a_lock_keeps_latecomers_out_and_other_games_take_none():
    party, other = QuizParty().start(), Party("ohshit").start()
    party.do(party.host, lobby.Settings(locked=True))
    assert refused(party, party.newcomer(), seating.Join()) == "forbidden"
    assert refused(other, other.newcomer(), seating.Join()) == "already_started"


def test_z12_a_latecomer_is_known_as_the_writer_of_their_fact():
    party = QuizParty(2).start()
    late = party.newcomer()
    Fact.everything.filter(pack=party.pack, text=TEXTS[1]).update(author=late.id)
    party.do(late, seating.Join())
    assert party.go_on(2).view.fact.writer == 2


def test_z12_a_match_is_rated_among_those_who_began_it():
    party = Party("blitz", players=[registered("Rami"), registered("Lea")], options={"facts": 3})
    party.start().do(party.newcomer(), seating.Join())
    match = models.Match.objects.get(pk=party.play_to_the_end().table.match.id)
    assert [seat.rating_change is not None for seat in summarise(match, 0).seats] == [
        True,
        True,
        False,
    ]
    assert [summarise(match, seat).rated for seat in range(3)] == [True, True, False]


def test_z13_there_is_no_turn_timer_and_a_repeated_skip_moves_one_step():
    party = QuizParty()
    party.do(party.host, lobby.Settings(turn_seconds=15))
    assert party.start().all_call().table.due_at is None
    skip = play.Skip(prompt=party.table.prompt)
    party.do(party.host, skip)
    assert (refused(party, party.host, skip), party.view.phase) == ("stale", "reveal")


def test_z13_only_a_deputy_can_take_over_or_give_the_hosts_seat_away():
    party = QuizParty()
    party.do(party.host, hosting.NameDeputy(seat=2))
    party.start().lose_connection(3)
    guest, deputy, stranger = party.people[1], party.people[2], party.newcomer()
    assert refused(party, guest, hosting.TakeOver()) == "forbidden"
    party.do(stranger, hosting.Claim(seat=3))
    assert (
        refused(party, guest, hosting.AnswerClaim(player=stranger.id, approve=True)) == "forbidden"
    )
    assert party.do(deputy, hosting.TakeOver()).host_id == deputy.id


def test_z13_the_deputy_follows_a_host_who_leaves():
    party = QuizParty()
    party.do(party.host, hosting.NameDeputy(seat=3))
    assert party.start().do(party.host, leaving.Leave()).host_id == party.people[3].id


def test_z14_the_game_is_the_packs_in_their_owners_order_heard_or_not():
    party = QuizParty()
    party.do(party.people[1], writing.Write("I wrote this in the lobby.", "no_bull"))
    assert texts_dealt(party) == TEXTS
    party.play_to_the_end().do(party.host, lobby.Next())
    owner = party.pack.owner
    move_card(owner, party.pack, Fact.everything.get(text=TEXTS[2]).pk, 1)
    save_card(owner, Fact(pack=party.pack), {"text": "One more.", "answer": "no_bull"})
    party.do(party.host, lobby.PickPack(pack=wedding_pack(owner, "The same again").pk, chosen=True))
    assert texts_dealt(party) == [TEXTS[2], *TEXTS[:2], "One more."]


def test_z14_it_needs_three_facts_and_takes_a_hundred_and_twenty():
    party = QuizParty()
    Fact.everything.filter(text=TEXTS[0]).delete()
    assert refused(party, party.host, starting.Start()) == "too_few_cards"
    more = [
        Fact(pack=party.pack, text=f"Fact {n}.", answer="no_bull", status="published")
        for n in range(130)
    ]
    Fact.everything.bulk_create(more)
    assert texts_dealt(party) == [*TEXTS[1:], *(fact.text for fact in more[:118])]


def test_z15_each_arrival_joins_the_smallest_team_and_the_host_has_none():
    party = QuizParty(3, [*TEAMS, "Figs"])
    party.do(party.people[3], teams.PickTeam(team=0))
    party.welcome("Nour")
    party.do(party.host, teams.PickTeam(team=1, seat=1))
    assert teams_of(party) == [None, 1, 1, 0, 2]
    assert refused(party, party.people[1], teams.PickTeam(team=0, seat=2)) == "forbidden"
    assert refused(party, party.newcomer(), seating.Join(team=3)) == "invalid"
    party.do(party.host, teams.EvenTeams())
    assert teams_of(party) == [None, 0, 1, 2, 0]


def test_z15_nobody_changes_team_during_a_game_and_teams_count_only_in_blitz():
    party = QuizParty(2, TEAMS).start()
    assert refused(party, party.people[1], teams.PickTeam(team=1)) == "already_started"
    assert refused(party, party.host, lobby.Settings(teams=[])) == "already_started"
    party.do(party.people[1], seating.Join(team=1))
    assert teams_of(party) == [0, 1, None]
    party.play_to_the_end().do(party.host, lobby.Next(game="ohshit"))
    match = models.Match.objects.get(pk=party.start().table.match.id)
    assert (match.teams, [row.team for row in match.participants.all()]) == ([], [None, None])


def test_z15_each_members_stored_place_is_their_teams():
    party = QuizParty(5, TEAMS).start()
    for seat in range(4):
        party.call(seat, right=seat % 2 == 0)
    match = models.Match.objects.get(pk=party.go_on(6).table.match.id)
    assert [row.place for row in match.participants.all()] == [1, 2, 1, 2, 1]
    summary = summarise(match, None)
    assert ([seat.place for seat in summary.seats], summary.winners) == ([1, 2, 1, 2, 1], [0, 2])
    assert models.Record.objects.filter(won=1).count() == 2


def test_members_follow_their_team_when_the_list_changes():
    party = QuizParty(3, [*TEAMS, "Figs"])
    party.do(party.host, lobby.Settings(teams=["Olives", "Cedars", "Dates"]))
    assert teams_of(party) == [None, 1, 0, 2]
    assert party.do(party.host, lobby.Settings(teams=4)).teams == ["Olives", "Cedars", "Dates", "4"]
    party.do(party.host, lobby.Settings(teams=0))
    assert teams_of(party) == [None] * 4


@pytest.mark.parametrize("names", [["Alone"], 41, ["Cedars", "cedars"], ["A", " "], ["A", "Shit"]])
def test_teams_that_cannot_be_are_refused(names):
    party = QuizParty(0)
    assert refused(party, party.host, lobby.Settings(teams=names)) == "invalid"


@pytest.mark.parametrize(
    "change", [lobby.Configure(options={"host_paced": True}), lobby.Settings(teams=2), "in order"]
)
def test_z16_a_quiz_is_not_rated(change):
    party = Party("blitz", players=[registered(name) for name in ("Rami", "Lea", "Sam")])
    assert party.start().table.match.rated
    party.do(party.host, play.End())
    party.do(party.host, lobby.Next())
    if change == "in order":
        change = lobby.Configure(
            options={"in_order": True}, packs=[wedding_pack(party.players[0]).pk]
        )
    party.do(party.host, change)
    assert not party.start().table.match.rated


def test_the_standings_are_no_phase_and_go_when_the_game_moves_on():
    party = QuizParty().start()
    before, after = party.table, party.do(party.host, play.ShowStandings())
    assert after.shows_standings
    assert (after.prompt, after.match.move_count) == (before.prompt, before.match.move_count)
    assert not party.call(0, right=True).match.state.ending
    assert not party.go_on().table.shows_standings


def test_a_renamed_guest_has_the_new_name_in_the_results():
    party = QuizParty().start()
    assert refused(party, party.people[2], seating.Rename(seat=0, name="Nour")) == "forbidden"
    match = party.do(party.host, seating.Rename(seat=0, name=" Nour ")).match
    assert models.Participant.objects.get(match=match.id, seat=0).name == "Nour"


@pytest.mark.parametrize("game", ["blitz", "ohshit"])
def test_nobody_wins_when_every_player_leaves_a_host_who_sits_out(game):
    party = Party(game, ["Rami", "Lea", "Sam", "Nour"])
    party.do(party.host, watching.PickPlayers(seats=[1, 2, 3]))
    party.start(first=None)
    assert all(party.do(person, leaving.Leave()).running for person in party.people[1:3])
    table = party.do(party.people[3], leaving.Leave())
    assert (table.status, table.host_id) == ("abandoned", party.host.id)
    assert not models.Participant.objects.filter(won=True).exists()


def test_a_crowds_comings_and_goings_leave_the_host_room_to_pause(monkeypatch):
    monkeypatch.setattr(play, "MAX_INTERRUPTIONS", 2)
    party = QuizParty(16).start()
    for guest in party.people[1:4]:
        party.do(guest, leaving.Leave())
        party.do(guest, seating.Join())
    assert party.do(party.host, play.Pause()).paused
    party.do(party.host, play.Resume())
    assert refused(party, party.host, play.Pause()) == "illegal_move"


def test_a_quiz_that_is_set_up_keeps_for_a_year():
    party, day = QuizParty(0, TEAMS), 24 * 60 * 60 * 1000
    assert tidying.clean_up(party.now + 364 * day).tables == 0
    assert party.table.teams == TEAMS
    assert tidying.clean_up(party.now + 366 * day).tables == 1

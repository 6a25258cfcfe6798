"""A table of thirty, and then a game for eight."""

import re

import pytest

from games import models
from games.tables import door, leaving, lobby, play, seating, starting, watching, writing
from tests.games.party import Party
from tests.games.tables.refused import refused
from tests.games.test_wordings import page_for, table_for

NAMES = [f"Guest {number}" for number in range(30)]


@pytest.fixture
def party(packs):
    party = Party("blitz", NAMES, options={"facts": 3})
    party.start().play_to_the_end()
    party.do(party.host, lobby.Next(game="ohshit", options={"rising_tide": 1}))
    return party


def test_the_host_picks_who_plays_and_the_rest_keep_their_place_and_tally(party):
    before = party.table.seats
    assert len({sitter.colour for sitter in before}) == 30
    assert refused(party, party.host, starting.Start()) == "table_full"
    assert refused(party, party.people[1], watching.PickPlayers(seats=[1, 2])) == "forbidden"
    party.do(party.host, watching.PickPlayers(seats=[4, 9, 29]))
    party.do(party.host, starting.Start())

    watcher, player = table_for(party, 1), table_for(party, 29)
    assert (watcher["moves"], watcher["view"]["hand"], player["seat"]) == ([], None, 2)
    assert "You are sitting this game out" in page_for(party, 0, "en")
    move = play.Move(prompt=watcher["prompt"], move={"type": "play"})
    assert refused(party, party.people[1], move) == "illegal_move"

    match = models.Match.objects.get(pk=party.play_to_the_end().table.match.id)
    assert sorted(seat.name for seat in match.participants.all()) == [
        "Guest 29",
        "Guest 4",
        "Guest 9",
    ]
    after = party.do(party.host, lobby.Next(game="blitz")).seats
    assert [(s.name, s.watching) for s in after] == [(name, False) for name in NAMES]
    gained = [n for n in range(30) if after[n].wins != before[n].wins]
    assert len(gained) == 1
    assert gained[0] in (4, 9, 29)


def test_a_watcher_can_leave_and_come_back_without_touching_the_game(party):
    party.do(party.host, watching.PickPlayers(seats=[0, 1]))
    moves = party.do(party.host, starting.Start()).match.move_count
    party.do(party.people[7], leaving.Leave())
    assert party.do(party.people[7], seating.Join()).match.move_count == moves
    assert party.play_to_the_end().table.status == "finished"


def test_a_watcher_s_cards_are_played_until_they_are_removed(party):
    party.do(party.host, lobby.Configure(game="bullshit"))
    party.do(party.people[7], writing.Write("I only watch.", "no_bull"))
    party.do(party.host, watching.PickPlayers(seats=[0, 1]))
    assert party.do(party.host, starting.Start()).match.state.own_cards
    assert party.do(party.host, leaving.Remove(seat=7)).match.state.own_cards == []


def test_a_long_match_with_watchers_is_bookmarked_as_it_goes(party):
    party.do(party.host, lobby.Configure(preset="rulebook"))
    party.do(party.host, watching.PickPlayers(seats=list(range(8))))
    assert party.start().play_until(lambda table: table.match.move_count > 101)
    assert models.Bookmark.objects.filter(match=party.table.match.id).exists()


def test_whoever_is_queued_sits_down_when_the_game_has_room_for_them(packs):
    party = Party("ohshit", NAMES[:8]).start()
    party.do(party.newcomer(), seating.Queue())
    party.do(party.host, play.End())
    assert len(party.do(party.host, lobby.Next()).seats) == 8
    assert party.do(party.host, lobby.Configure(game="blitz")).seats[8].name == "Nour"


@pytest.fixture
def ten(packs):
    party = Party("blitz", NAMES[:10])
    party.do(party.host, lobby.Configure(game="ohshit", options={"rising_tide": 1}))
    party.do(party.host, watching.PickPlayers(seats=list(range(8))))
    return party


def test_a_latecomer_to_a_table_that_has_outgrown_its_game_sits_down_and_can_be_picked(ten):
    assert ten.do(ten.newcomer("Nour"), seating.Join()).seats[10].watching
    ten.start().do(ten.newcomer("Omar"), seating.Queue())
    ten.do(ten.host, play.End())
    assert [sitter.name for sitter in ten.do(ten.host, lobby.Next()).seats[10:]] == ["Nour", "Omar"]
    for seat, playing in ((0, False), (1, False), (11, True)):
        ten.do(ten.host, watching.PickPlayer(seat=seat, playing=playing))
    ten.do(ten.newcomer("Maya"), seating.Join())
    assert [sitter.name for sitter in ten.start().table.players] == [*NAMES[2:8], "Omar", "Maya"]


def test_a_table_at_its_game_s_size_takes_a_queue_which_the_host_can_seat(packs):
    party = Party("ohshit", NAMES[:8])
    nour = party.newcomer()
    assert refused(party, nour, seating.Join()) == "table_full"
    assert party.do(nour, seating.Queue()).queue == [nour]
    assert f'id="admit-{nour.id}"' in page_for(party, 0, "en")
    table = party.do(party.host, door.Admit(player=nour.id))
    assert (table.queue, table.seats[8].name, table.seats[8].watching) == ([], "Nour", True)


def test_whoever_is_not_picked_is_told_so_and_is_in_the_evening_s_tally(ten):
    assert "You are in." in page_for(ten, 7, "en")
    assert "You are sitting this game out." in page_for(ten, 8, "en")
    ten.start().play_to_the_end()
    ten.do(ten.host, lobby.Next())
    winner = max(range(8), key=lambda seat: ten.table.seats[seat].wins)
    ten.do(ten.host, watching.PickPlayer(seat=winner, playing=False))
    ten.start(first=None).play_to_the_end()
    watchers = page_for(ten, 0, "en").partition('class="watchers"')[2].partition("</ul>")[0]
    assert re.findall(r"<bdi>(.*?)</bdi></span>\s*<small>(.*?)<", watchers) == [
        (NAMES[winner], "1 win tonight"),
        (NAMES[8], "watching"),
        (NAMES[9], "watching"),
    ]

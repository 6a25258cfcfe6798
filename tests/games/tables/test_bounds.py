"""No table is stuck, and no match grows for ever."""

import pytest

from accounts.lifecycle import merge
from accounts.models import Player
from games import models
from games.live.clock_changes import bring_back
from games.tables import alarms, hosting, leaving, lobby, play, presence, seating
from tests.accounts.people import registered
from tests.games.evenings import SHORT
from tests.games.party import Party
from tests.games.tables.refused import refused

HOUR = 3_600_000


def test_a_guest_who_has_signed_in_since_cannot_queue():
    party = Party("ohshit").start()
    ghost = party.newcomer()
    merge(Player.objects.get(pk=ghost.id), registered("Nour"))
    assert refused(party, ghost, seating.Queue()) == "not_authenticated"


def test_a_queue_that_already_names_a_missing_player_is_mended():
    party = Party("ohshit").start()
    for name in ("Ghost", "Nour"):
        party.do(party.newcomer(name), seating.Queue())
    party.do(party.host, play.End())
    Player.objects.get(name="Ghost").delete()
    table = party.do(party.host, lobby.Next())
    assert ([sitter.name for sitter in table.seats[3:]], table.arrivals) == (["Nour"], [])


@pytest.mark.parametrize("waiting_for", ["a bot", "the turn timer"])
def test_a_table_carries_on_when_the_clock_goes_back_an_hour(waiting_for):
    party = Party("ohshit", ["Rami"])
    party.do(party.host, seating.AddBot())
    party.do(party.host, lobby.Settings(turn_seconds=15))
    party.start(first=int(waiting_for == "a bot"))
    party.now -= HOUR
    assert bring_back(party.now) == [party.code]
    assert party.wait(0).due_at <= party.now + 15_000
    assert party.wait_for_alarm().match.events[-1]["type"] == "played"
    assert models.Seat.objects.get(bot=False).seen_at <= party.now


def test_pausing_and_returning_have_a_limit_and_the_game_plays_on(monkeypatch):
    monkeypatch.setattr(play, "MAX_INTERRUPTIONS", 5)
    party = Party("ohshit", options=SHORT["ohshit"]).start()
    lea = party.people[1]
    for person, command in [(lea, leaving.Leave()), (lea, seating.Join())]:
        party.do(person, command)
    for command in [play.Pause(), play.Resume()] * 2:
        party.do(party.host, command)
    party.do(lea, leaving.Leave())
    assert refused(party, party.host, play.Pause()) == "illegal_move"
    assert refused(party, lea, seating.Join()) == "illegal_move"
    assert party.play_to_the_end().table.status == "finished"


def test_a_match_whose_players_keep_dropping_out_is_given_up(monkeypatch):
    monkeypatch.setattr(alarms, "HOPELESS_INTERRUPTIONS", 6)
    party = Party("ohshit").start()
    for _ in range(4):
        party.now += 61_000
        party.do(None, presence.Lapse())
        party.do(party.host, presence.Arrive())
    assert party.table.status == "abandoned"


@pytest.mark.parametrize("asked_before", [False, True])
def test_a_claim_cannot_give_a_one_phone_table_a_second_phone(asked_before):
    party = Party("ohshit", ["Rami"])
    teta = party.newcomer("Teta")
    party.do(party.host, seating.AddFriend(name="Teta"))
    if asked_before:
        party.do(teta, hosting.Claim(seat=1))
    party.do(party.host, lobby.Settings(one_phone=True))
    approval = (party.host, hosting.AnswerClaim(player=teta.id, approve=True))
    assert (
        refused(party, *(approval if asked_before else (teta, hosting.Claim(seat=1))))
        == "forbidden"
    )


def test_nor_can_the_queue():
    party = Party("ohshit", ["Rami"])
    for _ in range(7):
        party.do(party.host, seating.AddBot())
    party.start().do(party.newcomer(), seating.Queue())
    for command in (play.End(), lobby.Next(), lobby.Settings(one_phone=True)):
        party.do(party.host, command)
    assert len(party.do(party.host, leaving.Remove(seat=1)).seats) == 7
    assert party.do(party.host, lobby.Settings(one_phone=False)).seats[7].name == "Nour"

import pytest

from games import models
from games.tables import hosting, leaving, lobby, play, presence, seating, starting
from tests.games.party import Party
from tests.games.tables.refused import refused


def only_these_stay(party, people, seconds):
    party.now += seconds * 1000
    for person in people:
        presence.renew(presence.seat_ids(party.table, person.id), party.now)
    return party.do(None, presence.Lapse())


@pytest.mark.parametrize(
    "command",
    [
        seating.AddBot(),
        seating.MoveSeat(seat=0, to=1),
        leaving.Remove(seat=2),
        hosting.HandOver(seat=1),
        lobby.Configure(preset="rulebook"),
        lobby.Settings(locked=True),
        lobby.PickFirst(first=1),
        starting.Start(),
        play.Skip(),
        play.Pause(),
        play.Resume(),
        play.End(),
        lobby.Next(),
    ],
)
def test_only_the_host_has_the_hosts_powers(command):
    party = Party("ohshit")
    assert refused(party, party.people[1], command) == "forbidden"
    assert refused(party, party.newcomer(), command) == "forbidden"
    assert refused(party, None, command) == "forbidden"


def test_s4_a_host_who_locks_their_phone_is_still_the_host():
    party = Party("ohshit").start(first=1)
    table = only_these_stay(party, party.people[1:], 600)
    assert (table.seats[0].connected, table.host) == (False, 0)
    party.move(*party.offered()[0])
    assert party.do(party.host, play.Skip()).seats[0].connected


def test_s5_when_the_host_leaves_the_next_connected_player_has_every_power():
    party = Party("ohshit").start()
    sam = party.people[2]
    only_these_stay(party, [party.host, sam], 31)
    assert party.do(party.host, leaving.Leave()).host == 2
    party.do(sam, play.Skip())
    assert party.do(sam, play.End()).status == "abandoned"
    assert party.do(sam, lobby.Next()).status == "lobby"


def test_s5_anyone_can_take_over_once_the_host_has_been_away_a_minute():
    party = Party("ohshit")
    lea = party.people[1]
    only_these_stay(party, [lea], 59)
    assert refused(party, lea, hosting.TakeOver()) == "forbidden"
    only_these_stay(party, [lea], 2)
    assert refused(party, party.newcomer(), hosting.TakeOver()) == "forbidden"
    party.do(lea, hosting.TakeOver())
    assert party.do(lea, starting.Start()).status == "playing"
    assert party.do(party.host, presence.Arrive()).host == 1


def test_hosting_can_be_handed_to_a_player_but_not_to_a_bot():
    party = Party("ohshit")
    party.do(party.host, seating.AddBot())
    assert refused(party, party.host, hosting.HandOver(seat=3)) == "invalid"
    assert party.do(party.host, hosting.HandOver(seat=2)).host == 2


def test_s3_the_host_approves_a_claim_and_the_old_browser_loses_the_seat():
    party = Party("ohshit").start().lose_connection(1)
    old, new = party.people[1], party.newcomer("Lea")
    assert party.do(new, hosting.Claim(seat=1)).seat_of(new.id) is None
    approval = hosting.AnswerClaim(player=new.id, approve=True)
    assert refused(party, new, approval) == refused(party, party.people[2], approval) == "forbidden"
    table = party.do(party.host, approval)
    assert (table.seat_of(new.id), table.seat_of(old.id)) == (1, None)
    assert refused(party, old, seating.Join()) == "already_started"
    assert models.Participant.objects.get(seat=1).player_id == new.id


def test_s3_any_other_player_approves_a_claim_to_the_hosts_seat():
    party = Party("ohshit").start()
    new = party.newcomer("Rami")
    party.lose_connection(0).do(new, hosting.Claim(seat=0))
    table = party.do(party.people[2], hosting.AnswerClaim(player=new.id, approve=True))
    assert (table.host_id, table.host) == (new.id, 0)


def test_s3_a_refused_claim_changes_no_seat():
    party = Party("ohshit")
    seats, new = party.table.seats, party.newcomer("Lea")
    party.do(new, hosting.Claim(seat=1))
    assert refused(party, party.host, hosting.AnswerClaim(new.id, approve=True)) == "forbidden"
    table = party.do(party.people[1], hosting.AnswerClaim(player=new.id, approve=False))
    assert (table.seats, table.arrivals) == (seats, [])


def test_s9_with_nobody_there_the_clocks_and_bots_stop_until_someone_is_back(packs):
    party = Party("betshil").start()
    party.play_until(lambda table: table.match.views.view.phase == "battle")
    alive = party.view.battle.alive
    assert only_these_stay(party, [], 31).due_at is None
    party.wait(12 * 3600)
    table = party.do(party.people[1], presence.Arrive())
    assert (party.view.phase, party.view.battle.alive) == ("countdown", alive)
    assert table.due_at == party.now + 3000


def test_s18_the_host_skips_a_turn_once_however_often_they_tap():
    party = Party("ohshit").start(first=1)
    skip = play.Skip(prompt=party.table.prompt)
    party.do(party.host, skip)
    assert (party.view.turn, refused(party, party.host, skip)) == (2, "stale")


def test_a_paused_game_takes_no_move_and_runs_no_clock():
    party = Party("ohshit")
    party.do(party.host, lobby.Settings(turn_seconds=30))
    _, move = party.start().offered()[0]
    table = party.do(party.host, play.Pause())
    assert table.due_at is None
    assert refused(party, party.host, play.Move(prompt=table.prompt, move=move)) == "illegal_move"
    party.wait(100)
    assert party.do(party.host, play.Resume()).due_at == party.now + 30_000

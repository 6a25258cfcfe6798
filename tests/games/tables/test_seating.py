import pytest

from games.models import Match
from games.tables import hosting, leaving, lobby, play, seating
from tests.games.party import Party
from tests.games.tables.refused import refused


def names(party):
    return [sitter.name for sitter in party.table.seats]


def test_joining_twice_keeps_the_one_seat():
    party = Party("ohshit")
    version = party.table.version
    assert party.do(party.people[1], seating.Join()).version == version
    assert names(party) == ["Rami", "Lea", "Sam"]


def test_a_ninth_seat_is_refused():
    party = Party("ohshit", "ABCDEFGH")
    assert refused(party, party.newcomer(), seating.Join()) == "table_full"
    assert refused(party, party.host, seating.AddBot()) == "table_full"
    assert len({sitter.colour for sitter in party.table.seats}) == 8


def test_in_the_lobby_later_seats_move_up():
    party = Party("ohshit")
    party.do(party.people[1], leaving.Leave())
    assert names(party) == ["Rami", "Sam"]


def test_the_host_changes_the_seat_order_and_stays_host():
    party = Party("ohshit")
    party.do(party.host, seating.MoveSeat(seat=2, to=0))
    assert (names(party), party.table.host) == (["Sam", "Rami", "Lea"], 1)


def test_a_second_tap_on_remove_does_not_remove_the_neighbour():
    party = Party("ohshit")
    remove = leaving.Remove(seat=1, seat_id=party.table.seats[1].id)
    party.do(party.host, remove)
    assert refused(party, party.host, remove) == "stale"


def test_a_late_arrival_waits_and_sits_down_for_the_next_game():
    party = Party("ohshit").start()
    nour = party.newcomer()
    assert refused(party, nour, seating.Join()) == "already_started"
    party.do(nour, seating.Queue())
    party.do(party.people[1], leaving.Leave())
    party.play_to_the_end().do(party.host, lobby.Next())
    assert (names(party), party.table.arrivals) == (["Rami", "Sam", "Nour"], [])


def test_a_bot_takes_a_leavers_seat_and_they_can_have_it_back():
    party = Party("ohshit").start(first=1)
    table = party.do(party.people[1], leaving.Leave())
    assert (table.is_bot(1), table.seat_of(party.people[1].id)) == (True, None)
    assert party.wait_for_alarm().match.state.turn == 2
    table = party.do(party.people[1], seating.Join())
    assert (table.is_bot(1), table.seat_of(party.people[1].id)) == (False, 1)


def test_a_locked_table_lets_nobody_in_or_back():
    party = Party("ohshit").start()
    party.do(party.host, leaving.Remove(seat=1))
    party.do(party.host, lobby.Settings(locked=True))
    assert refused(party, party.people[1], seating.Join()) == "forbidden"
    assert refused(party, party.newcomer(), seating.Queue()) == "forbidden"


@pytest.mark.parametrize("started", [False, True])
def test_a_table_is_abandoned_once_every_person_has_left(started):
    party = Party("ohshit", ["Rami"])
    party.do(party.host, seating.AddBot())
    if started:
        party.start(first=1)
    table = party.do(party.host, leaving.Leave())
    assert (table.status, table.host, table.due_at) == ("abandoned", None, None)
    assert refused(party, party.host, seating.Join()) == "already_started"


def test_a_friend_shares_a_phone_and_leaves_with_it():
    party = Party("ohshit", ["Rami", "Lea"])
    lea = party.people[1]
    party.do(lea, seating.AddFriend(name="Teta"))
    party.start(first=2)
    seat, move = party.offered()[0]
    theft = play.Move(prompt=party.table.prompt, move=move, seat=2)
    assert (seat, refused(party, party.host, theft)) == (2, "forbidden")
    party.do(lea, theft)
    assert [sitter.left for sitter in party.do(lea, leaving.Leave()).seats] == [False, True, True]


def test_r17_nobody_wins_when_the_only_phone_leaves(packs):
    party = Party("betshil", ["Rami"])
    for name in ("Teta", "Jeddo"):
        party.do(party.host, seating.AddFriend(name=name))
    table = party.start().do(party.host, leaving.Leave())
    assert (table.status, table.match.state.ending) == ("abandoned", None)
    assert Match.objects.get().status == "abandoned"


def test_one_phone_is_only_for_a_table_with_one_phone():
    party = Party("ohshit")
    assert refused(party, party.host, lobby.Settings(one_phone=True)) == "invalid"
    alone = Party("ohshit", ["Rami"])
    alone.do(alone.host, lobby.Settings(one_phone=True))
    assert refused(alone, alone.newcomer(), seating.Join()) == "forbidden"


def in_phase(name):
    return lambda table: getattr(table.match.views.view, "phase", "turn") == name


@pytest.mark.parametrize(
    ("game", "phase"),
    [
        ("ohshit", "turn"),
        *[("bullshit", phase) for phase in ("choose_deck", "roll", "call")],
        *[("betshil", phase) for phase in ("draw", "react", "decide", "perform", "vote")],
        *[("betshil", phase) for phase in ("battle_join", "countdown", "battle")],
        *[("betshil", phase) for phase in ("foul_vote", "last_call")],
    ],
)
@pytest.mark.parametrize("offset", range(4))
def test_s1_the_game_goes_on_whoever_leaves_in_whatever_phase(packs, game, phase, offset):
    options = {"bullshit": {"deck_size": 3}, "betshil": {"battles": "spoken", "target": 5}}
    parties = (Party(game, "ABCD", options=options.get(game)).start() for _ in range(100))
    party = next(party for party in parties if party.play_until(in_phase(phase)))
    leaver = (party.view.turn + offset) % 4
    party.do(party.people[leaver], leaving.Leave())
    assert leaver not in [seat for seat, _ in party.offered()]
    assert party.play_to_the_end().table.status == "finished"


def full_of_bots_with_someone_waiting():
    party = Party("ohshit", ["Rami"])
    for _ in range(7):
        party.do(party.host, seating.AddBot())
    party.start().do(party.newcomer(), seating.Queue())
    party.do(party.host, play.End())
    party.do(party.host, lobby.Next())
    return party


def test_a_seat_freed_in_the_lobby_goes_to_whoever_is_waiting():
    party = full_of_bots_with_someone_waiting()
    assert "Nour" not in names(party)
    table = party.do(party.host, leaving.Remove(seat=3))
    assert (names(party)[-1], table.arrivals) == ("Nour", [])


@pytest.mark.parametrize("during_a_game", [False, True])
def test_a_claim_lapses_with_its_seat(during_a_game):
    party = Party("ohshit")
    if during_a_game:
        party.start()
    party.do(party.newcomer(), hosting.Claim(seat=1))
    party.do(party.host, leaving.Remove(seat=1))
    if during_a_game:
        party.do(party.host, play.End())
        party.do(party.host, lobby.Next())
    assert party.table.arrivals == []


def test_a_removed_friend_comes_back_through_the_phone_they_share_unless_the_table_is_locked():
    party = Party("ohshit")
    party.do(party.people[1], seating.AddFriend(name="Teta"))
    party.start().do(party.host, leaving.Remove(seat=3))
    party.do(party.host, lobby.Settings(locked=True))
    assert party.do(party.people[1], seating.Join()).seats[3].left
    party.do(party.host, lobby.Settings(locked=False))
    table = party.do(party.people[1], seating.Join())
    assert (table.seats[3].left, table.match.state.left[3]) == (False, False)


def test_who_left_and_plays_on_in_a_guests_seat_owns_it_from_the_next_game():
    party = Party("ohshit").start()
    _rami, lea, sam = party.people
    party.do(lea, leaving.Leave())
    party.do(None, hosting.Transfer(player=sam.id, to=lea))
    party.do(party.host, play.End())
    table = party.do(party.host, lobby.Next())
    assert [sitter.player_id for sitter in table.seats] == [party.host.id, lea.id]

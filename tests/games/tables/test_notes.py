"""Nobody is left guessing: what a person is told, and what is kept for them."""

from games import models
from games.screen.painter import Painter
from games.screen.replies import describe
from games.storage import store
from games.tables import cards, door, hosting, leaving, lobby, notes, play, seating
from games.tables.writing import Write
from tests.games.party import Party
from tests.games.tables.refused import refused


def news(party, person):
    return describe(store.load(party.code), person.id, party.now).news


def shown(party, person):
    table = party.table
    available = cards.available_cards(table) if table.status == "lobby" else cards.NO_CARDS
    return Painter("en").paint(table, person.id, available)


def test_a_removed_player_is_told_so_and_not_that_they_left():
    party = Party("ohshit").start()
    lea = party.people[1]
    party.do(party.host, leaving.Remove(seat=1))
    page = shown(party, lea)
    assert news(party, lea) == "removed"
    assert "The host removed you" in page["dock"]
    assert "The host removed <bdi>Lea</bdi>." in page["log"]
    assert "left the game" not in page["log"]
    party.do(lea, seating.Join())
    assert news(party, lea) is None


def test_a_locked_table_offers_a_removed_player_no_button():
    party = Party("ohshit").start()
    party.do(party.host, leaving.Remove(seat=1))
    party.do(party.host, lobby.Settings(locked=True))
    dock = shown(party, party.people[1])["dock"]
    assert "locked" in dock
    assert "button" not in dock


def test_someone_removed_from_the_lobby_is_still_told_after_a_reload(client):
    party = Party("ohshit")
    party.do(party.host, leaving.Remove(seat=1))
    client.force_login(party.players[1])
    assert "The host removed you" in client.get(f"/t/{party.code}/").text


def test_nobody_is_told_of_a_removal_that_was_their_own_or_only_their_friends():
    party = Party("ohshit")
    _, lea, sam = party.people
    party.do(lea, seating.AddFriend(name="Teta"))
    party.do(party.host, leaving.Remove(seat=3))
    party.do(sam, leaving.Remove(seat=2))
    assert party.table.notes == []


def test_a_refused_claim_is_told_to_whoever_made_it_and_to_nobody_else():
    party = Party("ohshit").start()
    stranger = party.newcomer("Lea")
    party.do(stranger, hosting.Claim(seat=1))
    party.do(party.people[1], hosting.AnswerClaim(player=stranger.id, approve=False))
    assert "was not granted" in shown(party, stranger)["dock"]
    assert [news(party, person) for person in party.people] == [None] * 3


def test_a_new_host_is_told_until_they_put_it_away_or_stop_hosting():
    party = Party("ohshit")
    rami, lea, sam = party.people
    party.do(rami, hosting.HandOver(seat=1))
    assert "You are the host now" in shown(party, lea)["notices"]
    party.do(lea, leaving.Leave())
    assert [news(party, person) for person in party.people] == [None, None, "made_host"]
    party.do(sam, notes.Acknowledge())
    assert "You are the host now" not in shown(party, sam)["notices"]


def test_the_host_sees_the_queue_outside_the_menu_and_alone_can_turn_someone_away():
    party = Party("ohshit").start()
    nour = party.newcomer('<i>"Nour')
    party.do(nour, seating.Queue())
    notices = shown(party, party.host)["notices"]
    assert "turn_away" in notices
    assert '<i>"' not in notices
    assert refused(party, party.people[1], door.TurnAway(player=nour.id)) == "forbidden"
    party.do(party.host, door.TurnAway(player=nour.id))
    assert (party.table.queue, news(party, nour)) == ([], "turned_away")
    assert refused(party, party.host, door.TurnAway(player=nour.id)) == "stale"


def test_a_host_with_only_bots_is_told_that_nobody_can_confirm_and_gets_no_seat_by_name():
    party = Party("ohshit", ["Rami"])
    party.do(party.host, seating.AddBot())
    party.do(party.host, seating.AddFriend(name="Teta"))
    elsewhere = party.newcomer("Rami")
    party.start().do(elsewhere, hosting.Claim(seat=0))
    assert "Nobody else can confirm" in shown(party, elsewhere)["dock"]
    approval = hosting.AnswerClaim(player=elsewhere.id, approve=True)
    assert refused(party, elsewhere, approval) == "forbidden"
    party.do(party.host, approval)  # From the old browser, as the page suggests.
    assert party.table.host_id == elsewhere.id


def test_a_claim_names_who_can_confirm_it():
    party = Party("ohshit").start()
    stranger = party.newcomer()
    for seat, confirmers in [(0, [1, 2]), (2, [0])]:
        party.do(stranger, hosting.Claim(seat=seat))
        assert describe(party.table, stranger.id, party.now).confirmers == []
        party.lose_connection(seat)
        assert describe(party.table, stranger.id, party.now).confirmers == confirmers
        assert "Waiting for someone" in shown(party, stranger)["dock"]


def wins(party):
    return {sitter.name: sitter.wins for sitter in store.load(party.code).seats}


def after_an_evening():
    """Lea, and Teta on her phone, have both won."""
    party = Party("ohshit", ["Rami", "Lea"], options={"rising_tide": 1})
    party.do(party.people[1], seating.AddFriend(name="Teta"))
    for seed in range(40):
        party.start(seed % 3).play_to_the_end(seed)
        if wins(party)["Lea"] and wins(party)["Teta"]:
            return party
        party.do(party.host, lobby.Next())
    raise AssertionError("They never both won")


def test_the_tally_survives_leaving_and_sitting_down_again_and_no_namesake_gets_it():
    party = after_an_evening()
    before, lea = wins(party), party.people[1]
    party.do(lea, leaving.Leave())  # From the end screen, and then from the lobby.
    party.do(party.host, lobby.Next())
    for _ in range(2):
        namesake = party.newcomer("Lea")
        party.do(namesake, seating.Join())
        assert wins(party)["Lea"] == 0
        party.do(namesake, leaving.Leave())
        party.do(lea, seating.Join())
        party.do(lea, seating.AddFriend(name="Teta"))
        assert (wins(party), party.table.tallies) == (before, [])
        party.do(lea, leaving.Leave())


def test_undealt_cards_wait_for_their_writers_however_many_get_up_after_them(packs, monkeypatch):
    party = Party("blitz", [f"Guest {n}" for n in range(notes.MOST_KEPT + 4)])
    party.do(party.people[1], Write("I keep bees.", "no_bull"))
    models.Seat.objects.update(wins=1)
    store.cache.clear()
    for person in party.people[1:-1]:
        party.do(person, leaving.Leave())
    assert len(party.table.tallies) == notes.MOST_KEPT + 2
    monkeypatch.setattr(notes, "MOST_TALLIES", 2)
    assert len(party.do(party.people[-1], leaving.Leave()).tallies) == 2
    table = party.do(party.people[1], seating.Join())
    assert [card.text for card in table.cards_written_by(1)] == ["I keep bees."]


def test_a_table_keeps_only_so_many_notes():
    party = Party("ohshit").start()
    for _ in range(notes.MOST_KEPT + 1):
        stranger = party.newcomer()
        party.do(stranger, seating.Queue())
        party.do(party.host, door.TurnAway(player=stranger.id))
    assert (len(party.table.notes), news(party, stranger)) == (notes.MOST_KEPT, "turned_away")


def test_while_paused_nobody_waits_for_themselves(packs):
    party = Party("bullshit").start()
    party.do(party.host, play.Pause())
    assert "It is your turn once" in shown(party, party.host)["dock"]
    assert "Waiting for <bdi>Rami" in shown(party, party.people[1])["dock"]


def test_in_a_foul_vote_the_caller_and_the_accused_are_told_what_is_happening(packs):
    party = Party("betshil", options={"battles": "spoken", "target": 30}).start()
    assert party.play_until(lambda table: table.match.views.view.phase == "foul_vote")
    battle = party.table.match.state.battle
    for seat, move in party.offered():
        if seat == battle.accuser and move["verdict"] == "foul":
            party.move(seat, move)
    docks = [shown(party, party.people[seat])["dock"] for seat in (battle.accuser, battle.accused)]
    assert "You called a foul on" in docks[0]
    assert "called a foul on you" in docks[1]
    assert "Get ready" not in "".join(docks)

"""Points, matches and stats follow a person from phone to phone, and nobody else's do."""

import re

import pytest
from django.test import Client

from accounts.lifecycle import delete_account, merge
from accounts.models import Player
from games import clock, models
from games.records.rebuilding import rebuild
from games.tables import hosting, leaving, lobby, name_claims, play, seating, simple_view, writing
from tests.accounts.people import browser_of, registered, sign_in
from tests.games.evenings import totals
from tests.games.occasions.nights import (
    blitz,
    end,
    gather,
    get,
    go_home,
    race,
    season,
    to_the_lobby,
)
from tests.games.party import Party
from tests.games.tables.refused import refused
from tests.games.traces import tables_holding

pytestmark = pytest.mark.usefixtures("packs")


@pytest.fixture
def club(club):
    """Its clock is never behind the server's, or a page would find that everyone had gone home."""
    club.now = clock.now()
    return club


def record(person):
    """Blitz played and won, having checked that a rebuild of all the stats agrees."""
    counted = totals()
    rebuild()
    assert totals() == counted
    return models.Record.objects.filter(player=person.id).values_list("played", "won").first()


def pick_name(party, person, name):
    party.do(person, name_claims.ClaimName(name))
    party.do(party.people[0], name_claims.AnswerNameClaim(player=person.id, approve=True))
    return person


def with_a_friend(club, name, *people):
    """An evening that the friend wins, on the first person's phone."""
    gather(club, *people).do(people[0], seating.AddFriend(name=name))
    return end(blitz(club, *range(len(people) + 1)))


def names_offered(browser, club):
    page = browser.get(f"/t/{club.code}/").text
    return re.findall(r'name="member" value="(.*?)"', page)


def test_c3_a_guest_on_a_new_phone_brings_their_stats_and_rivalries(club):
    rami, lea, _sam = club.people
    phone = pick_name(gather(club, rami), club.newcomer("léa"), "léa")
    assert (record(phone), record(lea)) == ((1, 1), None)
    assert club.table.seats[1].name == season(club)[0][0] == "Lea"
    rivals = models.Rivalry.objects.filter(player=rami.id)
    assert rivals.get(opponent=phone.id).behind == 1 and not rivals.filter(opponent=lea.id)
    assert get(club.players[0], f"matches/?opponent={phone.id}").json()["results"]


def test_e5_a_claimed_seat_brings_a_guest_s_stats_and_leaves_an_account_s():
    party = Party("blitz", players=[registered("Rami"), Player.new_guest("Lea"), registered("Sam")])
    blitz(party, 0, 2, 1)
    phones = [party.newcomer(), party.newcomer()]
    for seat, phone in enumerate(phones, 1):
        party.lose_connection(seat).do(phone, hosting.Claim(seat=seat))
        party.do(party.host, hosting.AnswerClaim(player=phone.id, approve=True))
    assert [record(each) for each in (*phones, party.people[2])] == [(1, 1), None, (1, 0)]
    assert race(party) == [("Lea", 3), ("Sam", 2), ("Rami", 1)]


def test_c3_a_friend_from_a_shared_phone_picks_their_name_on_a_phone_of_their_own(club):
    rami, browser = club.people[0], Client()
    to_the_lobby(with_a_friend(club, "Teta", rami))
    club.do(rami, writing.Write("I keep bees.", "no_bull", seat=1))
    assert "0 Teta" in names_offered(browser, gather(club, rami))
    browser.post(f"/t/{club.code}/join/", {"member": "0 Teta"})
    teta = club.table.arrivals[0].person
    assert teta.id not in club.table.club.members
    table = club.do(rami, name_claims.AnswerNameClaim(player=teta.id, approve=True))
    assert teta.id in table.club.members and record(teta) == (1, 1)
    assert [card.is_readable for card in table.cards_written_by(1)] == [False]
    assert [row for row in season(end(blitz(club, 0, 1))) if row[0] == "Teta"] == [
        ("Teta", 2, 6, 2)
    ]
    assert "0 Teta" not in names_offered(Client(), gather(club, rami))


def test_c3_a_friend_s_seat_that_is_claimed_brings_their_season(club):
    rami, phone = club.people[0], club.newcomer("Teta")
    gather(with_a_friend(club, "Teta", rami), rami).do(rami, seating.AddFriend(name="teta"))
    assert refused(club, phone, name_claims.ClaimName("Teta")) == "invalid"
    club.do(phone, hosting.Claim(seat=1))
    assert (
        phone.id in club.do(rami, hosting.AnswerClaim(player=phone.id, approve=True)).club.members
    )
    assert record(phone) == (1, 1)


def test_c3_a_member_who_borrowed_a_phone_for_a_night_can_pick_only_their_own_name(club):
    rami, lea, sam = club.people
    gather(with_a_friend(club, "Lea", rami), rami)
    assert [names_offered(browser_of(each), club) for each in club.players[1:]] == [["0 Lea"], []]
    assert refused(club, sam, name_claims.ClaimName("Lea")) == "invalid"
    pick_name(club, lea, "Lea")
    assert [row for row in season(club) if row[0] == "Lea"] == [("Lea", 2, 6, 2)]


def test_c3_a_member_is_not_offered_a_namesake_whom_they_played_against(club):
    rami, lea, _sam = club.people
    gather(with_a_friend(club, "Lea", rami, lea), rami)
    assert names_offered(browser_of(club.players[1]), club) == []


def test_e5_someone_who_finishes_a_game_as_a_guest_and_then_signs_in_is_one_person():
    party = Party("blitz", players=[registered("Rami"), lea := registered("Lea")])
    party.do(party.host, lobby.Configure(options={"facts": 3}))
    party.start().move(1, {"type": "call", "call": "no_bull", "bet": 0})
    for _ in range(2):
        party.do(party.host, play.Skip())
    party.lose_connection(1).do(phone := party.newcomer("Lea"), seating.Join())
    match = party.table.match
    party.move(2, {"type": "call", "call": match.cards[match.state.fact].answer, "bet": 3})
    while party.table.running:
        party.do(party.host, play.Skip())
    sign_in(browser_of(Player.objects.get(pk=phone.id)), "lea")
    assert (race(party)[0], len(race(party)), record(lea)) == (("Lea", 3), 2, (1, 1))
    assert [each["seat"] for each in get(lea, "matches/").json()["results"]] == [2]


def test_signing_in_on_another_member_s_phone_takes_none_of_their_season(club):
    rami, lea, _sam = club.people
    before = season(gather(end(blitz(gather(club, rami, lea), 0, 1)), rami))
    sign_in(browser_of(club.players[1]), "sam")
    assert (season(club), record(club.players[2])) == (before, (1, 0))
    phone = pick_name(club, club.newcomer("Lea"), "Lea")
    assert (season(club), record(phone)) == (before, (2, 2))


@pytest.mark.parametrize("is_confirmed", [False, True])
def test_a_guest_s_name_that_was_picked_again_goes_with_the_account_it_joined(club, is_confirmed):
    rami = club.host
    gather(club).do(rami, seating.Rename(seat=1, name="Zouzou"))
    gather(end(blitz(club, 0, 1, 2)), rami)
    merge(club.players[1], club.players[2])
    club.do(phone := club.newcomer("Zouzou"), name_claims.ClaimName("Zouzou"))
    if is_confirmed:
        club.do(rami, name_claims.AnswerNameClaim(player=phone.id, approve=True))
    delete_account(club.players[2])
    assert tables_holding("Zouzou") == []


@pytest.mark.parametrize("has_picked", [False, True])
def test_c7_a_friend_keeps_their_name_when_a_namesake_deletes_an_account(club, has_picked):
    rami, namesake, account = club.people[0], club.newcomer("Teta"), registered("Zed")
    with_a_friend(club, "Teta", rami)
    end(blitz(gather(club, rami, namesake), 1, 0))
    merge(Player.objects.get(pk=namesake.id), account)
    gather(club, rami)
    if has_picked:
        pick_name(club, club.newcomer("Teta"), "Teta")
    delete_account(account)
    assert [row for row in season(club) if row[0] == "Teta"] == [("Teta", 1, 3, 1)]


def test_c3_picking_a_name_that_two_friends_had_in_one_match_gives_neither_seat(club):
    rami = club.people[0]
    gather(with_a_friend(club, "Sara", rami), rami)
    for _ in range(2):
        club.do(rami, seating.AddFriend(name="Sara"))
    gather(end(blitz(club, 0, 1, 2)), rami)
    assert record(pick_name(club, club.newcomer("Sara"), "Sara")) == (1, 1)


@pytest.mark.parametrize("is_on_the_same_phone", [False, True])
def test_a_friend_s_matches_go_with_a_claimed_seat_only_from_their_own_phone(is_on_the_same_phone):
    party = Party("blitz")
    _rami, lea, sam = party.people
    party.do(lea, seating.AddFriend(name="Teta"))
    to_the_lobby(blitz(party, 0, 0, 0, 3)).do(lea, leaving.Remove(seat=3))
    holder, phone = lea if is_on_the_same_phone else sam, party.newcomer("Teta")
    party.do(holder, seating.AddFriend(name="Teta"))
    party.do(phone, hosting.Claim(seat=3))
    party.do(holder, hosting.AnswerClaim(player=phone.id, approve=True))
    assert record(phone) == ((1, 1) if is_on_the_same_phone else None)


@pytest.mark.parametrize(("name", "seat"), [("Lea", 1), ("Jad", 2)])
def test_a_guest_or_a_friend_is_the_same_character_on_a_new_phone(club, name, seat):
    rami, lea, _sam = club.people
    gather(club, rami, lea).do(rami, seating.AddFriend(name="Jad"))
    club.do(club.holder(seat), seating.SetAvatar(seat=seat, avatar="🚀"))
    end(blitz(club, 0, 1, 2))
    pick_name(gather(club, rami), club.newcomer(name), name)
    assert club.table.seats[1].avatar == "🚀"


@pytest.mark.parametrize("by_the_seat", [False, True])
def test_deleting_the_guest_on_the_old_phone_takes_nothing_from_the_new_one(club, by_the_seat):
    rami, lea, _sam = club.people
    gather(club, rami, lea).do(lea, writing.Write("I keep zqbees.", "no_bull"))
    phone = club.newcomer("Lea")
    if by_the_seat:
        club.lose_connection(1).do(phone, hosting.Claim(seat=1))
        club.do(rami, hosting.AnswerClaim(player=phone.id, approve=True))
    else:
        club.do(lea, leaving.Leave())
        pick_name(club, phone, "Lea")
    before = season(club)
    delete_account(club.players[1])
    assert (season(club), club.table.seats[1].name) == (before, "Lea")
    assert [card.text for card in club.table.cards_written_by(1)] == ["I keep zqbees."]
    delete_account(Player.objects.get(pk=phone.id))
    assert tables_holding("zqbees") == [] and "Lea" not in str(season(club))


def test_a_club_remembers_how_a_friend_and_a_child_like_their_seats(club):
    rami, lea, _sam = club.people
    gather(club, rami, lea).do(rami, seating.AddFriend(name="Teta", language="ar"))
    club.do(rami, seating.SetAvatar(seat=2, avatar="🐢"))
    for seat in (1, 2):
        club.do(rami, simple_view.SimpleView(seat=seat))
    for _week in range(2):
        end(blitz(club, 0, 1, 2))
        gather(go_home(club), rami, lea).do(rami, seating.AddFriend(name="teta"))
    teta = club.table.seats[2]
    assert (teta.avatar, teta.language) == ("🐢", "ar")
    assert [sitter.simple for sitter in club.table.seats] == [False, True, True]

"""A locked table, to those outside it."""

import pytest
from django.test import Client

from accounts.lifecycle import merge
from accounts.models import Player
from games.pages.urls import urlpatterns
from games.tables import door, hosting, leaving, lobby, writing
from games.tables.act import ROUTES
from tests.accounts.people import program_of, registered
from tests.games.party import Party
from tests.games.tables.refused import refused
from tests.games.test_wordings import page_for, table_for

SECRETS = ("Rami", "Lea<", 'Lea"', "Statement", "Teta snores", "Blitz", "blitz")


@pytest.fixture
def party(packs):
    party = Party("blitz", ["Rami", "Lea"])
    party.do(party.host, writing.Write("Teta snores.", "no_bull"))
    return party


def lock(party, locked=True):
    party.do(party.host, lobby.Settings(locked=locked))
    return f"/t/{party.code}/"


def api(party, route=""):
    return f"/api/v1/tables/{party.code}/{route}{'/' * bool(route)}"


def told(reply):
    return [secret for secret in SECRETS if secret in reply.text]


@pytest.mark.parametrize("has_knocked", [False, True])
def test_no_page_shows_anything_to_someone_new(party, has_knocked):
    path, stranger = lock(party.start()), Client()
    if has_knocked:
        stranger.post(f"{path}join/", {"name": "Nour"})
    routes = [str(each.pattern) for each in urlpatterns if str(each.pattern).startswith("t/")]
    for route in routes:
        address = route.replace("t/<code>/", path)
        for reply in (stranger.get(f"{address}?watch"), stranger.post(address, {"claim": "1"})):
            assert (told(reply), reply.status_code != 200) == ([], True), route
    assert stranger.get(f"/at/{party.table.id}/").status_code == 404
    assert party.code not in stranger.get("/").text


def test_no_route_of_the_api_does_either(party):
    lock(party.start())
    stranger = program_of(Player.new_guest("Nour"))
    assert stranger.get(api(party)).json()["code"] == "forbidden"
    for route in ROUTES:
        reply = stranger.post(api(party, route), {"seat": 1, "emoji": "👏", "name": "Lea"})
        waits = {"knock": True, "claim": True, "leave": False}.get(route)
        assert told(reply) == []
        assert reply.status_code == (400 if route == "claim-name" else 403) or reply.json() == {
            "waiting": waits
        }, route
        assert stranger.get("/api/v1/tables/").json()["results"] == []


def test_those_who_were_watching_stay(party):
    guest, account = Player.new_guest("Nour"), registered("Omar")
    tv, program = Client(), program_of(guest)
    tv.get(f"/t/{party.code}/screen/")
    program.get(api(party))
    path = lock(party)
    assert "Rami" in tv.get(f"{path}screen/").text
    assert "Rami" in tv.get(f"{path}poll/?screen").text
    assert program.get(api(party)).status_code == 200
    assert program.post(api(party, "join")).status_code == 403
    merge(guest, account)
    assert program_of(account, read_only=True).get(api(party)).status_code == 200


def test_having_watched_one_table_opens_no_other(party):
    tv = Client()
    tv.get(f"/t/{Party('ohshit').code}/screen/")
    assert tv.get(f"{lock(party)}screen/").status_code == 403


def test_a_program_knocks_is_let_in_and_takes_one_seat(party):
    lock(party)
    nour = Player.new_guest("Nour")
    program = program_of(nour)
    assert program.post(api(party, "knock")).status_code == 202
    assert table_for(party, 0)["knocking"] == [{"player": nour.pk, "name": "Nour"}]
    assert (table_for(party, 1)["knocking"], table_for(party, 0)["queue"]) == ([], [])
    assert refused(party, party.people[1], door.Admit(player=nour.pk)) == "forbidden"
    party.do(party.host, door.Admit(player=nour.pk))
    assert program.get(api(party)).json()["news"] == "admitted"
    assert program.post(api(party, "join")).json()["seat"] == 2
    party.do(party.host, leaving.Remove(seat=2))
    assert program.post(api(party, "join")).status_code == 403


def test_a_knock_is_not_a_place_in_the_queue_and_can_be_turned_away(party):
    path, nour = lock(party), Client()
    assert "Waiting for someone" in nour.post(f"{path}join/", {"name": "Nour"}, follow=True).text
    party.do(party.people[1], leaving.Leave())
    assert len(party.table.seats) == 1
    assert "HX-Refresh" not in nour.get(f"{path}waiting/")
    party.do(party.host, door.TurnAway(player=party.table.knocking[0].id))
    assert "HX-Refresh" in nour.get(f"{path}waiting/")
    assert "You were not let in." in nour.get(path).text


def test_unlocking_answers_every_knock(party):
    lock(party)
    party.do(party.newcomer(), door.Knock())
    lock(party, locked=False)
    assert party.table.arrivals == []


def test_a_seat_is_claimed_from_outside_by_its_name(party):
    path, lea = lock(party.start().lose_connection(1)), Client()
    waiting = lea.post(f"{path}join/", {"name": "lea", "had_a_seat": ""}, follow=True)
    assert (waiting.status_code, told(waiting)) == (403, [])
    assert "says that they are <bdi>Lea</bdi>" in page_for(party, 0, "en")
    party.do(
        party.host, hosting.AnswerClaim(player=party.table.arrivals[0].person.id, approve=True)
    )
    assert 'data-seat="1"' in lea.get(path).text


def test_a_table_s_address_without_its_code_opens_for_those_who_know_it(party):
    tv, hidden = Client(), f"/at/{party.table.id}/"
    assert tv.get(f"{hidden}screen/").status_code == 404
    tv.get(f"/t/{party.code}/screen/")
    assert "big-screen" in tv.get(f"{hidden}screen/").text
    assert 'data-seat="1"' in page_for(party, 1, "en", hidden)
    party.do(party.host, lobby.Settings(hide_code=True))
    assert party.code not in page_for(party, 0, "en", "/")

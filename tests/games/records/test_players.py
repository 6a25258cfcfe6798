import json

import pytest
from django.utils import translation

from accounts.lifecycle import delete_account
from accounts.models import Player
from decks.models import Flag
from games import models
from games.records.rebuilding import rebuild
from games.storage import store
from games.storage.people import Person
from games.tables import seating
from tests.accounts.people import PASSWORD, browser_of, program_of, registered, sign_in
from tests.games.evenings import begun, friends, match_of, played, totals
from tests.games.party import Party

pytestmark = pytest.mark.django_db


@pytest.fixture
def guest():
    return Player.new_guest("Nour")


def test_a_guest_who_signs_in_mid_game_keeps_their_seat_and_stays_host(guest):
    rami, lea, _sam = friends()
    party, client = begun([guest, lea]), browser_of(guest)
    hand = client.get(f"/api/v1/tables/{party.code}/").json()["view"]["hand"]
    sign_in(client, "rami")
    table = client.get(f"/api/v1/tables/{party.code}/").json()
    assert (table["seat"], table["host"], table["view"]["hand"]) == (0, 0, hand)
    party.play_to_the_end()
    assert models.Record.objects.get(player=rami).played == 1
    assert not Player.objects.filter(is_guest=True).exists()


def test_a_guests_past_games_join_the_accounts(guest):
    rami, lea, sam = friends()
    for players in ([rami, lea], [guest, lea, sam], [lea, sam], [sam, guest]):
        played(players)
    program_of(guest).post("/api/v1/tokens/", {"username": "rami", "password": PASSWORD})
    assert models.Record.objects.get(player=rami).played == 3
    assert models.Rivalry.objects.get(player=lea, opponent=rami).played == 2
    merged = totals()
    rebuild()
    assert totals() == merged


def test_a_guests_flags_join_the_accounts_once_each(guest):
    rami = registered("Rami")
    for player, card in ((rami, 1), (guest, 1), (guest, 2)):
        Flag.objects.create(kind="fact", source_id=card, player_id=player.pk, reason="wrong")
    sign_in(browser_of(guest), "rami")
    assert sorted(Flag.objects.values_list("player_id", "source_id")) == [
        (rami.pk, 1),
        (rami.pk, 2),
    ]


def test_signing_in_at_the_admin_or_through_the_api_merges_too(guest):
    rami, other = registered("Rami", is_staff=True), Player.new_guest("Nour")
    for each in (guest, other):
        played([each, Player.new_guest("Lea")])
    credentials = {"username": "rami", "password": PASSWORD}
    browser_of(guest).post("/admin/login/", credentials)
    program_of(other).post("/api/v1/tokens/", credentials)
    assert rami.participations.count() == 2


def test_a_guest_who_signs_in_keeps_their_place_in_the_queue(guest):
    rami, lea, sam = friends()
    party = begun([lea, sam])
    party.do(Person.of(guest, "en"), seating.Queue())
    sign_in(browser_of(guest), "rami")
    assert [arrival.person.id for arrival in party.table.arrivals] == [rami.pk]


def test_a_deleted_players_seat_is_anonymous_in_the_others_history():
    rami, lea, _sam = friends()
    match = played([rami, lea])
    delete_account(rami)
    client = browser_of(lea)
    for path in ("/matches/", f"/matches/{match.pk}/", f"/matches/{match.pk}/replay/"):
        page = client.get(path).text
        assert "Anonymous" in page
        assert "Rami" not in page
    assert models.Record.objects.get(player=lea).played == 1


def test_a_deleted_players_name_leaves_every_table():
    rami, lea, sam = friends()
    lobby, game, other = Party("ohshit", players=[rami, lea]), begun([rami, lea]), begun([lea, sam])
    other.do(Person.of(rami, "en"), seating.Queue())
    delete_account(rami)
    for party in (lobby, game, other):
        assert party.table == store.load(party.code)
        assert "Rami" not in repr(party.table)
        assert party.table.host_id == lea.pk
    assert not models.Participant.objects.filter(name="Rami").exists()


def test_a_deleted_player_s_seat_is_not_named_in_their_own_language():
    rami, lea, _sam = friends()
    party = begun([rami, lea])
    with translation.override("ar"):
        delete_account(rami)
    assert [sitter.name for sitter in party.table.seats] == ["Anonymous", "Lea"]


def test_deleting_a_player_in_the_admin_is_as_thorough(admin_client):
    rami, lea, _sam = friends()
    party = begun([rami, lea])
    admin_client.post(f"/admin/accounts/player/{rami.pk}/delete/", {"post": "yes"})
    assert [sitter.name for sitter in party.table.seats] == ["Anonymous", "Lea"]


def test_ratings_rebuild_the_same_after_a_deletion_in_the_middle_of_a_match():
    rami, lea, _sam = friends()
    played([rami, lea])
    party = begun([rami, lea])
    delete_account(rami)
    party.play_to_the_end()
    counted = totals()
    rebuild()
    assert totals() == counted
    assert models.Rating.objects.get(player=lea).matches == 2


def test_the_download_holds_my_matches_and_stats_and_no_secret_of_anyones():
    rami, lea, _sam = friends()
    match = match_of(begun([rami, lea]).play_to_the_end())
    text = browser_of(rami).get("/accounts/download/").getvalue().decode()
    data = json.loads(text)
    assert data["player"]["username"] == "rami"
    assert [(each["id"], each["events"][-1]["type"]) for each in data["matches"]] == [
        (match.pk, "ended")
    ]
    assert sum(game["played"] for game in data["stats"]) == 1
    assert rami.password not in text
    assert "seed" not in text

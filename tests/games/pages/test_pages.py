import re

import pytest
from django.test import Client

from accounts.models import Player
from games.registry import GAMES
from games.tables import leaving, lobby, play, seating
from tests.decks.making import imported, numbered_facts, published
from tests.games.party import Party

pytestmark = pytest.mark.django_db


def page_of(party, seat=0, path="", **request):
    client = Client()
    client.force_login(party.players[seat])
    return client.get(f"/t/{party.code}/{path}", **request).text


@pytest.mark.parametrize("path", ["", "join/", "screen/", "?watch"])
def test_s15_a_link_preview_takes_no_seat_and_makes_no_guest(client, path):
    party = Party("ohshit")
    version = party.table.version
    assert client.get(f"/t/{party.code}/{path}").status_code == 200
    assert (Player.objects.count(), party.table.version) == (3, version)


def test_s16_eight_players_join_from_one_address_at_once(settings):
    assert settings.THROTTLE
    link = Client().post("/", {"name": "Host", "game": "ohshit"}).url
    for name in "ABCDEFG":
        assert Client().post(f"{link}join/", {"name": name}).url == link
    assert 'data-seats="8"' in Client().get(f"{link}screen/").text


def test_s17_at_localhost_the_lobby_gives_the_lan_command_and_no_link():
    party = Party("ohshit")
    page = page_of(party, headers={"host": "localhost:8000"})
    assert "scripts/run --lan" in page
    assert "qr.svg" not in page


def test_s17_links_use_the_address_that_phones_can_reach(settings):
    settings.PUBLIC_URL = "http://192.168.1.20:8000"
    party = Party("ohshit")
    page = page_of(party, headers={"host": "localhost:8000"})
    assert f'href="http://192.168.1.20:8000/t/{party.code}/"' in page
    assert "--lan" not in page
    assert "<svg" in page_of(party, path="qr.svg", headers={"host": "localhost:8000"})


def test_a_wrong_code_is_named_and_kept_for_correcting(client):
    reply = client.get("/", {"code": "kq7m 2x"})
    assert (reply.status_code, 'value="kq7m 2x"' in reply.text) == (404, True)
    assert "There is no table with that code." in reply.text


def test_a_name_that_is_too_long_is_explained_and_makes_no_guest(client):
    reply = client.post("/", {"name": "x" * 25, "game": "ohshit"})
    assert "at most 24 characters" in reply.text
    assert not Player.objects.exists()


def test_the_lobby_explains_the_options_and_says_when_the_decks_are_smaller(packs):
    imported(numbered_facts(72, start=500), "Only drafts")
    page = page_of(Party("bullshit"))
    assert "End as soon as someone has won two decks." in page
    assert "smaller decks, of 4 cards each" in page
    assert "Only drafts" not in page


def test_the_big_screen_shows_no_secret_even_in_a_players_browser():
    party = Party("ohshit").start()
    assert "poo-card" in page_of(party)
    assert "poo-card" not in page_of(party, path="screen/")


def test_the_page_warns_of_a_move_that_achieves_nothing():
    page = page_of(Party("ohshit").start())
    assert '"toilet":{"0":"futile","1":"futile","2":"futile"}' in page
    assert 'data-futile="No effect!"' in page


def test_a_game_that_the_host_ended_says_so():
    party = Party("ohshit").start()
    party.do(party.host, play.End())
    assert "The game was ended early." in page_of(party, seat=1)


@pytest.mark.parametrize("game", GAMES)
def test_each_rules_page_marks_our_rulings(client, game):
    assert "Our ruling" in client.get(f"/rules/{game}/").text


def test_the_phone_that_a_removed_friend_shared_is_offered_to_bring_them_back():
    party = Party("ohshit")
    party.do(party.people[1], seating.AddFriend(name="Teta"))
    party.start().do(party.host, leaving.Remove(seat=3))
    assert "Bring back: <bdi>Teta</bdi>" in page_of(party, seat=1)
    assert "Bring back" not in page_of(party, seat=2)


def test_a_host_can_choose_another_pack_after_theirs_is_deleted():
    kept, doomed = (published(numbered_facts(216, start=300 * n), f"Pack {n}") for n in range(2))
    party = Party("bullshit", packs=[doomed.pk])
    doomed.delete()
    assert re.findall(r'"pack":(\d+)', page_of(party)) == [str(kept.pk)]
    assert party.do(party.host, lobby.PickPack(pack=kept.pk, chosen=True)).packs == [kept.pk]

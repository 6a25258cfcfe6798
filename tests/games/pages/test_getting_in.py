"""From a chat app, a home screen or a TV to a seat, and back to it later."""

import re
import struct

import pytest
from django.contrib.staticfiles import finders
from django.test import Client

from games import models
from games.tables import door, leaving, play
from tests.games.party import Party

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "pasted",
    [
        "http://192.168.1.20:8000/t/{code}/",
        "Come and play! https://sahra.example/t/{code}/?watch. Call 76432799 if it fails",
        "تعالوا العبوا \u2066https://sahra.example/t/{lower}\u2069 الليلة",
        "https://l.example/out?u=https%3A%2F%2Fsahra.example%2Ft%2F{code}%2F",
        "The code is {code}, hurry",
        "Le code : « {spaced} ».",
        "Ring 7643 2799, or use the code {code}",
    ],
)
def test_s27_the_code_box_finds_the_table_in_a_whole_invitation(client, monkeypatch, pasted):
    monkeypatch.setattr("games.tables.codes.new_code", lambda: "KQ7M2XCD")
    Party("ohshit")
    text = pasted.format(code="KQ7M2XCD", lower="kq7m2xcd", spaced="kq7m 2xcd")
    assert client.get("/", {"code": text}).url == "/t/KQ7M2XCD/"


def test_s27_a_paste_is_one_guess_however_many_codes_it_holds(client):
    party = Party("ohshit")
    assert client.get("/", {"code": f"/t/CCCCCCCC/ /t/{party.code}/"}).status_code == 404


def size_of(address):
    with open(finders.find(address.split("/static/")[1].partition("/")[2]), "rb") as picture:  # noqa: PTH123
        header = picture.read(24)
    assert header.startswith(b"\x89PNG")
    return "{}x{}".format(*struct.unpack(">II", header[16:]))


@pytest.mark.parametrize("is_playing", [False, True])
def test_an_invitation_has_a_title_and_a_picture_and_names_nobody(client, is_playing):
    party = Party("ohshit")
    if is_playing:
        party.start()
    head = client.get(f"/t/{party.code}/").text.split("</head>")[0]
    preview = dict(re.findall(r'property="og:([\w:]+)" content="(.*?)"', head))
    assert preview["title"] == "Come and play Oh Sh*t!"
    assert preview["image"].startswith("http://")
    assert size_of(preview["image"]) == f"{preview['image:width']}x{preview['image:height']}"
    assert not [person for person in party.people if person.name in head]


def test_the_site_has_a_manifest_and_icons_of_the_sizes_that_it_names(client):
    links = dict(re.findall(r'<link rel="([\w-]+)" href="(.*?)"', client.get("/").text))
    manifest = client.get(links["manifest"]).json()
    assert (manifest["name"], manifest["start_url"]) == ("Sahra", "/")
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    assert all(size_of(icon["src"]) == icon["sizes"] for icon in manifest["icons"])
    assert size_of(links["apple-touch-icon"]) == "180x180"


def test_a_name_with_no_game_opens_no_table_and_is_kept(client):
    page = client.post("/", {"name": "Rami"}).text
    assert "Now choose a game." in page
    assert 'value="Rami"' in page
    assert not models.Table.objects.exists()


def test_the_home_page_leads_back_after_the_host_ends_a_game_but_not_once_all_have_left(client):
    party = Party("ohshit", ["Rami", "Lea"]).start()
    party.do(party.host, play.End())
    client.force_login(party.players[1])
    assert f"/t/{party.code}/" in client.get("/").text
    for person in party.people:
        party.do(person, leaving.Leave())
    assert party.code not in client.get("/").text


def test_the_home_page_leads_back_for_someone_who_is_queuing(client):
    party = Party("ohshit").start()
    client.post(f"/t/{party.code}/join/", {"name": "Nour"})
    assert f"/t/{party.code}/" in client.get("/").text
    party.do(party.host, door.TurnAway(player=party.table.queue[0].id))
    assert party.code not in client.get("/").text


def test_a_name_that_is_a_seat_s_is_offered_that_seat_first(client):
    party = Party("ohshit", ["Rami", "Léa"])
    path, seat = f"/t/{party.code}/join/", party.table.seats[1]
    offer = client.post(path, {"name": "lea"}).text
    assert (f'name="claim" value="{seat.id}"' in offer, len(party.table.seats)) == (True, 2)
    client.post(path, {"name": "lea", "claim": seat.id})
    assert (party.table.arrivals[0].claims_seat_id, len(party.table.seats)) == (seat.id, 2)
    Client().post(path, {"name": "lea", "someone_else": ""})
    assert party.table.seats[2].name == "lea"


def test_a_tv_has_an_address_with_nothing_but_the_code_box(client):
    party = Party("ohshit").start()
    assert re.findall(r"<(a|input|button)\b", client.get("/tv/").text) == ["input", "button"]
    assert client.get("/tv/", {"code": party.code.lower()}).url == f"/t/{party.code}/screen/"
    assert "There is no table" in client.get("/tv/", {"code": "CCCCCCCC"}).text

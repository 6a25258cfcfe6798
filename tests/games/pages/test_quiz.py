"""A quiz night's pages, from the pack to the results."""

import csv
import io
from unittest import mock

import openpyxl
import pytest
from django.test import Client
from markupsafe import Markup

from accounts.models import Player
from decks.models import Fact, Pack
from games import models
from games.records.players import export
from games.storage import store
from games.tables import door, leaving, lobby, play, seating
from tests.accounts.people import browser_of, program_of, registered
from tests.config.http.repeats.pages import Page, filled
from tests.games.party import Party
from tests.games.quiz_night import IN_ARABIC, TEXTS, QuizParty, wedding_pack

pytestmark = pytest.mark.usefixtures("packs")
TEAMS = ["Cedars", "Olives"]


def test_one_tap_opens_a_clean_paced_table_with_the_pack_in_order_and_the_host_out():
    pack = wedding_pack()
    table = store.current(browser_of(pack.owner).post(f"/quiz/{pack.pk}/").url.split("/")[2])
    assert (table.private_packs, table.is_in_order, table.is_host_paced) == ([pack.pk], True, True)
    assert (table.players, table.is_clean, table.family) == ([], True, False)
    assert browser_of(registered("Lea")).post(f"/quiz/{pack.pk}/").status_code == 404


def test_a_rehearsal_shows_each_fact_and_then_its_answer_and_stores_nothing():
    pack = wedding_pack()
    owner, path = browser_of(pack.owner), f"/quiz/{pack.pk}/rehearsal/"
    asked, revealed = (owner.get(path, {"step": step}).text for step in (2, 3))
    assert (TEXTS[1] in asked, "still wrapped" in asked, "still wrapped" in revealed) == (
        True,
        False,
        True,
    )
    assert "Bullshit" not in revealed
    assert IN_ARABIC[2]["text"] in owner.get(path, {"step": 99, "language": "ar"}).text
    assert not models.Match.objects.exists()
    assert not Fact.everything.filter(pack=pack, times_dealt__gt=0).exists()
    guest = registered("Lea")
    pack.grants.create(player=guest, right="play")
    assert browser_of(guest).get(path).status_code == 404


def test_a_pack_is_listed_and_exported_in_its_owners_order():
    pack = wedding_pack()
    api, path = program_of(pack.owner), f"/api/v1/packs/{pack.pk}"
    last = Fact.everything.get(text=TEXTS[2])
    assert api.post(f"{path}/cards/{last.uid}/move/", {"to": 4}).status_code == 400
    assert api.post(f"{path}/cards/{last.uid}/move/", {"to": 1}).status_code == 204
    wanted = [TEXTS[2], *TEXTS[:2]]
    assert [card["text"] for card in api.get(f"{path}/cards/").json()["results"]] == wanted
    for page in (api.get(f"{path}/export/csv/"), browser_of(pack.owner).get(f"/packs/{pack.pk}/")):
        assert sorted(TEXTS, key=page.content.decode().index) == wanted


def test_a_teams_code_seats_a_guest_in_that_team_even_in_the_middle(client, settings):
    settings.PUBLIC_URL = "http://sahra.example"
    party = QuizParty(2, TEAMS)
    sheet = browser_of(party.players[0]).get(f"/t/{party.code}/teams/").text
    assert sheet.count("qr.svg?team=") == 2
    party.start()
    assert '<option value="1" selected>Olives' in client.get(f"/t/{party.code}/?team=1").text
    client.post(f"/t/{party.code}/join/", {"name": "Nour", "team": "1"})
    assert (party.table.players[2].name, party.table.players[2].team) == ("Nour", 1)


def test_someone_seated_who_scans_another_teams_code_is_asked_and_then_moved():
    party = QuizParty(1, TEAMS)
    guest = browser_of(party.players[1])
    assert "Sit down" in guest.get(f"/t/{party.code}/?team=1").text
    assert party.table.seats[1].team == 0
    guest.post(f"/t/{party.code}/join/", {"name": "Guest 0", "team": "1"})
    assert party.table.seats[1].team == 1


def test_a_guests_phone_never_lists_the_crowd_and_the_host_can_search_it():
    party = QuizParty(30, TEAMS)
    host, guest, path = *map(browser_of, party.players[::30]), f"/t/{party.code}/"
    pages = [guest.get(path).text, Client().get(path).text]
    pages += [guest.get(path).text for _ in (party.start().all_call(),)]
    party.go_on()
    assert not any("Guest 17" in page for page in [*pages, guest.get(path).text])
    assert host.get(f"{path}guests/", {"q": "guest 17"}).text.count("<li") == 1
    assert host.get(f"{path}guests/").text.count("<li") == 20
    assert guest.get(f"{path}guests/").status_code == 403


@pytest.fixture
def played():
    party = QuizParty(["=SUM(A1)", "007", "ليلى"], TEAMS).start()
    party.call(0, right=True, bet=2)
    party.call(1, right=False, bet=1)
    party.go_on(2).welcome("Nour")
    party.call(3, right=True)
    return party, party.go_on(4).table.match.id


def test_the_results_have_a_row_for_each_player_and_a_column_for_each_fact(played):
    party, match = played
    host, path = program_of(party.players[0]), f"/api/v1/matches/{match}/results"
    [tab] = openpyxl.load_workbook(io.BytesIO(host.get(f"{path}/xlsx/").content))
    headings, *rows = tab.values
    assert headings[6:] == tuple(f"{n}. {text}" for n, text in enumerate(TEXTS, 1))
    assert rows == [
        ("=SUM(A1)", "Cedars", 1, 1, 6, 1, "Right", None, None),
        ("Nour", "Olives", 2, 2, 4, 1, None, "Right", None),
        ("ليلى", "Cedars", 1, 3, 3, 0, None, None, None),
        ("007", "Olives", 2, 4, 2, 0, "Wrong", None, None),
    ]
    assert tab["A2"].data_type == "s"
    text = host.get(f"{path}/csv/").content.decode("utf-8-sig")
    assert [row[0] for row in csv.reader(io.StringIO(text))] == [
        "Name",
        "'=SUM(A1)",
        "Nour",
        "ليلى",
        "007",
    ]
    assert host.get(f"{path}/pdf/").status_code == 404


def test_a_host_who_sat_out_opens_the_match_and_a_shared_link_downloads_nothing(played, client):
    party, match = played
    host = browser_of(party.players[0])
    page = host.get(f"/t/{party.code}/match/", follow=True).text
    assert ("Right: 1 of 2" in page, "Olives" in page, "results/xlsx/" in page) == (True,) * 3
    assert f"/matches/{match}/" in host.get("/matches/").text
    host.post(f"/matches/{match}/share/")
    client.force_login(Player.new_guest("Stranger"))
    key = {"share": models.Share.objects.get().key}
    assert "results/xlsx/" not in client.get(f"/matches/{match}/", key).text
    assert client.get(f"/matches/{match}/results/csv/", key).status_code == 404


def test_a_latecomers_replay_begins_before_they_joined(played):
    party, match = played
    late = browser_of(party.players[-1])
    frames = program_of(party.players[-1]).get(f"/api/v1/matches/{match}/replay/").json()["results"]
    assert (frames[0]["players"], frames[-1]["players"]) == (3, 4)
    assert {
        late.get(f"/matches/{match}/replay/", {"step": f["id"]}).status_code for f in frames
    } == {200}


def test_a_crowds_match_opens_when_it_was_ended_just_after_someone_joined():
    party = QuizParty(14, TEAMS).start().all_call().go_on()
    party.welcome("Nour")
    party.do(party.host, play.Pause())
    match = party.do(party.host, play.End()).match.id
    assert "Nour" in browser_of(party.players[-1]).get(f"/matches/{match}/").text


def test_a_hosted_match_is_listed_with_those_played_and_in_the_download(played):
    party, match = played
    own = Party("ohshit", players=party.players[:2]).start().table.match.id
    api = program_of(party.players[0])

    def listed(**filters):
        return [
            (m["id"], m["seat"]) for m in api.get("/api/v1/matches/", filters).json()["results"]
        ]

    assert listed() == [(own, 0), (match, None)]
    assert listed(game="blitz") == [(match, None)]
    assert listed(result="playing") == listed(opponent=party.players[1].pk) == [(own, 0)]
    assert listed(result="lost") == []
    page = browser_of(party.players[0]).get("/matches/", {"game": "blitz"}).text
    assert (f"/matches/{match}/" in page, ">Host<" in page) == (True, True)
    assert [each["id"] for each in export(party.players[0])["matches"]] == [own, match]


def rows_of(party, match):
    text = program_of(party.players[0]).get(f"/api/v1/matches/{match}/results/csv/").content
    return list(csv.reader(io.StringIO(text.decode("utf-8-sig"))))[1:]


def test_a_removed_guests_row_has_their_teams_true_place():
    party = QuizParty(3, TEAMS).start()
    party.call(0, right=True)
    party.go_on().do(party.host, leaving.Remove(seat=2))
    rows = rows_of(party, party.go_on(5).table.match.id)
    assert rows[-1][:4] == ["Guest 2", "Cedars", "1", "3"]


@pytest.mark.parametrize("teams", [[], TEAMS])
def test_a_quiz_that_is_ended_early_lists_the_best_first(teams):
    party = QuizParty(14, teams).start()
    party.call(13, right=True)
    match = party.go_on().do(party.host, play.End()).match.id
    page = browser_of(party.players[0]).get(f"/matches/{match}/").context
    assert page["standings"][0][0].name == rows_of(party, match)[0][0] == "Guest 13"
    assert [(place, Markup(name).striptags()) for place, name, _score in page["teams"]] == list(
        enumerate(teams[::-1], 1)
    )


def test_an_empty_team_is_in_no_ranking_or_count_of_places():
    party = QuizParty(2, [*TEAMS, "Nobody"]).start()
    party.call(0, right=True)
    party.call(1, right=False)
    page = browser_of(party.go_on().players[1]).get(f"/t/{party.code}/").text
    assert ("Place 1 of 2" in page, " of 3</span>" in page.replace("\n", "")) == (True, False)
    assert party.view.team_ranking == [0, 1]


def test_a_guest_who_is_renamed_after_the_final_has_the_new_name_in_the_results(played):
    party, match = played
    table = party.do(party.host, seating.Rename(seat=0, name="Sami"))
    assert rows_of(party, match)[0][0] == table.evening.scores[0].who.name == "Sami"


def test_a_link_shows_a_quiz_s_results_and_none_of_its_facts(played):
    party, match = played
    guest, path = browser_of(party.players[1]), f"/matches/{match}/"
    link = guest.post(f"{path}share/", follow=True).context["link"]
    page = Client().get(link).text
    assert (TEXTS[0] in guest.get(path).text, TEXTS[0] in page) == (True, False)
    assert "Olives" in page


def test_a_second_tap_days_later_leads_back_to_the_table_whose_codes_were_printed():
    party = QuizParty(0, TEAMS)
    host, path = browser_of(party.players[0]), f"/quiz/{party.pack.pk}/"
    assert f'href="/t/{party.code}/"' in host.post(path, follow=True).text
    assert models.Table.objects.count() == 1
    assert party.code not in host.post(path, {"another": ""}).url
    other = wedding_pack(party.players[0], "The office")
    assert host.get(f"/quiz/{other.pk}/").url == f"/packs/{other.pk}/"
    assert models.Table.objects.count() == 2


@pytest.mark.parametrize(("size", "said"), [(2, "3 facts or more"), (121, "the first 120 facts")])
def test_a_packs_page_says_when_it_is_too_short_or_too_long_for_a_quiz(size, said):
    pack = Pack.everything.create(owner=registered("Rami"), name="Us", kind="fact")
    Fact.everything.bulk_create(Fact(pack=pack, text=f"{n}", answer="no_bull") for n in range(size))
    assert said in browser_of(pack.owner).get(f"/packs/{pack.pk}/").text


def test_a_typo_put_right_in_a_rehearsal_does_not_silently_drop_the_translations():
    pack = wedding_pack()
    owner, rehearsal = browser_of(pack.owner), f"/quiz/{pack.pk}/rehearsal/?step=2&language=ar"
    [path] = (link for link in Page(owner.get(rehearsal).text).links if "rehearsing" in link)
    fixed = filled(owner.get(path).text, "text", text="The groom has read all of his books.")
    asked = owner.post(path, fixed, follow=True).text
    assert "correct or confirm its translations" in asked
    assert "no wording in play for" in owner.get(rehearsal).text
    assert owner.post(path, filled(asked, "text") | {"ar-confirm": "on"}).url == rehearsal
    shown = owner.get(rehearsal).text
    assert (IN_ARABIC[1]["text"] in shown, "no wording in play" in shown) == (True, False)


def test_a_relatives_fact_is_taken_to_be_in_the_language_that_they_read():
    pack, teta = wedding_pack(), Player.new_guest("Teta")
    pack.grants.create(player=teta, right="add")
    phone, path, arabic = browser_of(teta), f"/packs/{pack.pk}/", {"Accept-Language": "ar"}
    page = phone.get(path, headers=arabic)
    assert page.context["form"].main()[-1].name == "language"
    phone.post(path, filled(page.text, "text", text="ركب جملًا.", answer="no_bull"), headers=arabic)
    assert Fact.everything.get(author=teta).language == "ar"


def test_a_friend_on_a_guests_phone_joins_that_guests_team():
    party = QuizParty(1, TEAMS)
    page = browser_of(party.players[1]).get(f"/t/{party.code}/").text
    assert '{"type":"add_friend","team":0}' in page
    assert party.do(party.people[1], seating.AddFriend("Teta", team=0)).seats[-1].team == 0


def test_a_teams_code_still_counts_after_a_knock(client):
    party = QuizParty(1, TEAMS).start()
    party.do(party.host, lobby.Settings(locked=True))
    knock = filled(client.get(f"/t/{party.code}/?team=0").text, "name", name="Nour")
    waiting_at = client.post(f"/t/{party.code}/join/", knock).url
    party.do(party.host, door.Admit(player=party.table.knocking[0].id))
    client.post(f"/t/{party.code}/join/", filled(client.get(waiting_at).text, "name"))
    assert [(s.name, s.team) for s in party.table.players] == [("Guest 0", 0), ("Nour", 0)]


@pytest.mark.parametrize(("asked", "given"), [(0, 0), (2, 1)])
def test_a_teams_code_still_counts_after_a_wait_for_the_next_game(asked, given):
    party = QuizParty(1, TEAMS).start().play_to_the_end()
    party.do(party.newcomer(), seating.Queue(team=asked))
    assert party.do(party.host, lobby.Next()).seats[-1].team == given


def test_a_removed_guest_stays_in_the_hosts_list_to_be_renamed():
    party = QuizParty(2).start()
    party.do(party.host, leaving.Remove(seat=0))
    row = browser_of(party.players[0]).get(f"/t/{party.code}/guests/", {"q": "guest 0"}).text
    assert [f'"type":"{kind}"' in row for kind in ("rename", "remove", "hand_over")] == [
        True,
        False,
        False,
    ]


def test_no_page_of_a_quiz_tells_what_is_still_to_come_or_how_another_has_called():
    party = QuizParty(14, TEAMS).start().all_call().go_on(2)
    party.call(1, right=True, bet=1)
    table, match = f"/t/{party.code}/", f"/matches/{party.table.match.id}/"
    paths = [table + end for end in ("", "screen/", "poll/", "teams/", "guests/")]
    paths += [match + end for end in ("", "replay/?step=17", "results/csv/")]
    paths += [f"/api/v1{match}{end}" for end in ("", "events/", "replay/", "results/csv/")]
    paths += [f"/api/v1/tables/{party.code}/", f"/quiz/{party.pack.pk}/"]
    for viewer in party.players[:2]:
        sent = "".join(browser_of(viewer).get(path).content.decode() for path in paths)
        assert TEXTS[1] in sent
        assert not any(
            secret in sent for secret in (TEXTS[2], "still wrapped", '"mine":{"seat":1,')
        )


def test_a_printed_code_finds_its_team_after_the_list_has_changed(client, settings):
    settings.PUBLIC_URL = "http://sahra.example"
    party = QuizParty(0, [*TEAMS, "Figs"])
    with mock.patch("segno.make_qr") as make_qr:
        client.get(f"/t/{party.code}/qr.svg", {"team": 1})
    printed = make_qr.call_args.args[0].removeprefix(settings.PUBLIC_URL)
    for names, found in ((["Olives", "Figs"], "Olives"), (["Figs", "Renamed"], "Renamed")):
        party.do(party.host, lobby.Settings(teams=names))
        assert f" selected>{found}" in client.get(printed).text

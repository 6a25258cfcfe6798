import json

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.lifecycle import delete_account, merge
from accounts.models import Player
from games import clock, models
from games.daily import days
from games.storage.people import Person
from games.tables import (
    clubs,
    dealing,
    hosting,
    leaving,
    lobby,
    name_claims,
    play,
    presence,
    seating,
    tidying,
    writing,
)
from guards.refusals import Refusal
from tests.accounts.people import browser_of, program_of, registered
from tests.games.occasions.nights import (
    blitz,
    detail,
    end,
    gather,
    get,
    go_home,
    season,
    to_the_lobby,
)
from tests.games.party import Party
from tests.games.tables.refused import refused
from tests.games.test_wordings import page_for, table_for

pytestmark = pytest.mark.usefixtures("packs")


def test_c1_a_registered_host_makes_a_club_whose_first_evening_is_the_latest(club):
    assert table_for(club, 1)["club"] == club.table.id
    [listed] = get(club.players[1], "clubs/").json()["results"]
    assert (listed["name"], listed["code"], listed["evenings"]) == (
        "The Friday lot",
        club.code,
        [club.table.evening.id],
    )
    guests = Party("blitz")
    assert refused(guests, guests.host, clubs.NameClub("Ours")) == "forbidden"
    assert refused(club, club.people[2], clubs.NameClub("Mine")) == "forbidden"


def test_c1_a_club_and_its_guests_are_never_cleaned_up_even_when_everyone_has_left(club):
    to_the_lobby(club).start()
    for person in club.people:
        club.do(person, leaving.Leave())
    assert tidying.clean_up(10**13) == (0, 0)
    assert "Sit down" in page_for(club, 1, "en")
    assert club.do(club.people[1], seating.Join()).host == 0


def test_c2_whoever_finishes_a_match_is_a_member_and_a_lock_never_stops_them(club):
    nour, omar = club.newcomer("Nour"), club.newcomer("Omar")
    gather(club, *club.people, nour, omar).start().do(omar, leaving.Leave())
    club.play_to_the_end().do(club.host, lobby.Settings(locked=True))
    assert club.table.club.members == [*(person.id for person in club.people), nour.id]
    go_home(club).do(nour, seating.Join())
    assert refused(club, omar, seating.Join()) == "forbidden"


def test_c2_a_lock_hides_the_table_from_a_former_member_and_not_from_the_tv(club):
    club.now, lea = clock.now(), club.players[1]
    phone, program, tv = browser_of(lea), program_of(lea), Client()
    looks = [
        lambda: phone.get(f"/t/{club.code}/?watch"),
        lambda: program.get(f"/api/v1/tables/{club.code}/"),
        lambda: tv.get(f"/t/{club.code}/screen/"),
    ]
    go_home(club).do(club.people[0], seating.Join())
    assert [look().status_code for look in looks] == [200, 200, 200]
    club.do(club.people[0], clubs.RemoveMember(lea.pk))
    club.do(club.people[0], lobby.Settings(locked=True))
    assert [look().status_code for look in looks] == [403, 403, 200]


@pytest.mark.parametrize("is_over", [False, True])
def test_c2_a_seat_in_the_match_on_show_is_no_way_past_the_lock_for_a_removed_member(club, is_over):
    club.now, lea = clock.now(), club.players[1]
    phone, program = browser_of(lea), program_of(lea)

    def looks():
        seen = phone.get(f"/t/{club.code}/?watch"), program.get(f"/api/v1/tables/{club.code}/")
        return [each.status_code for each in seen]

    gather(club, *club.people).do(club.host, lobby.Settings(locked=True))
    club.start()
    if is_over:
        club.play_to_the_end()
    assert looks() == [200, 200]
    club.do(club.people[0], clubs.RemoveMember(lea.pk))
    assert looks() == [403, 403]


def test_c2_the_reply_to_leaving_the_club_is_no_way_past_the_lock(club):
    club.now, program = clock.now(), program_of(club.players[1])
    go_home(club).do(club.people[0], seating.Join())
    assert program.post(f"/api/v1/tables/{club.code}/leave-club/").status_code == 200
    club.do(club.people[0], lobby.Settings(locked=True))
    assert program.get(f"/api/v1/tables/{club.code}/").status_code == 403


def test_c2_a_former_member_who_looks_before_the_lock_watches_until_the_link_is_replaced(club):
    club.now, (rami, lea, _sam) = clock.now(), club.people
    phone, program = browser_of(club.players[1]), program_of(club.players[1])

    def looks(code):
        seen = phone.get(f"/t/{code}/?watch"), program.get(f"/api/v1/tables/{code}/")
        return [each.status_code for each in seen]

    go_home(club).do(rami, seating.Join())
    club.do(rami, clubs.RemoveMember(lea.id))
    looks(club.code)
    club.do(rami, lobby.Settings(locked=True))
    assert (looks(club.code), refused(club, lea, seating.Join())) == ([200, 200], "forbidden")
    assert looks(club.do(rami, clubs.ReplaceLink()).code) == [403, 403]


def test_c2_a_cookie_of_tables_watched_that_is_not_signed_counts_for_nothing(club):
    club.now, phone = clock.now(), Client()
    go_home(club).do(club.people[0], seating.Join())
    club.do(club.people[0], lobby.Settings(locked=True))
    phone.cookies["tables_watched"] = club.code
    assert phone.get(f"/t/{club.code}/?watch").status_code == 403


def test_c3_a_new_evening_has_only_those_who_are_here_and_the_first_member_hosts(club):
    rami, lea, _sam = club.people
    club.now = clock.now()
    assert (go_home(club).table.seats, club.table.status) == ([], "lobby")
    assert club.do(club.newcomer(), seating.Join()).host is None
    assert "will host" in browser_of(Player.objects.get(name="Nour")).get(f"/t/{club.code}/").text
    assert club.do(lea, seating.Join()).host_id == lea.id
    assert club.do(rami, seating.Join()).host_id == lea.id
    assert club.do(rami, hosting.TakeOver()).host_id == rami.id


def test_c3_someone_who_has_gone_home_has_no_seat_when_the_rest_play_on(club):
    to_the_lobby(club).lose_connection(1)
    assert [sitter.name for sitter in club.table.seats] == ["Rami", "Sam"]


def test_c3_a_member_who_looked_in_days_ago_does_not_keep_a_seat_or_the_hosting(club):
    gather(club, club.people[1]).wait(61)
    assert len(go_home(club, hours=0).table.seats) == 1
    assert gather(club, club.people[2]).table.host_id == club.people[2].id
    assert len(club.table.seats) == 1


def test_c3_a_guest_on_a_new_phone_picks_their_name_and_a_member_confirms_it(club):
    rami, _lea, sam = club.people
    phone, stranger = club.newcomer("Lea"), club.newcomer()
    gather(club, sam, stranger).do(phone, name_claims.ClaimName("léa"))
    answer = name_claims.AnswerNameClaim(player=phone.id, approve=True)
    for who in (phone, stranger, rami):  # Rami is a member, and is not there.
        assert refused(club, who, answer) == "forbidden"
    assert get(Player.objects.get(pk=phone.id), f"clubs/{club.table.id}/").status_code == 404
    assert club.do(sam, answer).seat_of(phone.id) == 2
    assert get(club.players[1], f"clubs/{club.table.id}/").status_code == 404
    end(blitz(club, 0, 1, 2))
    assert season(club)[0] == ("Lea", 2, 6, 2)
    assert refused(club, club.newcomer(), name_claims.ClaimName("Rami")) == "invalid"


def test_c4_a_season_ranks_evenings_won_and_past_seasons_keep_their_tables(club):
    end(blitz(blitz(gather(club), 2, 0, 1), 2, 0, 1))
    assert season(club) == [("Rami", 1, 8, 2), ("Lea", 1, 5, 2), ("Sam", 0, 5, 2)]
    for _ in range(2):
        club.do(club.host, clubs.NewSeason())
    assert (detail(club)["season_number"], season(club)) == (2, [])
    assert season(end(blitz(gather(club), 0, 1, 2)))[0] == ("Sam", 1, 3, 1)
    assert season(club, query="?season=1")[0] == ("Rami", 1, 8, 2)


def test_c4_an_evening_that_is_going_on_has_points_and_no_winner_yet(club):
    club.now = clock.now()
    assert ("Rami", 0, 5, 2) in season(blitz(gather(club), 2, 1, 0))


def test_c5_a_club_remembers_what_it_has_heard_and_its_members_undealt_cards(club):
    heard = {card.id for card in club.table.match.cards}
    to_the_lobby(club).do(club.people[1], writing.Write("I keep bees.", "no_bull"))
    gather(club, club.newcomer())
    assert set(dealing.seen_before(club.table)) == heard
    table = club.do(club.people[1], seating.Join())
    assert [card.text for card in table.cards_written_by(1)] == ["I keep bees."]


def test_c6_only_members_see_a_club_and_one_who_was_away_sees_what_a_link_would(club):
    stranger, path = registered("Nour"), f"clubs/{club.table.id}/"
    assert (
        get(stranger, path).status_code == browser_of(stranger).get(f"/{path}").status_code == 404
    )
    end(blitz(gather(club, *club.people[:2]), 1, 0))
    recap = f"evenings/{club.table.evening.id}/"
    assert (get(club.players[2], recap).status_code, get(stranger, recap).status_code) == (200, 404)
    assert program_of(club.players[2]).post(f"/api/v1/{recap}share/").status_code == 403


@pytest.mark.parametrize(
    "command",
    [
        clubs.NewSeason(),
        clubs.ReplaceLink(),
        clubs.DeleteClub(),
        clubs.RemoveMember(1),
        clubs.HandOverClub(1),
    ],
)
def test_c6_only_the_owner_runs_a_club(club, command):
    assert refused(club, club.people[2], command) == "forbidden"


def test_c6_the_owner_renames_hands_over_and_removes_and_a_member_leaves(club):
    rami, lea, sam = club.people
    assert club.do(rami, clubs.NameClub("Saturdays")).club.name == "Saturdays"
    assert refused(club, rami, clubs.HandOverClub(lea.id)) == "forbidden"
    club.do(rami, clubs.HandOverClub(sam.id))
    assert club.do(sam, clubs.RemoveMember(lea.id)).seat_of(lea.id) is None
    club.do(rami, clubs.LeaveClub())
    assert season(club, seat=2) == [("Sam", 0, 1, 1)]
    assert list(models.Club.objects.get().members.all()) == [club.players[2]]


def test_c6_a_replaced_link_stops_working(club):
    old = club.table
    new = club.do(club.host, clubs.ReplaceLink()).code
    with pytest.raises(Refusal, match="no table"):
        club.do(club.host, seating.Join())
    club.code = new
    assert detail(club)["code"] == new != old.code


def test_c6_deleting_a_club_deletes_no_match_and_no_recap(club):
    evening = go_home(club).table.evening.id
    browser_of(club.players[0]).post(f"/clubs/{club.table.id}/settings/", {"do": "delete"})
    assert (models.Club.objects.count(), table_for(club, 0)["club"], club.table.status) == (
        0,
        None,
        "abandoned",
    )
    assert len(get(club.players[1], "matches/").json()["results"]) == 1
    assert get(club.players[1], f"evenings/{evening}/").status_code == 200


def test_c7_a_deleted_account_is_anonymous_and_its_club_passes_on(club):
    before = season(go_home(club))
    delete_account(club.players[0])
    assert season(club, seat=1) == [
        (name.replace("Rami", "Anonymous"), *rest) for name, *rest in before
    ]
    assert detail(club, seat=1)["owner"] == club.players[2].pk
    assert "Rami" not in str([*models.Club.objects.values(), *models.Table.objects.values()])
    delete_account(club.players[2])
    assert not club.table.club and not models.Club.objects.exists()


def test_a_guest_who_signs_in_keeps_their_membership_and_their_season(club):
    season(go_home(club))
    merge(club.players[1], account := registered("Leila"))
    club.players[1] = account
    assert season(club, seat=1)[0] == ("Leila", 1, 3, 1)


def test_the_page_has_the_records_the_rivalries_the_daily_ten_and_the_tenth_evening(club):
    for _ in range(9):
        end(blitz(gather(club), 2, 1, 0))
    day = models.DailyTen.objects.create(date=days.todays(clock.now())[1])
    models.DailyAttempt.objects.create(
        day=day, player=club.players[1], right=7, cards=12, finished=True
    )
    reply = detail(club)
    assert {r["kind"]: (r["count"], r["name"]) for r in reply["records"]}["streak"] == (9, "Rami")
    assert [(h["name"], h["ahead"], h["behind"]) for h in reply["head_to_head"]] == [
        ("Lea", 9, 1),
        ("Sam", 10, 0),
    ]
    page = browser_of(club.players[1]).get(f"/clubs/{club.table.id}/").text
    assert "10 evenings together!" in page and "The next is evening number 11." in page
    day.date = clock.local_date()
    day.save()
    assert [(row["name"], row["right"]) for row in detail(club)["daily"]] == [("Lea", 7)]


def test_a_club_s_page_reads_as_much_after_many_evenings_as_after_a_few(club):
    def queries():
        browser = browser_of(club.players[0])
        with CaptureQueriesContext(connection) as asked:
            page = browser.get(f"/clubs/{club.table.id}/")
        return len(asked), len(page.context["evenings"])

    found = []
    for evenings in (6, 8):
        for _ in range(evenings):
            end(blitz(gather(club), 2, 1, 0))
        go_home(club)
        found.append(queries())
    assert found[0] == found[1]


def test_a_member_s_home_page_leads_with_the_club_and_shows_when_it_has_gathered(club):
    def home():
        return browser_of(club.players[2]).get("/").text.partition('class="hero"')[0]

    assert "The Friday lot" in home() and "here now" not in home()
    club.now = clock.now()
    club.do(club.people[1], seating.Join())
    assert "1 is here now" in home()


def test_download_my_data_has_evenings_and_clubs(club):
    data = json.loads(b"".join(get(club.players[1], "me/data/").streaming_content))
    assert (data["evenings"][0]["standings"][0]["name"], data["clubs"][0]["name"]) == (
        "Lea",
        "The Friday lot",
    )


def test_clubs_and_members_have_limits(club, monkeypatch):
    monkeypatch.setattr(clubs, "MOST_OWNED", 1)
    monkeypatch.setattr("games.tables.membership.MOST_MEMBERS", 3)
    other = Party("blitz", players=club.players[:1])
    assert refused(other, Person.of(club.players[0]), clubs.NameClub("Another")) == "invalid"
    assert len(blitz(gather(club, *club.people, club.newcomer())).table.club.members) == 3


def test_c3_a_game_that_was_left_unfinished_does_not_hold_up_next_week(club):
    rami, lea, sam = club.people
    gather(club, rami, lea).host = rami
    last_week = club.start().table.evening.id
    club.do(sam, seating.Join())
    assert (go_home(club).table.status, club.table.seats) == ("lobby", [])
    assert club.do(sam, seating.Join()).host_id == sam.id
    assert blitz(club).table.evening.id > last_week
    assert models.Evening.objects.get(pk=last_week).ended_at


def test_c3_whoever_was_still_queueing_last_week_has_no_seat(club):
    rami, lea, sam = club.people
    gather(club, rami, lea).do(rami, lobby.Configure(game="ohshit"))
    club.start().do(sam, seating.Queue())
    club.do(rami, play.End())
    assert club.table.queue
    assert (go_home(club).table.seats, club.table.arrivals) == ([], [])


def test_c3_a_member_s_seat_goes_only_to_a_guest_s_own_new_phone(club):
    rami, lea, sam = club.people
    gather(club, rami, lea).lose_connection(1)
    assert refused(club, sam, hosting.Claim(seat=1)) == "forbidden"
    assert refused(club, club.newcomer(), hosting.Claim(seat=0)) == "forbidden"
    club.do(phone := club.newcomer("Lea"), hosting.Claim(seat=1))
    club.do(rami, hosting.AnswerClaim(player=phone.id, approve=True))
    assert club.table.club.members == [rami.id, phone.id, sam.id]
    [match] = get(new := Player.objects.get(pk=phone.id), "matches/").json()["results"]
    assert get(new, f"matches/{match['id']}/").json()["seat"] == 1


def test_c3_a_host_who_is_no_member_can_give_a_seat_and_never_a_membership(club):
    lea, visitor, phone = club.people[1], club.newcomer(), club.newcomer("Lea")
    gather(club, lea, visitor).do(lea, hosting.HandOver(seat=1))
    members = club.table.club.members
    club.lose_connection(0).do(phone, hosting.Claim(seat=0))
    club.do(visitor, hosting.AnswerClaim(player=phone.id, approve=True))
    assert (club.table.seat_of(phone.id), club.table.club.members) == (0, members)


def test_c4_a_past_season_keeps_a_member_who_has_left(club):
    first = season(club)
    club.do(club.host, clubs.NewSeason())
    club.do(club.people[1], clubs.LeaveClub())
    assert season(club, query="?season=1") == first


def test_a_table_becomes_a_club_after_a_claimed_seat_s_account_was_deleted():
    party = blitz(Party("blitz", players=[registered("Rami"), Player.new_guest("Lea")]), 1, 0)
    party.lose_connection(1).do(phone := party.newcomer(), hosting.Claim(seat=1))
    party.do(party.host, hosting.AnswerClaim(player=phone.id, approve=True))
    delete_account(Player.objects.get(pk=phone.id))
    assert party.do(party.host, clubs.NameClub("Fridays")).club.members == [party.host.id]


def test_head_to_head_counts_an_evening_of_a_crowd(club, monkeypatch):
    monkeypatch.setattr("games.records.club_totals.MOST_FOR_RIVALRIES", 2)
    end(blitz(gather(club, *club.people[:2]), 1, 0))
    for _ in range(2):  # The second reading is of the stored totals.
        found = [(h["name"], h["ahead"], h["behind"]) for h in detail(club)["head_to_head"]]
        assert found == [("Lea", 1, 1), ("Sam", 1, 0)]


@pytest.mark.parametrize("left_at", ["the finale", "the lobby", "a result", "a game"])
@pytest.mark.parametrize("has_a_tab_open", [False, True])
def test_c3_next_week_begins_afresh_though_the_server_was_off_in_between(
    club, left_at, has_a_tab_open
):
    if left_at != "the finale":
        to_the_lobby(club).do(club.newcomer(), seating.Join())
    if left_at == "a result":
        blitz(club)
    if left_at == "a game":
        club.start()
    club.now = clock.now()
    if has_a_tab_open:
        presence.renew([club.table.seats[2].id], club.now)
    assert "Sit down" in browser_of(club.players[1]).get(f"/t/{club.code}/").text
    table = club.do(club.people[1], seating.Join())
    assert [sitter.name for sitter in table.seats] == ["Sam"] * has_a_tab_open + ["Lea"]
    assert (table.status, table.host) == ("lobby", 0)


def test_no_page_around_a_club_tells_a_secret_of_the_game_being_played(club):
    rami, lea, _sam = club.people
    club.now = clock.now()
    gather(club).do(lea, writing.Write("Zqsecret bees.", "no_bull"))
    club.do(rami, lobby.Configure(game="bluff"))
    table = club.start().move(1, {"type": "write", "text": "zqsecret"})
    evening, match = f"evenings/{table.evening.id}/", f"matches/{table.match.id}/"
    paths = [f"clubs/{table.id}/", evening, match, f"{match}replay/?step=1", "matches/"]

    def seen_by(player):
        pages = [browser_of(player).get(f"/{path}") for path in paths]
        replies = [*pages, *(get(player, path) for path in [*paths, "me/data/"])]
        assert {reply.status_code for reply in replies} == {200}
        return b"".join(reply.getvalue() for reply in replies).decode().casefold()

    assert "zqsecret" in seen_by(club.players[1])
    seen = seen_by(club.players[0])
    assert "zqsecret" not in seen
    assert table.match.cards[table.match.state.card].text.casefold() not in seen


def test_members_are_the_same_characters_next_week_whoever_comes_first(club):
    to_the_lobby(club).do(club.people[1], seating.SetAvatar(seat=1, avatar="🚀"))
    cast = end(blitz(club)).table.roster.characters
    assert gather(club, *club.people[::-1]).table.roster.characters == cast[::-1]

import re

import pytest

from accounts.lifecycle import delete_account, merge
from accounts.models import Player
from games import models
from games.tables import (
    evenings,
    hosting,
    leaving,
    lobby,
    planning,
    play,
    seating,
    tidying,
    watching,
    writing,
)
from games.tables.pacing import ExtraTime
from tests.accounts.people import browser_of, program_of, registered
from tests.games.evenings import friends, played
from tests.games.occasions.nights import HOUR, blitz, end, get, race, to_the_lobby
from tests.games.party import Party
from tests.games.tables.refused import refused
from tests.games.test_wordings import page_for, table_for

pytestmark = pytest.mark.usefixtures("packs")


@pytest.fixture
def party():
    return Party("blitz")


def wins(party):
    return [sitter.wins for sitter in party.table.seats]


def test_e1_an_evening_begins_with_its_first_match_and_the_host_ends_it_between_games(party):
    assert table_for(party, 0)["evening"] is None
    assert refused(party, party.host, evenings.EndEvening()) == "illegal_move"
    first = table_for(party.start(), 0)["evening"]
    assert refused(party, party.host, evenings.EndEvening()) == "already_started"
    party.do(party.host, play.End())
    blitz(blitz(party, 2, 1, 0), 2, 1, 0)
    assert refused(party, party.people[1], evenings.EndEvening()) == "forbidden"
    version = end(party).table.version
    assert (end(party).table.version, wins(party)) == (version, [2, 0, 0])
    reply = get(party.players[1], f"evenings/{first}/").json()
    assert (reply["ended"], len(reply["matches"])) == (True, 2)
    assert [(s["name"], s["points"], s["wins"], s["place"]) for s in reply["standings"]] == [
        *(("Rami", 6, 2, 1), ("Lea", 4, 0, 2), ("Sam", 2, 0, 3))
    ]
    assert (blitz(party, 0, 1, 2).table.evening.id > first, wins(party)) == (True, [0, 0, 1])


@pytest.mark.parametrize(("hours", "is_the_same"), [(5.9, True), (6, False)])
def test_e1_an_evening_ends_six_hours_after_its_last_match(party, hours, is_the_same):
    first = blitz(party, 2, 1, 0).table.evening.id
    party.wait(hours * HOUR)
    assert (blitz(party, 2, 1, 0).table.evening.id == first) == is_the_same
    assert (wins(party)[0], models.Evening.objects.get(pk=first).ended_at is None) == (
        1 + is_the_same,
        is_the_same,
    )


def test_e1_an_evening_that_nobody_came_back_to_is_over_when_it_is_read():
    party = blitz(Party("blitz", now=1), 2, 1, 0)
    path = f"evenings/{party.table.evening.id}/"
    assert get(party.players[0], path).json()["ended"]
    assert tidying.clean_up(10**13).tables == 1
    assert get(party.players[0], path).json()["standings"][0]["points"] == 3


def test_an_evening_has_a_limit_of_matches(party, monkeypatch):
    monkeypatch.setattr(evenings, "MOST_MATCHES", 2)
    ids = [blitz(party, 2, 1, 0).table.evening.id for _ in range(3)]
    assert ids[0] == ids[1] < ids[2]
    assert models.Evening.objects.filter(ended_at=None).count() == 1


def test_e2_an_abandoned_match_and_a_bot_get_no_points(party):
    party.do(party.host, seating.AddBot())
    blitz(party, -3, -2, -1)
    to_the_lobby(party).start().move(0, {"type": "call", "call": "no_bull", "bet": 0})
    party.do(party.host, play.End())
    assert race(party) == [("Sam", 3), ("Lea", 2), ("Rami", 1)]


def test_e2_in_teams_each_member_has_their_team_s_place(party):
    party.do(party.host, seating.AddFriend(name="Nour"))
    party.do(party.host, lobby.Settings(teams=["Cedars", "Olives"]))
    assert [sitter.team for sitter in party.table.seats] == [0, 1, 0, 1]
    assert race(blitz(party, 3, 1, 0, 1)) == [("Rami", 3), ("Sam", 3), ("Lea", 2), ("Nour", 2)]


def test_e3_a_match_counts_with_a_friend_own_cards_and_extra_time(party):
    party.do(party.host, seating.AddFriend(name="Teta"))
    party.do(party.people[1], writing.Write("I keep bees.", "no_bull"))
    party.do(party.host, ExtraTime(seat=3, times=2))
    assert race(blitz(blitz(party, 0, 1, 2, 3), 0, 1, 2, 3))[0] == ("Teta", 6)


def test_e5_points_stay_with_whoever_gets_up_and_sits_down_again(party):
    to_the_lobby(blitz(party, 1, 2, 0)).do(party.people[1], leaving.Leave())
    party.do(party.people[1], seating.Join())
    assert race(blitz(party, 1, 0, 2))[0] == ("Lea", 6)


@pytest.mark.parametrize("seat", [1, 3], ids=["a player", "a friend"])
def test_e5_points_follow_a_seat_to_another_phone(party, seat):
    party.do(party.host, seating.AddFriend(name="Teta"))
    bets = [3 * (n == seat) for n in range(4)]
    name, phone = party.table.seats[seat].name, party.newcomer("New phone")
    blitz(party, *bets).lose_connection(seat).do(phone, hosting.Claim(seat=seat))
    party.do(party.host, hosting.AnswerClaim(player=phone.id, approve=True))
    assert (
        get(Player.objects.get(pk=phone.id), f"evenings/{party.table.evening.id}/").json()[
            "standings"
        ][0]["player"]
        == phone.id
    )
    assert (race(blitz(party, *bets))[0], len(race(party))) == ((name, 6), 4)


def test_e5_points_follow_a_friend_who_is_renamed(party):
    party.do(party.host, seating.AddFriend(name="Tata"))
    blitz(party, 0, 0, 0, 3).do(party.host, seating.Rename(seat=3, name="Teta"))
    assert race(blitz(party, 0, 0, 0, 3))[0] == ("Teta", 6)


@pytest.mark.parametrize("has_got_up", [False, True])
def test_e5_points_stay_with_a_guest_who_signs_in(party, has_got_up):
    to_the_lobby(blitz(party, 1, 2, 0))
    if has_got_up:
        party.do(party.people[1], leaving.Leave())
    merge(party.players[1], account := registered("Lea"))
    assert party.table.evening.scores[0].who.player == account.pk
    assert race(party)[0] == ("Lea", 3)


def test_a_deleted_account_leaves_no_name_in_the_race_or_the_finale(party):
    end(blitz(party, 0, -3, 1))
    assert "Lea" in str(models.Table.objects.values("evening").get())
    delete_account(party.players[1])
    left = str(models.Table.objects.values("evening").get()) + page_for(party, 0, "en")
    assert not re.search(r"\bLea\b", left)
    assert race(party) == [("Sam", 3), ("Rami", 2), ("", 1)]


def test_e6_the_best_of_each_kind_is_a_highlight_in_the_reader_s_language(party):
    end(blitz(blitz(party, -2, 0, 0), -1, -3, -1))
    assert "The fact that caught everyone" in page_for(party, 2, "en")
    reply = program_of(party.players[0]).get(
        f"/api/v1/evenings/{party.table.evening.id}/", headers={"Accept-Language": "fr"}
    )
    bet, caught = sorted(reply.json()["highlights"], key=lambda each: each["kind"], reverse=True)
    assert (bet["count"], bet["text"].split(". ")[1][:3], bet["card"][:11], caught["count"]) == (
        3,
        "Lea",
        "Affirmation",
        3,
    )


def test_between_games_the_screens_show_the_race_and_a_game_not_yet_played(party):
    page = page_for(blitz(party, 1, 2, 0), 2, "en", f"/t/{party.code}/screen/")
    assert "The race for the evening" in page and "Not played yet tonight" in page
    assert table_for(party, 0)["suggestion"] == "ohshit"


def test_a_plan_sets_up_each_game_in_turn_and_can_be_changed_or_left(party):
    plan = party.do(party.host, planning.PlanEvening(minutes=90)).plan
    assert (party.table.game, len(plan)) == (plan[0].game, 5)
    party.do(party.host, planning.ChangePlan(position=0, game="blitz"))
    drop = planning.ChangePlan(position=1, instead_of=plan[1].game)
    party.do(party.host, drop)
    assert (party.table.game, refused(party, party.host, drop)) == ("blitz", "stale")
    assert [course.game for course in blitz(party).table.plan] == [c.game for c in plan[2:]]
    assert table_for(party, 0)["suggestion"] == plan[2].game
    assert party.do(party.host, planning.PlanEvening(minutes=0)).plan == []


def test_after_a_plan_s_last_game_the_host_is_offered_the_finale_first(party):
    def leading():
        return re.search(
            r'(?s)class="button primary wide"(.*?)</button>', page_for(party, 0, "en")
        )[1]

    party.do(party.host, planning.PlanEvening(minutes=45))
    party.do(party.host, planning.ChangePlan(position=0, game="blitz"))
    while len(party.table.plan) > 1:
        party.do(party.host, planning.ChangePlan(position=1))
    blitz(party, 1, 2, 0)
    assert "End the evening" in leading()
    blitz(party, 1, 2, 0)
    assert "Play " in leading()


def about_lea():
    """Rami's lie about the subject fools the other two. Returns the party and the liar."""
    party = Party("bluff", ["Rami", "Lea", "Sam", "Nour"], options={"rounds": 2}).start()
    while party.view.number < 2:
        party.do(party.host, play.Skip())
    liar, *fooled = [seat for seat in range(4) if seat != party.view.question.subject]
    for seat in range(4):
        party.move(seat, {"type": "write", "text": "zqsecret" if seat == liar else f"thing {seat}"})
    for seat in fooled:
        party.move(seat, {"type": "pick", "choice": party.view.choices.index("ZQSECRET")})
    while party.table.running:
        party.do(party.host, play.Skip())
    return end(party), party.players[liar], party.players[fooled[0]]


def test_a_link_and_the_picture_leave_out_an_answer_about_a_person_until_its_writer_ticks_it(
    client,
):
    party, liar, fooled = about_lea()
    path = f"evenings/{party.table.evening.id}/"
    link = program_of(fooled).post(f"/api/v1/{path}share/").json()["link"]

    def is_out():
        own = browser_of(fooled).get(f"/{path}").text
        assert "ZQSECRET" in own.partition("<body")[2]
        seen = [
            client.get(link).text,
            own.partition("<body")[0],
            get(fooled, f"{path}?{link.split('?')[1]}").text,
        ]
        [is_shown] = {"ZQSECRET" in text for text in seen}
        return is_shown

    [highlight] = get(liar, path).json()["highlights"]
    tick = f"/api/v1/{path}highlights/{highlight['id']}/"
    assert (is_out(), highlight["yours"]) == (False, True)
    assert program_of(fooled).put(tick, {"shown": True}).status_code == 403
    program_of(liar).put(tick, {"shown": True})
    assert is_out()
    browser_of(liar).post(f"/{path}show/", {"highlight": highlight["id"], "shown": "no"})
    assert not is_out()


def test_a_link_leaves_out_a_card_that_was_written_at_the_table(party, client):
    party.do(party.people[2], writing.Write("Zqsecret bees.", "no_bull"))
    party.do(party.host, lobby.Configure(options={"facts": 3}))
    party.start()
    while not party.view.fact or not party.view.fact.own:
        party.do(party.host, play.Skip())
    party.move(0, {"type": "call", "call": "bullshit", "bet": 3})
    while party.table.running:
        party.do(party.host, play.Skip())
    path = f"evenings/{party.table.evening.id}/"
    link = program_of(party.players[0]).post(f"/api/v1/{path}share/").json()["link"]
    assert [get(each, path).json()["highlights"][0]["yours"] for each in party.players] == [
        False,
        False,
        True,
    ]
    assert "Zqsecret" not in client.get(link).text


def test_a_recap_is_for_those_who_were_there_and_its_link_can_be_stopped(party, client):
    path = f"evenings/{blitz(party, 2, 1, 0).table.evening.id}/"
    assert get(registered("Nour"), path).status_code == client.get(f"/{path}").status_code == 404
    assert client.get(f"/{path}?share=").status_code == 404
    link = program_of(party.players[1]).post(f"/api/v1/{path}share/").json()["link"]
    page = client.get(link).text
    preview = [line for line in page.splitlines() if "og:" in line or "<title" in line]
    assert "Rami" in page and preview and "Rami" not in str(preview)
    browser_of(party.players[2]).post(f"/{path}share/", {"stop": ""})
    assert client.get(link).status_code == 404


def test_my_matches_is_grouped_by_evening_and_gives_places(party):
    blitz(end(blitz(blitz(party, 2, 1, 0), 2, 0, 1)), 0, 2, 1)
    page = browser_of(party.players[1]).get("/matches/").text
    assert (page.count("/evenings/"), page.count("2nd of 3"), page.count("3rd of 3")) == (2, 1, 1)
    assert (
        "2e sur 3"
        in browser_of(party.players[1]).get("/matches/", headers={"Accept-Language": "fr"}).text
    )


def test_leaderboards_are_in_the_menu_once_a_game_has_ratings_and_open_on_it(client):
    assert "/leaderboards/" not in client.get("/").text
    played(friends(), "blitz")
    assert "/leaderboards/" in client.get("/").text
    assert client.get("/leaderboards/").context["slug"] == "blitz"


def test_a_seat_that_changes_name_or_hands_next_week_leaves_last_week_alone(party):
    party.do(party.host, seating.AddFriend(name="Lina"))
    path = f"evenings/{end(blitz(party, 0, 0, 0, 3)).table.evening.id}/"
    standings = get(party.players[0], path).json()["standings"]
    to_the_lobby(party).do(party.host, seating.Rename(seat=3, name="Omar"))
    party.lose_connection(1).do(phone := party.newcomer(), hosting.Claim(seat=1))
    party.do(party.host, hosting.AnswerClaim(player=phone.id, approve=True))
    assert get(party.players[0], path).json()["standings"] == standings
    assert get(Player.objects.get(pk=phone.id), path).status_code == 404


def test_whoever_is_at_the_table_for_the_finale_can_open_the_recap(party):
    to_the_lobby(blitz(party, 2, 1, 0)).do(late := party.newcomer(), seating.Join())
    path = f"evenings/{end(party).table.evening.id}/"
    assert get(Player.objects.get(pk=late.id), path).status_code == 200


def test_friends_play_on_the_phone_of_someone_who_sits_out(party):
    for name in ("Teta", "Jeddo"):
        party.do(party.host, seating.AddFriend(name=name))
    party.do(party.host, watching.PickPlayer(seat=0, playing=False))
    assert party.start().table.match.state.phones == {3: 2}

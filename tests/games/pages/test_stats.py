import csv
import re
from collections import Counter
from importlib.resources import files
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from games import models
from games.registry import GAMES
from games.screen.templates import layout_of
from games.storage.matches import all_events
from tests.accounts.people import browser_of, program_of
from tests.games.evenings import friends, played

pytestmark = pytest.mark.django_db


def tile(label, value):
    return f"<dt>{label}</dt><dd>{value}</dd>"


def page_and_events(game):
    players = friends()
    events = all_events(played(players, game).pk)
    return browser_of(players[0]).get("/stats/", follow=True).text, events


def test_bullshit_shows_my_right_calls_by_topic_and_my_bets():
    page, events = page_and_events("bullshit")
    calls = [e for e in events if e["type"] == "called" and e["seat"] == 0]
    assert tile("Right calls", f"{sum(e['right'] for e in calls)} of {len(calls)}") in page
    assert tile("Cards lost on bets", sum(e["bet"] for e in calls if not e["right"])) in page
    assert page.count("<rect") == len({e["topic"] for e in calls}) + len(
        {e["difficulty"] for e in calls}
    )


def topics_shown(topics, language):
    counts = Counter(f"calls:topic:{topic}" for topic in topics)
    return re.findall("<bdi>(.*?)</bdi>", layout_of("bullshit", language).figures(counts, []))


def test_every_starter_topic_has_a_name_in_arabic():
    with (files("decks.starter") / "bullshit-en.csv").open(encoding="utf-8") as file:
        names = topics_shown({row["topic"] for row in csv.DictReader(file)}, "ar")
    assert len(set(names)) == 18
    assert not re.search("[a-z]", "".join(names))


def test_an_editors_own_topic_shows_as_typed():
    assert topics_shown(["arab_world", "iPhone_lore"], "fr") == ["Le monde arabe", "iPhone_lore"]


def test_betshil_shows_my_battles():
    page, events = page_and_events("betshil")
    fought = sum(e["type"] == "battle_began" and 0 in e["seats"] for e in events)
    won = sum(e["type"] == "battle_ended" and e["winner"] == 0 for e in events)
    assert tile("Battles won", f"{won} of {fought}") in page


def test_ohshit_names_who_buries_me_most_first():
    rami, lea, sam = players = friends()
    played(players)
    for opponent, poos in ((lea, 2), (sam, 7)):
        models.Rivalry.objects.filter(opponent=opponent).update(figures={"poos_from": poos})
    chart = browser_of(rami).get("/stats/", follow=True).text.split("Buried most by")[1]
    assert chart.index("Sam") < chart.index("7 poos") < chart.index("Lea") < chart.index("2 poos")


def test_a_private_player_shows_only_to_themselves_and_in_their_opponents_own_records(client):
    rami, lea, _sam = friends()
    played([rami, lea])
    assert "Lea" in client.get("/leaderboards/ohshit/").text
    Player.objects.filter(pk=lea.pk).update(is_private=True)
    pages = ["/leaderboards/ohshit/", f"/players/{rami.pk}/"]
    for path in (*pages, "/api/v1/leaderboards/ohshit/", f"/api/v1/players/{rami.pk}/stats/"):
        assert set(re.findall(r"\b(?:Rami|Lea)\b", client.get(path).text)) == {"Rami"}
    assert browser_of(rami).get(f"/players/{lea.pk}/").status_code == 404
    assert browser_of(lea).get(f"/players/{lea.pk}/").status_code == 200
    assert "Lea<" in browser_of(rami).get(f"/players/{rami.pk}/").text


def test_the_leaderboard_puts_the_winner_first_and_is_paged():
    winners = played(friends()).participants.filter(won=True).values_list("player", flat=True)
    first = program_of(None).get("/api/v1/leaderboards/ohshit/?limit=2").json()
    last = program_of(None).get(first["next"]).json()
    assert first["results"][0]["id"] in winners
    assert ([leader["rank"] for leader in last["results"]], last["next"]) == ([3], None)


def test_sample_matches_can_be_made_of_every_game():
    call_command("fill_matches", len(GAMES), players=3, stdout=StringIO())
    finished = models.Match.objects.filter(status="finished")
    assert sorted(finished.values_list("game", flat=True)) == sorted(GAMES)


def test_ten_times_the_matches_take_no_more_queries():
    def queries_with(more):
        call_command("fill_matches", more, players=2, distinct=1, stdout=StringIO())
        player = Player.objects.get(username="sample-1")
        client, counts = browser_of(player), []
        match = f"/matches/{models.Match.objects.last().pk}/"
        pages = ["/matches/", match, "/leaderboards/", f"/players/{player.pk}/"]
        for path in [*pages, "/api/v1/matches/", f"/api/v1/players/{player.pk}/stats/"]:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200
            counts.append(len(queries))
        return counts

    assert queries_with(3) == queries_with(27)
    assert [record.played for record in models.Record.objects.all()] == [30, 30]


def test_two_accounts_with_one_name_are_told_apart_wherever_both_appear():
    rami, lea, other = players = friends()
    Player.objects.filter(pk=other.pk).update(name="LEA")
    other.refresh_from_db()
    match, client = played(players), browser_of(rami)
    for path in (
        "/leaderboards/ohshit/",
        f"/players/{rami.pk}/",
        f"/players/{lea.pk}/",
        "/matches/",
        f"/matches/{match.pk}/",
        f"/matches/{match.pk}/replay/",
    ):
        page = client.get(path).text
        assert (f"Lea #{lea.pk}" in page, f"LEA #{other.pk}" in page, "Rami #" in page) == (
            True,
            True,
            False,
        ), path

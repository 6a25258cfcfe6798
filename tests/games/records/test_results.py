"""One match has one result, wherever it is shown."""

from collections import Counter
from importlib import import_module

import pytest
from django.core.management.sql import emit_post_migrate_signal
from django.test import Client

from accounts.models import Player
from games import models
from games.records.rebuilding import outdated
from games.registry import GAMES
from games.rules import base, engine
from games.rules.ohshit.state import Flushed, Played
from games.tables import hosting, leaving
from tests.accounts.people import browser_of
from tests.games.evenings import SHORT, begun, friends, match_of, played
from tests.games.party import Party

pytestmark = pytest.mark.django_db


@pytest.fixture
def won_by_a_leavers_bot(monkeypatch):
    monkeypatch.setattr("games.tables.play.new_seed", lambda: "the bot wins")
    party = Party("ohshit", players=friends()[:2]).start()
    party.do(party.people[1], leaving.Leave())
    assert party.play_to_the_end().table.match.state.ending.winners == [1]
    return party


def test_when_a_leavers_bot_wins_every_page_crowns_whoever_stayed(won_by_a_leavers_bot):
    party = won_by_a_leavers_bot
    client, match = browser_of(party.players[0]), party.table.match.id
    last = client.get(f"/matches/{match}/replay/").context["last"]
    paths = [f"/t/{party.code}/", f"/t/{party.code}/screen/", f"/matches/{match}/"]
    for path in [*paths, f"/matches/{match}/replay/?step={last}"]:
        page = client.get(path).text
        assert "<bdi>Rami</bdi> wins!" in page and "<bdi>Lea</bdi> wins!" not in page
        assert "the best of those who stayed wins" in page
        assert 'class="muted">left<' in page


@pytest.mark.parametrize("stored_by_release_1", [False, True])
def test_and_so_do_the_api_the_tally_and_the_records(won_by_a_leavers_bot, stored_by_release_1):
    party = won_by_a_leavers_bot
    client, match = browser_of(party.players[0]), match_of(party)
    table = client.get(f"/api/v1/tables/{party.code}/").json()
    assert (table["winners"], table["standings"], table["leavers"]) == ([0], [1, 2], [1])
    assert [table["events"][-1]["winners"], [seat["wins"] for seat in table["seats"]]] == [
        [0],
        [1, 0],
    ]
    if stored_by_release_1:
        last = match.moves.last()
        last.events = last.events.replace('"winners":[0]', '"winners":[1]')
        last.save()
        import_module("games.migrations.0008_rewrite_format_1").name_the_winners(match)
    summary = client.get(f"/api/v1/matches/{match.pk}/").json()
    assert (summary["winners"], [seat["place"] for seat in summary["seats"]]) == ([0], [1, 2])
    [ended] = client.get(f"/api/v1/matches/{match.pk}/events/?type=ended").json()["results"]
    assert ended["winners"] == [0]
    assert list(models.Record.objects.order_by("player").values_list("won", flat=True)) == [1, 0]


@pytest.mark.parametrize("game", SHORT)
def test_a_seat_that_was_left_from_the_start_earns_no_figure_and_no_award(game):
    party = begun(friends(), game)
    party.do(party.people[1], leaving.Leave())
    match = match_of(party.play_to_the_end())
    assert not any(models.Record.objects.get(player=party.players[1]).figures.values())
    assert 1 not in [award["seat"] for award in match.awards]
    assert not any(
        any(row.figures.values())
        for row in models.Rivalry.objects.filter(opponent=party.players[1])
    )


def test_a_player_keeps_what_they_did_before_leaving_and_after_returning():
    poo, flush = Played(0, "pink", 1), Flushed(0, 0, ["pink"])
    events = [poo, base.Left(0), poo, flush, poo, base.Returned(0), poo]
    assert engine.figures(GAMES["ohshit"], events, 2) == [
        Counter(poos_dropped=2),
        Counter({"poos_taken": 4, "poos_from:0": 2}),
    ]


def test_the_card_that_a_skip_plays_earns_nothing():
    own, others = Played(0, "toilet", 0), Played(1, "pink", 0)
    events = [base.Skipped(0), own, Flushed(0, 0, ["pink"]), others, Flushed(0, 1, ["pink"])]
    assert engine.figures(GAMES["ohshit"], events, 2)[0]["flushes"] == 1


def test_a_match_stays_with_the_account_whose_seat_a_guest_claims():
    party = begun(friends())
    guest, lea = party.newcomer("Lea"), party.players[1]
    offer = f'href="/accounts/login/?next=/t/{party.code}/">Sign in'
    assert offer in Client().get(f"/t/{party.code}/join/").text
    party.lose_connection(1).do(guest, hosting.Claim(seat=1))
    party.do(party.host, hosting.AnswerClaim(player=guest.id, approve=True))
    assert party.play_to_the_end().table.seats[1].player_id == guest.id
    assert models.Record.objects.get(player=lea).played == 1
    assert models.Rating.objects.get(player=lea).matches == 1
    assert not models.Record.objects.filter(player=guest.id).exists()
    as_guest = browser_of(Player.objects.get(pk=guest.id))
    assert as_guest.get("/api/v1/me/").json()["id"] == guest.id
    assert as_guest.get(f"/api/v1/matches/{party.table.match.id}/").status_code == 404


def test_equal_ratings_share_a_place_across_pages(client):
    for player, points in zip(friends(), (1100, 1100, 900), strict=True):
        models.Rating.objects.create(
            player=player, game="ohshit", mu=25, sigma=8, points=points, matches=1
        )
    pages = [client.get(f"/api/v1/leaderboards/ohshit/?limit=1&offset={n}") for n in range(3)]
    assert [page.json()["results"][0]["rank"] for page in pages] == [1, 1, 3]


def test_an_upgrade_works_ratings_out_again():
    played(friends())
    right = list(models.Rating.objects.order_by("player").values_list("points"))
    models.Rating.objects.update(points=1057)
    models.CountedMatch.objects.update(method=1)
    emit_post_migrate_signal(0, False, "default")
    assert list(models.Rating.objects.order_by("player").values_list("points")) == right
    assert not outdated().exists()

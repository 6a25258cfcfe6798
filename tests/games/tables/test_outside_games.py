"""A game that Sahra has never heard of can deal facts, and seat more than eight."""

import re
import shutil

import msgspec
import pytest

from accounts.models import Player
from decks.models import Fact, Flag
from games.bots import Bot
from games.registry import BOTS, GAMES
from games.rules.bullshit.state import Fact as FrozenFact
from games.rules.game import CardPlay, Need
from games.screen import templates
from games.tables import card_feedback, lobby, pack_choice, seating
from tests.accounts.people import browser_of, registered
from tests.decks.making import own_pack, written
from tests.fourth_game.olives import Olives
from tests.games.evenings import SHORT, match_of
from tests.games.party import Party
from tests.games.tables.refused import refused
from tests.server import ROOT


class Feast(Olives):
    """Olives for a crowd, with facts to read out while they are eaten."""

    slug = "feast"
    max_players = 12
    card_kind, card_type = "fact", FrozenFact
    needs = {"facts": Need(fewest=3, full=5)}

    def deal(self, options, players, supply, seen, chance):
        return msgspec.convert(supply, list[FrozenFact])

    def revealed(self, state):
        return range(5)

    def card_plays(self, events):
        return [CardPlay(0, "right")]


@pytest.fixture(autouse=True)
def feast(monkeypatch, settings, tmp_path):
    (tmp_path / "games").mkdir()
    olives = ROOT / "tests/fourth_game/templates/games/olives.jinja"
    shutil.copy(olives, tmp_path / "games/feast.jinja")
    settings.TABLE_TEMPLATE_DIRS = [*settings.TABLE_TEMPLATE_DIRS, tmp_path]
    monkeypatch.setitem(GAMES, "feast", Feast())
    monkeypatch.setitem(BOTS, "feast", Bot())
    templates.environment.cache_clear()
    yield
    templates.environment.cache_clear()
    templates.macros.cache_clear()


def test_it_deals_the_same_packs_and_reports_on_the_same_facts(packs):
    party = Party("feast")
    assert "Facts" in browser_of(party.players[0]).get(f"/t/{party.code}/").text
    first = party.start().table.match.cards[0]
    party.do(party.host, card_feedback.Flag(card=0, reason="unclear"))
    party.play_to_the_end()
    assert Fact.objects.get(times_dealt=1, times_right=1).text == first.text
    assert Flag.objects.values_list("kind", "source_id").get() == ("fact", first.id)


def test_it_cannot_be_given_dares(packs):
    party = Party("feast")
    assert refused(party, party.host, lobby.Configure(packs=[packs["betshil"].pk])) == "invalid"


def test_it_is_dealt_no_private_card_since_its_links_would_show_them(packs):
    party = Party("blitz", players=[registered("Rami"), registered("Lea")])
    pack = own_pack(party.players[0], "Ours", "fact")
    secret = written(pack, party.players[0], text="Lea snores.", answer="no_bull")
    party.do(party.host, lobby.Configure(packs=[pack.pk]))
    table = party.do(party.host, lobby.Configure(game="feast"))
    assert pack.pk not in [offer.id for offer in pack_choice.packs_on_offer(table)]
    assert refused(party, party.host, lobby.Configure(packs=[pack.pk])) == "invalid"
    table.private_packs = [pack.pk]  # As an earlier release may have stored it.
    assert secret.pk not in pack_choice.stock_at(table).shelf_of


def test_what_was_heard_in_one_game_counts_in_another(packs):
    party = Party("bullshit", options=SHORT["bullshit"]).start().play_to_the_end()
    heard = set(match_of(party).revealed)
    kept = Fact.objects.exclude(pk__in=heard).values_list("pk", flat=True)[:5]
    Fact.objects.exclude(pk__in=[*heard, *kept]).update(status="retired")
    party.do(party.host, lobby.Next(game="feast"))
    assert heard.isdisjoint(fact.id for fact in party.start().table.match.cards)


def test_twelve_seats_each_get_a_name_a_colour_and_a_place_on_the_page(packs):
    party = Party("feast", ["Rami"])
    for _ in range(10):
        party.do(party.host, seating.AddBot())
    party.do(party.newcomer(), seating.Join())
    assert refused(party, party.host, seating.AddBot()) == "table_full"
    seats = party.start(first=11).play_to_the_end().table.seats
    assert len({sitter.name for sitter in seats}) == 12
    assert [sitter.colour for sitter in seats] == list(range(12))

    last = browser_of(Player.objects.get(name="Nour"))
    for path in (f"/t/{party.code}/", f"/matches/{party.table.match.id}/replay/"):
        page = last.get(path).text
        assert re.findall(r'id="seat-(\d+)"[^>]*><div', page) == [str(seat) for seat in range(12)]
        assert re.findall(r'class="own" id="seat-(\d+)"', page) == ["11"]
    assert [game["id"] for game in last.get("/api/v1/games/?players=12").json()["results"]] == [
        "blitz",
        "feast",
    ]

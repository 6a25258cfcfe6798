"""The lobby's three questions, Family, and the lesson before the deal."""

import re

import pytest
from django.test import Client

from decks.models import Dare, Fact
from games.registry import GAMES
from games.tables import leaving, lobby, play, starting
from games.tables.starting import LESSON
from tests.accounts.people import program_of
from tests.games.evenings import SHORT
from tests.games.party import Party
from tests.games.tables.refused import refused
from tests.games.test_wordings import page_for, table_for

pytestmark = pytest.mark.usefixtures("packs")
RUDE = re.compile(r"bull|sh[i*]t|betshil|merde|conneri|\b(?:ال)?خر[اى]", re.IGNORECASE)


def configure(party, **choice):
    return party.do(party.host, lobby.Configure(**choice))


def test_a_length_sets_its_options_and_leaves_the_rest():
    party = Party("bullshit", options={"read_aloud": True})
    options = configure(party, length="full").options
    assert (options["deck_size"], options["read_aloud"]) == (54, True)
    assert configure(party, game="ohshit", length="normal").options["ghosts"]


def test_a_table_opened_from_the_pages_has_ghosts_and_one_from_the_api_has_none():
    browser = Client()
    code = browser.post("/", {"name": "Rami", "game": "ohshit"}).url.split("/")[2]
    assert Party.back_at(code).table.options["ghosts"]
    assert not Party("ohshit").table.options["ghosts"]


def test_choices_last_the_evening_on_the_pages_and_the_api_resets_them_as_before():
    party = Party("betshil", options={"target": 7}, leave_out=["props"])
    configure(party, game="blitz", as_before=True)
    back = configure(party, game="betshil", as_before=True)
    assert (back.options["target"], back.leave_out) == (7, ["props"])
    configure(party, game="blitz")
    assert configure(party, game="betshil").options["target"] == 10


def test_the_rules_follow_the_table_s_options():
    party = Party("betshil", options={"battle_seconds": 4, "target": 7})
    text = Client().get(f"/t/{party.code}/rules/").text
    assert ("4 seconds" in text, "two seconds" in text, "7 points" in text) == (True, False, True)


def test_the_first_game_of_a_kind_is_taught_before_the_deal():
    party, teach = Party("blitz"), starting.Start(teach=True)
    assert party.do(party.host, teach).match is None
    assert len(re.findall('class="picture"', page_for(party, 1, "en"))) == 3
    assert LESSON < 30_000
    assert party.wait(LESSON / 1000).match.state.clock.ends_at == party.now + 20_000
    party.do(party.host, play.End())
    party.do(party.host, lobby.Next())
    assert party.do(party.host, teach).running


def test_the_host_can_skip_the_lesson_and_a_program_gets_none():
    party = Party("blitz")
    party.do(party.host, starting.Start(teach=True))
    assert refused(party, party.people[1], starting.Start()) == "forbidden"
    assert party.start().table.running
    other = Party("blitz")
    reply = program_of(other.players[0]).post(f"/api/v1/tables/{other.code}/start/", {})
    assert reply.json()["status"] == "playing"


def test_a_lesson_that_loses_its_players_goes_back_to_the_lobby():
    party = Party("ohshit", ["Rami", "Lea"])
    party.do(party.host, starting.Start(teach=True))
    party.do(party.people[1], leaving.Leave())
    table = party.wait(LESSON / 1000)
    assert (table.status, table.teaching_until, table.due_at) == ("lobby", None, None)


def test_family_deals_only_cards_for_children():
    party = Party("blitz")
    party.do(party.host, lobby.Settings(family=True))
    assert refused(party, party.host, starting.Start()) == "too_few_cards"
    marked = set(Fact.objects.values_list("pk", flat=True)[:5])
    Fact.objects.filter(pk__in=marked).update(children=True)
    assert {fact.id for fact in party.start().table.match.cards} == marked


def words_on(page):
    """What a person can read or hear: the text, the title, labels and link previews."""
    spoken = re.findall(r'(?:aria-label|data-confirm|alt)="([^"]*)"', page)
    previews = re.findall(r'property="og:(?:title|description)" content="([^"]*)"', page)
    return " ".join([re.sub(r"<[^>]*>", " ", page), *spoken, *previews])


@pytest.mark.parametrize("language", ["en", "fr", "ar"])
@pytest.mark.parametrize("game", GAMES)
def test_family_has_clean_names_on_every_screen_of_the_table(game, language):
    for model in (Fact, Dare):
        model.objects.update(children=True)
    party, pages = Party(game, options=SHORT[game]), []

    def look(*paths):
        pages.extend(page_for(party, 0, language, f"/t/{party.code}/{path}") for path in paths)

    look("")
    assert RUDE.search(words_on(pages.pop()))
    party.do(party.host, lobby.Settings(family=True))
    look("", "screen/", "rules/")
    pages.append(
        Client().get(f"/t/{party.code}/", headers={"Accept-Language": language}, follow=True).text
    )
    party.do(party.host, starting.Start(teach=True))
    look("")
    party.start().play_until(lambda table: table.version % 5 == 0 and look(""))
    look("", "screen/")
    assert {rude for page in pages for rude in RUDE.findall(words_on(page))} == set()


@pytest.mark.parametrize(
    ("game", "options", "length", "shown"),
    [
        ("blitz", {"facts": 48}, "", "House rules <small>about 20 min"),
        ("blitz", {"facts": 12}, "normal", "Normal <small>about 5 min"),
        ("ohshit", {"ghosts": False}, "", "House rules<"),
        ("bullshit", {"read_aloud": True}, "short", "Short <small>about 8 min"),
    ],
)
def test_the_length_shown_follows_the_house_rules(packs, game, options, length, shown):
    party = Party(game, length="short")
    party.do(party.host, lobby.Configure(options=options))
    lengths = page_for(party, 0, "en").partition("chips lengths")[2].partition("</div>")[0]
    [chosen] = re.findall(r'(?s)aria-pressed="true".*?</button>|class="chosen".*?</span>', lengths)
    assert (table_for(party, 0)["length"], shown in chosen) == (length, True)


def test_start_can_be_taken_back_during_the_lesson():
    party = Party("ohshit")
    party.do(party.host, starting.Start(teach=True))
    assert refused(party, party.people[1], starting.CancelStart()) == "forbidden"
    assert party.do(party.host, starting.CancelStart()).due_at is None
    assert party.wait(30).status == "lobby"
    assert party.do(party.host, starting.Start(teach=True)).teaching_until

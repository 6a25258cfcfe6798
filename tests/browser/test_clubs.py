"""An evening with an ending, its recap, and the club's next Friday."""

import pytest
from playwright.sync_api import expect

from decks.starter import load_starter_cards
from games import clock
from games.tables import clubs, lobby, planning, seating
from tests.accounts.people import registered
from tests.browser.inspection import CLIPS_ARABIC, inspect, overflowing
from tests.browser.phones import LARGE_TEXT, TV
from tests.browser.test_show import opened
from tests.games.occasions.nights import blitz, end
from tests.games.party import Party

DESKTOP = {"width": 1280, "height": 800}


@pytest.fixture
def party(mirror):
    load_starter_cards()
    party = Party("blitz", players=[registered(f"Rami{clock.now() % 10**6}")])
    party.players[0].name = "Rami"
    party.players[0].save()
    party.do(party.host, seating.Rename(seat=0, name="Rami"))
    for name in ("ليلى", "Marie-Antoinette Khoury", "<b>Sam</b>"):
        party.people.append(party.newcomer(name))
        party.do(party.people[-1], seating.Join())
    return party


def at_the_table(phone, mirror, party, **options):
    rami = phone(mirror, **options).sign_in(party.players[0])
    opened(rami.page, f"/t/{party.code}/")
    return rami


def test_a_planned_evening_has_a_race_a_finale_a_recap_and_then_a_club(party, phone, mirror):
    rami = at_the_table(phone, mirror, party)
    tv = opened(phone(mirror, viewport=TV, color_scheme="dark").page, f"/t/{party.code}/screen/")
    rami.page.get_by_text("Play a whole evening").click()
    rami.changing(lambda: rami.tap("60 min"))
    expect(tv.locator(".coming-up")).to_contain_text("A break to write cards")
    problems = inspect(rami.page, "plan") + inspect(tv, "plan-tv")

    rami.page.goto("/")
    blitz(party, -1, -3, -1, -2).do(party.host, planning.ChangePlan(position=0, game="blitz"))
    while len(party.table.plan) > 1:
        party.do(party.host, planning.ChangePlan(position=1))
    assert blitz(party, 1, 3, 0, 2).table.evening.has_run_its_plan
    opened(rami.page, f"/t/{party.code}/")
    tv.reload()
    for page in (rami.page, tv):
        expect(page.locator(".race")).to_be_visible(timeout=30_000)
    expect(tv.locator(".tally-board")).not_to_contain_class("early")
    problems += inspect(rami.page, "race") + inspect(tv, "race-tv")

    rami.tap("End the evening")
    expect(tv.locator(".act:not(.early)").locator("visible=true")).to_contain_text(
        "caught everyone"
    )
    expect(tv.locator(".champion")).to_contain_class("early")
    problems += inspect(tv, "highlight-tv") + inspect(rami.page, "highlight")
    expect(tv.locator(".champion")).not_to_contain_class("early")
    problems += inspect(tv, "champion-tv") + inspect(rami.page, "champion")
    assert not tv.locator(".runners .name > bdi").last.evaluate(CLIPS_ARABIC)

    rami.page.locator("#club-name-dock").fill("The Friday lot")
    rami.tap("Make a club")
    expect(rami.page.locator(".dock").get_by_role("link", name="The Friday lot")).to_be_visible()
    rami.take_a_breath()
    rami.page.get_by_role("link", name="See the recap").click()
    with rami.page.expect_download() as saved:
        rami.page.get_by_role("link", name="Save the picture").click()
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")
    assert not problems, "\n".join(problems)


@pytest.mark.parametrize(("language", "theme"), [("en", "light"), ("ar", "dark")])
def test_the_recap_and_the_club_s_pages_fit_and_are_accessible(
    party, phone, mirror, language, theme
):
    party.do(party.host, clubs.NameClub("The Friday lot"))
    end(blitz(blitz(party, -1, -3, -1, -2), 3, 3, 0, 2))
    rami = phone(mirror, locale=language, color_scheme=theme).sign_in(party.players[0])
    club, problems = f"/clubs/{party.table.id}/", []
    pages = {"recap": f"/evenings/{party.table.evening.id}/", "club": club, "home": "/"}
    pages |= {"club-settings": f"{club}settings/", "club-asks": f"{club}settings/?do=delete"}
    pages |= {"by-evening": "/matches/", "cards-played": f"/matches/{party.table.match.id}/"}
    for name, path in pages.items():
        for size, label in [({"width": 360, "height": 1900}, ""), (DESKTOP, "-desktop")]:
            rami.page.set_viewport_size(size)
            rami.page.goto(path, wait_until="networkidle")
            problems += inspect(rami.page, f"{name}-{language}{label}")
        rami.page.set_viewport_size(LARGE_TEXT)
        problems += overflowing(rami.page, f"{name}-{language}-large-text")
    assert not problems, "\n".join(problems)


def test_next_friday_a_guest_on_a_new_phone_picks_their_name_at_a_locked_club(party, phone, mirror):
    party.do(party.host, clubs.NameClub("The Friday lot"))
    party.do(party.host, lobby.Settings(locked=True))
    end(blitz(party, 0, 3, 1, 2))
    for seat in range(4):
        party.lose_connection(seat)
    rami, leila = phone(mirror).sign_in(party.players[0]), phone(mirror)
    rami.page.goto("/")
    rami.page.get_by_role("link", name="Go to the table").click()
    rami.tap("Sit down")
    rami.wait_for("seats", 1)
    leila.page.goto(f"/t/{party.code}/")
    leila.page.locator("#name").fill("ليلى")
    leila.tap("I already have a seat here")
    leila.sees("Waiting for someone")
    rami.sees("It is them")
    visitor = phone(mirror)
    problems = inspect(leila.page, "club-door") + inspect(rami.page, "name-claim")
    rami.tap("It is them")
    leila.wait_for("seat", 1)
    leila.page.goto(f"/clubs/{party.table.id}/")
    expect(leila.page.locator("#season .mine")).to_contain_text("ليلى")
    rami.changing(lambda: rami.tap_in_menu("Lock the table"))
    visitor.page.goto(f"/t/{party.code}/")
    visitor.sees("Played here on another phone?")
    assert not problems + inspect(visitor.page, "pick-a-name")


def test_a_replay_plays_by_itself_and_says_when_the_server_cannot_be_reached(party, phone, mirror):
    rami = phone(mirror).sign_in(party.players[0])
    rami.page.goto(f"/matches/{blitz(party, 1, 2).table.match.id}/replay/")
    rami.tap("Play the replay")
    expect(rami.page.locator("#frame")).to_have_attribute("data-step", "2")
    assert not inspect(rami.page, "replay-playing")
    rami.context.set_offline(True)
    rami.sees("The server cannot be reached.")
    expect(rami.button("Play the replay")).to_have_attribute("aria-pressed", "false")
    rami.context.set_offline(False)
    rami.tap("Play the replay")
    expect(rami.page.locator("#offline")).to_be_hidden()

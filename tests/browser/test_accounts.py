"""From guest to registered player, and every page on the way."""

import os
import re

import pytest
from playwright.sync_api import expect

from accounts.models import Player, Token
from accounts.passwords import reset_path
from games.records.sharing import share
from tests.accounts.people import PASSWORD, registered
from tests.browser.inspection import inspect
from tests.browser.phones import PHONE, gather, play_to_the_end, start
from tests.games.evenings import SHORT, played
from tests.server import Server

DESKTOP = {"width": 1280, "height": 800}
NAMES = ("Rami", "W" * 24, "ليلى عبد الرحمن", "<b>Sam</b>")


def follow(phone, name):
    phone.page.get_by_role("link", name=name, exact=True).first.click()


def register(phone, username):
    phone.page.get_by_label("Username").fill(username)
    for field in phone.page.locator("[type=password]").all():
        field.fill(PASSWORD)
    phone.tap("Register")


def test_a_guest_registers_finds_their_game_replays_it_and_sees_their_figures(phone):
    phones = rami, _lea = gather(phone, "ohshit", "Rami", "Lea")
    rami.choose("rising_tide", "1")
    start(phones)
    play_to_the_end(phones)
    page = rami.page
    verdict = page.locator(".result h2").text_content()
    table = page.request.get(f"/api/v1/tables/{rami.code}/").json()
    log = page.request.get(f"/api/v1/matches/{table['match']}/events/?limit=200").json()["results"]

    rami.tap("Menu")
    follow(rami, "Register")
    register(rami, "rami-the-first")
    rami.wait_for("seat", 0)
    rami.tap("Menu")
    follow(rami, "My matches")
    outcome = "Won" if "Rami" in verdict else "2nd of 2"
    expect(page.locator(".matches .outcome")).to_have_text(outcome)
    page.locator(".matches a").click()
    follow(rami, "Watch the replay")

    frame, board = page.locator("#frame"), page.locator(".board")
    expect(page.locator(".hand .poo-card").first).to_be_visible()
    dealt = board.inner_text()
    follow(rami, "Step forward")
    expect(board).to_contain_text("Rami played")
    page.keyboard.press("Enter")  # The button keeps the focus.
    expect(frame).to_have_attribute("data-step", "2")
    follow(rami, "Step back")
    expect(frame).to_have_attribute("data-step", "1")
    follow(rami, "Last step")
    expect(page.locator(".result h2")).to_have_text(verdict)
    page.locator("#step").fill("0")
    expect(frame).to_have_attribute("data-step", "0")
    assert board.inner_text() == dealt

    follow(rami, "Back to the match")
    follow(rami, "Stats")
    figures = {
        "Played": 1,
        "Won": int(0 in table["winners"]),
        "Flushes": sum(e["type"] == "flushed" and e["seat"] == 0 for e in log),
        "Knock-outs": sum(e["type"] == "went_out" and e["by"] == 0 for e in log),
    }
    for label, count in figures.items():
        expect(page.locator(f"dt:text-is('{label}') + dd")).to_have_text(str(count))


def test_a_guest_signs_in_mid_game_and_both_tabs_play_on(phone):
    laptop = phone()
    laptop.page.goto("/accounts/signup/")
    register(laptop, "rami-the-second")
    phones = rami, lea = gather(phone, "ohshit", "Rami", "Lea")
    start(phones)
    other_tab = rami.new_tab()
    other_tab.goto(rami.page.url)

    rami.tap("Menu")
    follow(rami, "Sign in")
    rami.page.get_by_label("Username").fill("rami-the-second")
    rami.page.get_by_label("Password").fill(PASSWORD)
    with other_tab.expect_navigation():
        rami.tap("Sign in")
    rami.wait_for("seat", 0)
    expect(other_tab.locator("body")).to_have_attribute("data-seat", "0")
    assert rami.play(lambda offered: offered[0])
    lea.wait_for("awaited", "yes")
    laptop.page.reload()
    laptop.sees("Back to your table")


@pytest.fixture(scope="module")
def tour(mirror):
    """A player, and every page by name."""
    players = [registered(f"player{number}") for number in range(len(NAMES))]
    for player, name in zip(players, NAMES, strict=True):
        player.name = name
        player.save()
    matches = {game: played(players, game) for game in [*SHORT, "ohshit", "ohshit"]}
    Token.issue(players[0], name="Scoreboard " * 5, read_only=True)
    share(matches["ohshit"])
    pages = {
        "profile": "/accounts/",
        "tokens": "/accounts/tokens/",
        "delete": "/accounts/delete/",
        "sign-out": "/accounts/logout/",
        "password": "/accounts/password/change/",
        "matches": "/matches/",
        "leaderboard": "/leaderboards/ohshit/",
    }
    for game, match in matches.items():
        pages[f"stats-{game}"] = f"/players/{players[0].pk}/{game}/"
        pages[f"match-{game}"] = f"/matches/{match.pk}/"
        pages[f"replay-{game}"] = f"/matches/{match.pk}/replay/?step=3"
    return players[0], pages


def visit(page, pages, suffix):
    problems = []
    for name, path in pages.items():
        assert page.goto(path).ok, path
        problems += inspect(page, f"{name}-{suffix}")
    return problems


LOOKS = [("en", "light", PHONE), ("ar", "dark", PHONE)]
if os.environ.get("SAHRA_SCREENSHOTS"):
    LOOKS.append(("fr", "dark", DESKTOP))


@pytest.mark.parametrize(("language", "theme", "screen"), LOOKS)
def test_a_players_pages_fit_and_are_accessible(language, theme, screen, tour, phone, mirror):
    player, pages = tour
    own = phone(mirror, locale=language, color_scheme=theme, viewport=screen).sign_in(player)
    problems, page = visit(own.page, pages, language), own.page
    assert page.locator("html").get_attribute("dir") == ("rtl" if language == "ar" else "ltr")
    page.locator("#last").click()
    expect(page.locator(".result")).to_be_visible()
    problems += inspect(page, f"replay-end-{language}")
    page.goto(pages["match-ohshit"])
    page.locator("summary").click()
    problems += inspect(page, f"chart-as-table-{language}")
    page.goto(pages["tokens"])
    page.locator("#id_name").fill("Fresh")
    page.locator("#id_name").press("Enter")
    expect(page.locator("#secret")).to_be_visible()
    assert problems + inspect(page, f"new-token-{language}") == []


@pytest.mark.parametrize(("language", "theme", "screen"), LOOKS)
def test_a_guests_pages_fit_and_are_accessible(language, theme, screen, tour, phone, mirror):
    tour[0].refresh_from_db()
    pages = {
        "guest-profile": "/accounts/",
        "no-matches": "/matches/",
        "no-stats": "/stats/",
        "inactive": "/accounts/inactive/",
        "no-mail": "/accounts/password/reset/",
        "mail-sent": "/accounts/password/reset/done/",
        "reset": reset_path(tour[0]),
        "reset-expired": "/accounts/password/reset/key/1-old/",
        "reset-done": "/accounts/password/reset/key/done/",
        "sign-in": "/accounts/login/",
        "sign-up": "/accounts/signup/",
    }
    guest = phone(mirror, locale=language, color_scheme=theme, viewport=screen)
    page = guest.sign_in(Player.new_guest("Nour")).page
    problems = visit(page, pages, language)
    for field in page.locator(".field input").all():
        field.fill("player0")
    page.locator(".fields button").click()
    expect(page.locator(".field .error").first).to_be_visible()
    assert problems + inspect(page, f"sign-up-refused-{language}") == []


def test_with_a_mail_server_a_player_resets_their_own_password(phone, new_data, tmp_path):
    outbox, problems = tmp_path / "outbox", []
    mailing = Server(new_data, EMAIL_URL=f"filemail:///{outbox}")
    mailing.environment["SAHRA_PUBLIC_URL"] = mailing.url
    with mailing as running:
        rami = phone(running)
        page = rami.page
        page.goto("/accounts/signup/")
        page.get_by_label("Email").fill("rami@example.org")
        register(rami, "rami")
        follow(rami, "Account")
        pages = {"email": "/accounts/email/", "ask-for-reset": "/accounts/password/reset/"}
        for language in ("ar", "en"):
            rami.set_cookie("django_language", language)
            problems += visit(page, pages, language)
        page.get_by_label("Email").fill("rami@example.org")
        rami.tap("Send me a link")
        rami.sees("a link is on its way")
        [mail] = outbox.iterdir()
        page.goto(re.search(r"http://\S+/key/\S+", mail.read_text())[0])
        expect(page.get_by_label("New Password (again)")).to_be_visible()
    assert problems == []


def test_the_api_page_plays_a_move_with_nothing_from_another_host(phone, server):
    page, asked = phone(server, viewport=DESKTOP).page, []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/api/v1/docs/")
    expect(page.locator(".opblock").first).to_contain_text("guests/")
    assert inspect(page, "api-docs") == []

    def try_out(operation, code=None):
        route = page.locator(f"#operations-{operation.partition('_')[0]}-{operation}")
        route.locator("button").first.click()
        route.get_by_role("button", name="Try it out").click()
        if code:
            route.get_by_placeholder("code").fill(code)
        with page.expect_response("**/api/v1/**") as reply:
            route.get_by_role("button", name="Execute").click()
        expect(route.locator(".live-responses-table")).to_contain_text(str(reply.value.status))
        route.locator("button").first.click()
        return reply.value.json()

    token = try_out("guests_create")["token"]
    page.get_by_role("button", name="Authorize", exact=True).click()
    page.locator("#auth-bearer-value").fill(token)
    page.locator("#auth-bearer-value").press("Enter")
    page.locator(".close-modal").click()
    code = try_out("tables_create")["code"]
    for operation in ("bots_create", "start_create", "moves_create"):
        table = try_out(f"tables_{operation}", code)
    assert table["events"][-1]["type"] == "deck_chosen"
    assert [url for url in asked if not url.startswith((server.url, "blob:", "data:"))] == []

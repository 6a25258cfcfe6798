"""Retakes every picture in the README and docs/, by playing on a throwaway server.

Run it as `.venv/bin/python -m scripts.screenshots`.
"""

import re
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser, Page, StorageState, expect, sync_playwright

from scripts.programs import find_chromium
from tests.browser.phones import Phone, gather, play_to_the_end, start, willing
from tests.server import Server

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
NAMES = ("Rami", "Lea", "Sam", "Nour")
PASSWORD = "only for screenshots"
CELLS = """Pub night
Question\tTrue or false?\tExplanation
A wombat's droppings are cubes.\tYes\t
Byblos is in Tunisia.\tBS\tIt is in Lebanon.
Owls can roll their eyes.\tnot sure\tTheir eyes are fixed in their sockets.
Bananas are berries.\tTRUE\t
"""
WEDDING_FACTS = """Maya and Karim met in a bakery - true
Karim can cook - false
Maya proposed first - true
"""
# Each game's picture: how many moves to play first, and what the phone must then be showing.
MOMENTS = {
    "bullshit": (24, ".call .bet"),
    "ohshit": (18, ".hand button"),
    "betshil": (12, ".dare:is(.challenge, .social)"),
    "blitz": (10, ".showdown"),
    "bluff": (4, ".picks"),
}


def snap(page: Page, name: str) -> None:
    page.reload(wait_until="networkidle")  # Which shows the present, with nothing being staged.
    expect(page.locator(".curtain")).to_have_count(0, timeout=30_000)
    page.screenshot(path=IMAGES / f"{name}.png")


def play_until(phones: list[Phone], moves: int, showing: str) -> Phone:
    pick = willing()
    while phones[0].fact("status") == "playing":
        for phone in phones:
            if moves <= 0 and phone.fact("awaited") and phone.page.locator(showing).count():
                return phone
            moves -= phone.play(pick)
    raise SystemExit(f"The game ended before it showed {showing}. Run this again.")


def photograph_games(browser: Browser, server: Server) -> None:
    new_phone = partial(Phone, browser, server.url, color_scheme="dark", device_scale_factor=2)
    for game, (moves, showing) in MOMENTS.items():
        phones = gather(new_phone, game, *NAMES)
        for phone, avatar in zip(phones, "🦊🦉🐙🍋", strict=True):
            phone.page.get_by_text("Pick an avatar").click()
            phone.changing(partial(phone.tap, avatar))
        if game == "blitz":
            phones[0].choose("facts", "4")
        if game == "bullshit":
            snap(phones[0].page, "lobby")
        start(phones, first=None)
        player = play_until(phones, moves, showing)
        if game == "blitz":
            photograph_the_tv(new_phone, phones)
        else:
            snap(player.page, game)
        for phone in phones:
            phone.context.close()


def photograph_the_tv(new_phone: Callable[..., Phone], phones: list[Phone]) -> None:
    screen = new_phone(viewport={"width": 1280, "height": 720}, device_scale_factor=1)
    screen.page.goto(f"/t/{phones[0].code}/screen/")
    snap(screen.page, "big-screen")
    play_to_the_end(phones)
    phones[0].page.locator("#dock").get_by_text("End the evening").click(timeout=60_000)
    expect(screen.page.locator(".champion:not(.early)")).to_be_visible(timeout=60_000)
    snap(screen.page, "finale")
    screen.context.close()
    phones[0].page.goto(f"/t/{phones[0].code}/match/")
    snap(phones[0].page, "match")


def photograph_quiz_night(browser: Browser, server: Server, account: StorageState) -> None:
    new_phone = partial(Phone, browser, server.url, color_scheme="dark", device_scale_factor=2)
    host = new_phone(storage_state=account)
    host.page.goto("/packs/")
    host.page.get_by_label("Name").fill("Our wedding")
    host.tap("Make the pack")
    host.page.get_by_role("link", name="Paste or upload").wait_for()
    host.page.wait_for_load_state()
    host.take_a_breath()
    host.page.get_by_role("link", name="Paste or upload").click()
    host.page.get_by_label("Paste a list").fill(WEDDING_FACTS)
    host.tap("Preview")
    host.tap("Add to the pack")
    host.sees("Run it as a quiz night")
    snap(host.page, "my-pack")
    host.tap("Run it as a quiz night")
    host.wait_for("status", "lobby")
    host.take_a_breath()
    host.page.get_by_text("Name the teams").click()
    host.page.locator("#teams").fill("Cedars\nOlives\nCousins")
    host.tap("Save")
    expect(host.page.locator(".team-sizes li")).to_have_count(3)
    guests = [new_phone().join(host.code, name) for name in (*NAMES, "Teta", "Ziad")]
    host.wait_for("seats", len(guests) + 1)
    host.start_at_once()
    for guest, call in zip(guests, ["True"] * 4 + ["False"] * 2, strict=True):
        guest.tap(call)
    host.sees("6 of 6 have called")
    host.take_a_breath()
    host.page.locator("#go-on").click()
    host.sees("Next fact")
    expect(host.page.locator(".curtain")).to_have_count(0, timeout=30_000)
    host.changing(partial(host.tap, "Standings"))
    screen = new_phone(viewport={"width": 1280, "height": 720}, device_scale_factor=1)
    screen.page.goto(f"/t/{host.code}/screen/")
    snap(screen.page, "quiz-night")
    for phone in (host, screen, *guests):
        phone.context.close()


def photograph_studio(browser: Browser, server: Server) -> StorageState:
    """Returns the cookies of the account that it makes."""
    page = browser.new_page(base_url=server.url, viewport={"width": 1400, "height": 860})
    page.goto(re.findall(r"/setup/\S+", server.log.read_text())[0])
    page.get_by_label("Username").fill("editor")
    for field in page.get_by_label("Password").all():
        field.fill(PASSWORD)
    page.get_by_role("button", name="Create and sign in").click()
    page.get_by_role("link", name="Import cards").click()
    page.get_by_label("Pack:").fill("Pub night")
    page.get_by_label("Or paste cells").fill(CELLS)
    page.get_by_role("button", name="Preview").click()
    page.get_by_text("Rows to fix").wait_for()
    snap(page, "studio-import")
    page.goto("/admin/decks/pack/?kind__exact=fact")
    page.locator("#result_list tbody a").first.click()
    page.get_by_text("Ready to play").wait_for()
    snap(page, "studio-pack")
    page.goto("/admin/decks/fact/?pack__id__exact=" + page.url.split("/")[6])
    page.locator("#result_list tbody a").first.click()
    snap(page, "studio-card")
    return page.context.storage_state()


def main() -> None:
    with (
        tempfile.TemporaryDirectory(prefix="sahra-screenshots-") as data,
        Server(data, SAHRA_PUBLIC_URL="http://192.168.1.20:8000") as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_chromium())
        account = photograph_studio(browser, server)
        photograph_games(browser, server)
        photograph_quiz_night(browser, server, account)


if __name__ == "__main__":
    main()

"""Retakes the pictures in docs/editing-cards.md, on a throwaway install.

Run `.venv/bin/python -m scripts.screenshots_studio [FOLDER] [WIDTH]`.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

import django
from playwright.sync_api import Page, sync_playwright

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
PASSWORD = "only for screenshots"
CELLS = """Pub night
Question\tTrue or false?\tExplanation
A wombat's droppings are cubes.\tYes\t
Byblos is in Tunisia.\tBS\tIt is in Lebanon.
Owls can roll their eyes.\tnot sure\tTheir eyes are fixed in their sockets.
Bananas are berries.\tTRUE\t
"""


def serve() -> str:
    from django.contrib.auth.models import Group
    from django.core.management import call_command
    from django.test.testcases import LiveServerThread

    from accounts.models import Player
    from decks.starter import load_starter_cards

    call_command("migrate", verbosity=0)
    load_starter_cards()
    editor = Player.objects.create_user("editor", password=PASSWORD, is_staff=True)
    editor.groups.add(Group.objects.get(name="Editors"))
    server = LiveServerThread("localhost", lambda application: application)
    server.daemon = True
    server.start()
    server.is_ready.wait()
    return f"http://localhost:{server.port}"


def take_pictures(page: Page, folder: Path) -> None:
    def snap(name: str) -> None:
        page.wait_for_load_state("networkidle")
        page.screenshot(path=folder / f"studio-{name}.png")

    page.goto("/admin/")
    page.get_by_label("Username").fill("editor")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    page.get_by_role("link", name="Import cards").click()
    page.get_by_label("Pack:").fill("Pub night")
    page.get_by_label("Or paste cells").fill(CELLS)
    page.get_by_role("button", name="Preview").click()
    page.get_by_text("Rows to fix").wait_for()
    snap("import")
    page.goto("/admin/decks/pack/?game__exact=bullshit&language=en")
    page.locator("#result_list tbody a").first.click()
    page.get_by_text("Ready to play").wait_for()
    snap("pack")
    page.goto("/admin/decks/bullshitcard/1/change/")
    snap("card")


def main(folder: Path, width: int) -> None:
    with tempfile.TemporaryDirectory(prefix="sahra-screenshots-") as data:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(SAHRA_DATA=data, DJANGO_SETTINGS_MODULE="config.settings")
        django.setup()
        address = serve()
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(base_url=address, viewport={"width": width, "height": 860})
            take_pictures(page, folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else IMAGES, int(sys.argv[2]) if sys.argv[2:] else 1400)

"""An editor's whole job, from a messy file to seeing its cards dealt."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.inspection import violations
from tests.browser.phones import gather, start

PASSWORD = "cedar and thyme"
MAKE_EDITOR = f"""
editor = Player.objects.create_user("editor", password="{PASSWORD}", is_staff=True)
editor.groups.add(Group.objects.get(name="Editors"))
"""


@pytest.fixture
def studio(phone, own_server):
    own_server.manage("shell", "-c", MAKE_EDITOR)
    page = phone(on=own_server, viewport={"width": 1280, "height": 800}).page
    page.goto("/admin/")
    page.get_by_label("Username").fill("editor")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    page.get_by_role("link", name="Import cards").click()
    page.get_by_label("Pack:").fill("Pub night")
    return page


def messy_file():
    """Enough for the smallest game, as a French Excel saves it, with a bad answer on line 10."""
    answers = ["VRAI", "faux ", "Oui", "BS"] * 14
    answers[6] = "peut-être"
    rows = [f"{n};Le café du coin a {n} chaises. ;{answers[n]}" for n in range(54)]
    lines = ["Soirée quiz;;", ";;", "N°;Affirmation;Vrai ou faux ?", *rows]
    return {
        "name": "quiz.csv",
        "mimeType": "text/csv",
        "buffer": "\r\n".join(lines).encode("cp1252"),
    }


def test_an_editor_imports_fixes_and_publishes_a_pack_that_is_then_dealt(studio, phone, own_server):
    studio.get_by_label("File:").set_input_files(messy_file())
    studio.get_by_role("button", name="Preview").click()
    bad_row = studio.get_by_role("group", name="Line 10: Answer: “peut-être”")
    bad_row.get_by_label("Answer").select_option("no_bull")
    studio.get_by_role("button", name="Check again").last.click()
    studio.get_by_role("button", name="Import as drafts").click()
    expect(studio.get_by_text("Too small to play on its own")).to_be_visible()
    expect(studio.get_by_text("Added: 54.")).to_be_visible()
    pack_page = studio.url
    studio.get_by_role("link", name="Draft: 54").click()
    studio.get_by_role("link", name="Le café du coin a 53 chaises.").click()
    studio.locator("#id_text").fill("Typed, and not saved.")
    studio.get_by_role("button", name="Preview what I typed").click()
    expect(
        studio.frame_locator("iframe").get_by_text("Typed, and not saved.").first
    ).to_be_visible()
    studio.goto(pack_page)
    expect(studio.get_by_role("button", name="Publish all that is waiting")).to_have_count(0)
    studio.get_by_role("link", name="Draft: 54").click()
    studio.locator("#action-toggle").check()
    studio.get_by_text("Select all 54").click()
    studio.get_by_label("Action:").select_option("publish")
    studio.get_by_role("button", name="Go", exact=True).click()
    studio.goto("/admin/decks/pack/")
    studio.get_by_role("link", name="Pub night").click()
    expect(studio.get_by_text("can deal a game with decks of 3")).to_be_visible()

    phones = rami, lea = gather(phone, "bullshit", "Rami", "Lea", on=own_server)
    rami.unfold()
    rami.changing(rami.page.get_by_role("button", name="Pub night").click)
    rami.changing(rami.page.get_by_role("button", name="Bullshit starter").click)
    start(phones)
    for _choose_a_deck_then_roll in range(2):
        assert rami.play(lambda offered: offered[0])
    lea.sees("Le café du coin a")


def test_a_long_paste_is_imported_whole(studio):
    cells = "\n".join(f"{'A long statement ' * 16}{n}.\t{n % 2}\t{'x' * 290}" for n in range(4800))
    studio.get_by_label("Or paste cells").evaluate(
        "(box, cells) => { box.hidden = true; box.value = cells; }", "text\tanswer\tnote\n" + cells
    )
    studio.get_by_role("button", name="Preview").click()
    studio.get_by_role("button", name="Import and publish").click()
    expect(studio.get_by_text("Published: 4800")).to_be_visible(timeout=60_000)


@pytest.mark.parametrize(("language", "theme"), [("en", "light"), ("ar", "dark")])
def test_the_studios_pages_are_accessible(studio, browser, own_server, language, theme):
    studio.get_by_label("File:").set_input_files(messy_file())
    studio.get_by_role("button", name="Preview").click()
    studio.get_by_text("Rows to fix").wait_for()
    # Not a phone, which would blame the page for the styles that axe itself injects.
    state = studio.context.storage_state()
    page = browser.new_page(storage_state=state, locale=language, color_scheme=theme)
    lists = [f"{model}/" for model in ("pack", "fact", "dare", "flag", "change")]
    forms = [f"{model}/1/change/" for model in ("pack", "fact", "dare")]
    problems = []
    for url in [studio.url, *(f"{own_server.url}/admin/decks/{path}" for path in lists + forms)]:
        assert page.goto(url).ok
        problems += [f"{url}: {problem}" for problem in violations(page)[:4]]
    page.context.close()
    assert not problems, "\n".join(problems)


def test_a_card_typed_as_the_session_runs_out_is_there_after_signing_in(studio):
    studio.goto("/admin/decks/fact/add/")
    studio.locator("#id_text").fill("Owls cannot move their eyes.")
    studio.context.clear_cookies(name=re.compile("sessionid"))
    studio.get_by_role("button", name="Save", exact=True).first.click()
    studio.get_by_label("Username").fill("editor")
    studio.get_by_label("Password").fill(PASSWORD)
    studio.keyboard.press("Enter")
    expect(studio.locator("#id_text")).to_have_value("Owls cannot move their eyes.")


def test_the_second_half_of_a_double_tap_does_nothing_on_the_next_review(studio):
    studio.goto("/admin/decks/pack/review/fact/1/")
    button = studio.get_by_role("button", name="Only add the note")
    studio.locator("#note").fill("Too soon.")
    button.hover()
    studio.mouse.down(click_count=2)
    studio.mouse.up(click_count=2)
    studio.locator("#note").fill("Source?")
    button.click()
    expect(studio.locator(".notes li")).to_contain_text(["Source?"])
    expect(studio.locator(".notes li")).to_have_count(1)

"""A wedding quiz, on the host's phone, a guest's and the TV."""

import pytest
from playwright.sync_api import expect

from games import clock, models
from games.tables import play
from tests.accounts.people import registered
from tests.browser.inspection import ONCE_FITTED, inspect
from tests.browser.phones import TV
from tests.games.quiz_night import TEXTS, QuizParty, wedding_pack

TEAMS = ["Cedars", "Maya's very loud cousins", "الأرز", "Olives", "5", "Uni friends", "7", "8", "9"]
NAMES = [
    "Teta Samira",
    "ليلى",
    "Wolfeschlegelsteinhausen",
    "Jean-Baptiste",
    "Sam",
    "أبو خليل",
    "Zoé",
]
GUESTS = [f"{NAMES[n % len(NAMES)][:21]} {n}" for n in range(40)]


class Room:
    """Looks at every screen, once it shows the present."""

    def __init__(self, label, **phones):
        self.label, self.phones, self.problems = label, phones, []

    def look(self, moment, *only):
        for name in only or self.phones:
            page = self.phones[name].page
            expect(page.locator("body.curtain, .early")).to_have_count(0)
            self.problems += inspect(page, f"quiz-{self.label}-{moment}-{name}")
            if name == "tv" and page.evaluate(ONCE_FITTED)["scrolling"]:
                self.problems.append(f"The TV would need scrolling at {moment}")


@pytest.mark.parametrize(("language", "guests"), [("ar", 40), ("en", 5)])
def test_every_screen_of_a_quiz_night_fits_and_is_accessible(phone, mirror, language, guests):
    party = QuizParty(
        GUESTS[:guests], TEAMS[: guests // 2], wedding_pack(registered(f"Rami-{language}"))
    )
    theme = {"locale": language, "color_scheme": "dark" if language == "ar" else "light"}
    host, guest = (phone(mirror, **theme).sign_in(player) for player in party.players[:2])
    tv = phone(mirror, viewport=TV, locale=language, color_scheme="dark")
    for each, path in ((host, ""), (guest, ""), (tv, "screen/")):
        each.page.goto(f"/t/{party.code}/{path}")
    room = Room(language, host=host, guest=guest, tv=tv)
    room.look("lobby")

    def press(button):
        host.take_a_breath()
        host.changing(host.page.locator(button).click)
        for each in (guest, tv):
            each.wait_for("prompt", party.table.prompt)
        party.now = clock.now()

    party.now = clock.now()
    party.start().all_call(but=[0, 1, 2])
    expect(tv.page.locator(".board .qr")).to_be_visible()
    host.wait_for("version", party.table.version)
    room.look("call")
    guest.changing(guest.moves().first.click)
    press("#go-on")
    room.look("reveal")
    assert guests < 12 or NAMES[3] not in guest.page.content()
    press("#show-standings")
    expect(tv.page.locator("#stage > .leaderboard")).to_be_visible()
    room.look("standings", "tv", "guest")
    party.play_to_the_end()
    tv.wait_for("status", "finished")
    expect(tv.page.locator(".podium")).to_be_visible(timeout=30_000)
    room.look("final")
    host.page.locator("#standing a").click()
    host.page.locator(".marks summary").first.click()
    room.look("results", "host")
    assert not room.problems, "\n".join(room.problems)


def test_leaders_who_are_parted_by_right_calls_keep_their_whole_names(phone, mirror):
    pack = wedding_pack(registered("Rami-tied"))
    party = QuizParty(["Marwan", "Mohammad", "Mariam"], TEAMS[:2], pack).start()
    for marwan_is_right in (False, True):
        party.call(0, marwan_is_right, bet=int(marwan_is_right))
        party.call(1, right=True)
        party.call(2, right=True)
        party.go_on(2)
    party.do(party.host, play.ShowStandings())
    tv = phone(mirror, viewport=TV, color_scheme="dark")
    tv.page.goto(f"/t/{party.code}/screen/")
    expect(tv.page.locator(".ranking small")).to_have_text(["2 right", "2 right", "1 right"])
    room = Room("tied", tv=tv)
    room.look("standings")
    cut = "(names) => names.filter((name) => name.scrollWidth > name.clientWidth).length"
    assert tv.page.locator(".ranking .name > bdi").evaluate_all(cut) == 0
    assert not room.problems, "\n".join(room.problems)


def test_a_host_reorders_rehearses_and_runs_a_quiz(phone, mirror):
    pack = wedding_pack()
    host = phone(mirror).sign_in(pack.owner)
    room, page = Room("setup", host=host), host.page

    def follow(name):
        host.take_a_breath()
        page.get_by_role("link", name=name, exact=True).click()

    page.goto(f"/packs/{pack.pk}/")
    room.look("pack")
    follow("Change the order")
    host.take_a_breath()
    host.button("Move up").last.dblclick(delay=60)
    expect(page.locator(".order p")).to_have_text([TEXTS[0], TEXTS[2], TEXTS[1]])
    page.get_by_label("Number").first.fill("3")
    page.keyboard.press("Enter")
    expect(page.locator(".order p")).to_have_text([TEXTS[2], TEXTS[1], TEXTS[0]])
    room.look("order")

    follow(f"‹ {pack.name}")
    follow("Rehearse")
    host.sees(TEXTS[2])
    for name in ("Reveal", "Next fact", "Reveal"):
        follow(name)
    host.sees("Most are still wrapped.")
    room.look("rehearsal")
    follow("Correct this fact")
    page.locator("[name=note]").fill("Most are still in boxes.")
    host.tap("Save")
    host.sees("Most are still in boxes.")
    follow("Back to the pack")

    host.tap("Run it as a quiz night")
    host.wait_for("status", "lobby")
    page.get_by_text("Name the teams").click()
    page.locator("#teams").fill("Cedars\nOlives\n\n")
    host.tap("Save")
    expect(page.locator(".team-sizes li")).to_have_count(2)
    page.evaluate("() => { window.confirm = () => false; }")
    page.locator("#team-count").select_option(label="No teams")
    expect(page.locator("#team-count")).to_have_value("2")
    sheet = host.new_tab()
    sheet.goto(f"/t/{host.code}/teams/")
    room.problems += inspect(sheet, "quiz-setup-sheet")

    sheet.goto(f"/quiz/{pack.pk}/")
    room.problems += inspect(sheet, "quiz-setup-again")

    guest = room.phones["guest"] = phone(mirror)
    guest.page.goto(f"/t/{host.code}/?team=1")
    guest.page.locator("#name").fill("Lae")
    room.look("join", "guest")
    guest.tap("Sit down")
    host.wait_for("seats", 2)
    host.start_at_once()
    guest.sees(TEXTS[2])

    host.take_a_breath()
    page.locator("#remote [data-open=guests]").click()
    page.locator("#guest-search").press_sequentially("oliv")
    expect(page.locator(".guests > li")).to_have_count(1)
    host.take_a_breath()
    page.locator(".guests summary").click()
    for name, shown in (("Shit", "keeps its names clean"), ("Lea", "Lea")):
        page.get_by_label("A new name").fill(name)
        host.tap("Rename")
        expect(page.locator("#guests")).to_contain_text(shown)
    room.look("guests", "host")
    page.get_by_role("button", name="Close").click()

    guest.tap("True")
    host.sees("1 of 1 have called")
    host.take_a_breath()
    page.locator("#go-on").dblclick(delay=120)
    guest.sees("✓ Right")
    host.sees("Next fact")
    assert (
        models.Move.objects.filter(match__table__code=host.code, move__contains="skip").count() == 1
    )

    sheet.set_viewport_size(TV)
    sheet.goto(f"/t/{host.code}/screen/")
    expect(sheet.locator("#stage")).to_be_visible()
    page.evaluate("() => { window.confirm = () => true; }")
    host.tap_in_menu("End the game")
    expect(sheet.locator("#stage")).to_be_hidden()
    assert not room.problems, "\n".join(room.problems)


def test_a_quiz_that_is_ended_early_links_to_its_results(phone, mirror):
    party = QuizParty(pack=wedding_pack(registered("Rami-early"))).start().all_call().go_on()
    host = phone(mirror).sign_in(party.players[0])
    host.page.goto(f"/t/{party.code}/")
    link = host.page.locator("#results-so-far a")
    expect(link).to_be_hidden()
    match = party.do(party.host, play.End()).match.id
    expect(link).to_be_in_viewport()
    host.take_a_breath()
    link.click()
    host.page.wait_for_url(f"**/matches/{match}/")

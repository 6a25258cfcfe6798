"""One evening where every feature meets the others: a TV, five phones and all four games."""

import itertools

from playwright.sync_api import expect

from tests.accounts.people import PASSWORD
from tests.browser.inspection import overflowing
from tests.browser.phones import TV, play_to_the_end, start, willing
from tests.browser.test_without_sockets import Firewall
from tests.delay import DelayedLink
from tests.server import Server

FROM_A_PACK, IN_FRENCH, A_DARE = "Jiddo once rode a camel.", "J'ai un jumeau.", "غنّي لفيروز."


class Evening:
    def __init__(self, rami, tv):
        self.rami, self.tv, self.phones = rami, tv, [rami]
        self.problems, self.pictures, self.seen = [], itertools.count(), set()

    def look(self, name, *screens):
        for screen in screens or (self.tv, *self.phones):
            self.problems += overflowing(screen.page, f"evening-{next(self.pictures):03}-{name}")

    def play(self, game, until=lambda: False):
        pick = willing()

        def look_and_pick(offered):
            self.seen.add(self.tv.page.locator("#stage").inner_text())
            return pick(offered)

        play_to_the_end(self.phones, look_and_pick, until)
        self.look(game, self.tv, *self.phones[:3])

    def go_on_to(self, title, option, value):
        self.rami.changing(lambda: self.rami.tap(f"Play {title}"))
        self.rami.choose(option, value)

    def has_shown(self, text):
        return any(text in shown for shown in self.seen)


def register(phone, username):
    phone.page.goto("/accounts/signup/")
    phone.page.locator("[name=username]").fill(username)
    for field in phone.page.locator("[type=password]").all():
        field.fill(PASSWORD)
    field.press("Enter")
    phone.page.wait_for_url(lambda url: "signup" not in url)


def make_a_pack(rami):
    rami.page.goto("/packs/")
    rami.page.get_by_label("Name").fill("Our family")
    rami.tap("Make the pack")
    rami.page.get_by_label("Text").fill(FROM_A_PACK)
    rami.page.get_by_label("It is true").check()
    rami.page.get_by_text("More about this card").click()
    rami.page.get_by_label("For children").check()
    rami.tap("Add to the pack")
    rami.sees("Added:")


def write(phone, text):
    phone.page.locator("[data-new]").fill(text)
    phone.page.locator("[data-write]").first.click()
    expect(phone.page.locator("[data-new]")).to_have_value("")


def gather_round(evening, phone, server, link):
    rami = evening.rami
    register(rami, "rami")
    make_a_pack(rami)
    rami.page.goto("/")
    rami.page.locator("button[value=blitz]").click()
    rami.wait_for("status", "lobby")
    evening.tv.page.goto(f"/t/{rami.code}/screen/")
    lea, sam, omar = phone(link, locale="fr"), phone(server, locale="ar"), phone(server)
    Firewall(lea, hangs=False)
    for guest, name in ((lea, "Léa"), (sam, "سامي"), (omar, "Omar")):
        evening.phones.append(guest.join(rami.code, name))
    rami.add_friend("Teta")
    rami.changing(lambda: rami.tap("Family"))
    rami.choose("facts", "4")
    rami.changing(rami.page.locator(".pack", has_text="Our family").click)
    rami.tap("Menu")
    rami.page.locator("#extra-time summary").click()
    rami.changing(lambda: rami.page.locator("#extra-time select").nth(2).select_option(index=1))
    rami.tap("Close")
    write(lea, IN_FRENCH)
    rami.sees("Some of these cards have no wording for:")
    evening.look("lobby")
    return lea, sam, omar


def test_a_whole_evening(phone, new_data):
    with (
        Server(new_data, DJANGO_SETTINGS_MODULE="tests.hurried_settings") as server,
        DelayedLink(server, 0.1) as link,
    ):
        evening = Evening(phone(server), phone(server, viewport=TV, color_scheme="dark"))
        rami, tv = evening.rami, evening.tv
        lea, sam, omar = gather_round(evening, phone, server, link)

        start(evening.phones, first=None)
        nour = phone(server)
        nour.page.goto(f"/t/{rami.code}/join/")
        nour.page.locator("#name").fill("Nour")
        nour.tap("Sit down")
        nour.wait_for("status", "playing")
        evening.phones.append(nour)
        evening.play("blitz")
        assert (evening.has_shown(FROM_A_PACK), evening.has_shown(IN_FRENCH)) == (True, True)

        evening.go_on_to("Oh Poo!", "rising_tide", "1")
        start(evening.phones, first=None)
        evening.play("ghost", until=tv.page.locator(".piles.ghost").count)
        evening.phones.remove(omar)
        omar.tap_in_menu("Leave the table")
        expect(tv.page.locator(".seat.absent")).to_have_count(1)
        server.kill()
        server.start()
        evening.play("ohshit")
        expect(tv.page.locator(".standings tbody tr").last).to_contain_text("Omar")

        evening.go_on_to("Baloney", "deck_size", "3")
        start(evening.phones, first=None)
        evening.play("bullshit")

        evening.go_on_to("Dare You!?", "target", "3")
        write(sam, A_DARE)
        start(evening.phones, first=None)
        evening.play("betshil")

        register(lea, "lea")
        lea.tap(f"Garder les cartes que j’ai écrites {rami.code}")
        lea.page.goto("/packs/")
        lea.page.locator("main a[href^='/packs/']").first.click()
        lea.sees(IN_FRENCH)
        for path in ("/stats/", "/daily/", "/matches/"):
            lea.page.goto(path)
            evening.look(path.strip("/"), lea)
        expect(lea.page.locator("main a[href^='/matches/']")).to_have_count(4)
        lea.page.goto("/matches/1/")
        evening.look("match", lea)
        lea.page.goto("/matches/1/replay/?step=6")
        evening.look("replay", lea)
    assert evening.problems == []
    assert "Traceback" not in server.log.read_text()

"""A player's phone, driven by tapping what is on its screen."""

import re
from random import Random

from django.conf import settings
from django.test import Client
from playwright.sync_api import TimeoutError as TimedOut
from playwright.sync_api import expect

PHONE = {"width": 360, "height": 640}
# What that phone has room for when its text is at 200%.
LARGE_TEXT = {"width": 180, "height": 320}
TV = {"width": 1920, "height": 1080}
MOVES = """:is(.dock, .seat) button[data-command*='"type":"move"']"""


class Phone:
    def __init__(self, browser, url, viewport=PHONE, reduced_motion="reduce", **options):
        self.context = browser.new_context(
            base_url=url, viewport=viewport, reduced_motion=reduced_motion, **options
        )
        self.url, self.errors = url, []
        self.page = self.new_tab()

    def new_tab(self):
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self.note_policy_violation)
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    def note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    @property
    def body(self):
        return self.page.locator("body")

    @property
    def code(self):
        return self.page.url.split("/t/")[1].split("/")[0]

    def fact(self, name):
        return self.body.get_attribute(f"data-{name}")

    def wait_for(self, name, value):
        expect(self.body).to_have_attribute(f"data-{name}", str(value))
        self.page.wait_for_load_state()  # A new page shows its table before its scripts have run.

    def sees(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tap(self, name):
        self.button(name).wait_for()
        self.page.wait_for_load_state()
        self.take_a_breath()
        self.button(name).click()

    def take_a_breath(self):
        """Skip the moment in which another tap would be taken for half of a double tap."""
        self.page.evaluate("""() => {
            document.documentElement.classList.remove("shielded");
            document.body.classList.remove("settling");
        }""")

    def tap_in_menu(self, name):
        self.tap("Menu")
        self.tap(name)

    def changing(self, action):
        """Do something, and wait for the table to show that it was done."""
        version = self.fact("version")
        action()
        expect(self.body).not_to_have_attribute("data-version", version)

    def sign_in(self, player):
        """Only on the `mirror` server, which shares the tests' database."""
        client = Client()
        client.force_login(player, backend=settings.AUTHENTICATION_BACKENDS[0])
        self.context.clear_cookies(name=re.compile("sessionid"))
        self.set_cookie("sessionid", client.cookies["sessionid"].value)
        return self

    def set_cookie(self, name, value):
        self.context.add_cookies([{"name": name, "value": value, "url": self.url}])

    def host(self, game, name="Rami"):
        self.page.goto("/")
        self.page.locator("#name").fill(name)
        self.page.locator(f"button[value={game}]").click()
        self.wait_for("status", "lobby")
        # The table notes its first page, which `changing` would take for the effect of a tap.
        expect(self.body).not_to_have_attribute("data-version", "1")
        return self

    def join(self, code, name):
        self.page.goto("/")
        self.page.locator("#code").fill(code)
        self.page.locator("#code").press("Enter")
        self.page.wait_for_url("**/t/**")
        self.page.locator("#name").fill(name)
        self.page.locator("#name").press("Enter")
        self.page.locator("body.table, #is-this-you").wait_for()
        if self.page.locator("#is-this-you").count():
            self.tap("I am someone else")
        self.wait_for("status", "lobby")
        return self

    def unfold(self):
        """The lobby's other choices."""
        if self.page.locator("#more:not([open])").count():
            self.page.locator("#more > summary").click()

    def choose(self, option, label):
        self.unfold()
        self.changing(lambda: self.page.locator(f"#option-{option}").select_option(label=label))

    def start_at_once(self):
        self.tap("Start")
        # Not any new version, since someone else may change the lobby meanwhile.
        started = self.page.locator(".lesson, body:not([data-status=lobby])")
        expect(started.first).to_be_attached()
        if self.page.locator(".lesson").count():
            self.changing(lambda: self.tap("Skip"))

    def add_friend(self, name):
        self.page.locator("#friend").fill(name)
        self.changing(lambda: self.page.locator("#friend").press("Enter"))

    def moves(self):
        return self.page.locator(MOVES).locator("visible=true")

    def play(self, pick):
        """Make one move if there is one. `pick` chooses among the offered commands' texts."""
        try:
            for lid in (".cover:not([open]) > summary", "[data-aim]"):
                closed = self.page.locator(lid).locator("visible=true")
                if not self.moves().count() and closed.count():
                    self.take_a_breath()
                    closed.last.click(timeout=3000)
            offered = self.moves().evaluate_all("all => all.map(button => button.dataset.command)")
            if (chosen := pick(offered) if offered else None) is None:
                return False
            version = self.fact("version")
            self.take_a_breath()
            self.moves().nth(offered.index(chosen)).click(timeout=3000)
            expect(self.body).not_to_have_attribute("data-version", version)
        except TimedOut:
            return False  # A clock ran out first.
        return True


def gather(new_phone, game, *names, **options):
    """A lobby with these people in it, the first as its host."""
    host = new_phone(**options).host(game, names[0])
    others = [new_phone(**options).join(host.code, name) for name in names[1:]]
    host.wait_for("seats", len(names))
    return [host, *others]


def start(phones, first="Rami"):
    host = phones[0]
    if first:
        host.unfold()
        host.changing(lambda: host.tap(first))
    host.start_at_once()
    for each in phones:
        each.wait_for("status", "playing")


def willing(seed=0):
    """Picks at random, but never refuses, fouls or votes anyone down, so that games end soon."""
    chance = Random(seed)

    def pick(offered):
        unwilling = ("refuse", "foul", "failed", "ma_bshil")
        keen = [move for move in offered if not any(word in move for word in unwilling)]
        return chance.choice(keen) if keen else None

    return pick


def play_to_the_end(phones, pick=None, unless=lambda: False):
    pick = pick or willing()
    for _ in range(3000):
        if unless():
            return
        if phones[0].fact("status") == "finished":
            break
        if not any([each.play(pick) for each in phones]):  # noqa: C419 - everyone gets a go
            phones[0].page.wait_for_timeout(100)
    for each in phones:
        each.wait_for("status", "finished")

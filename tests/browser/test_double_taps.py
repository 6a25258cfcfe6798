"""S23: one tap, one effect. The page's clock is moved by hand, and never waited for."""

import json
import time

from playwright.sync_api import expect

from games import clock
from games.tables import door, hosting, lobby, play, seating, staging, starting, watching
from tests.accounts.people import registered
from tests.browser.positions import POSITIONS, SPOKEN, phase, set_up, sharing
from tests.games.quiz_night import QuizParty, wedding_pack

DELAY = 300
LATER_TAPS = (50, 350, 700)
END_OF_REPLIES = json.dumps({"type": "end of the replies"})

# Finds the next control of a kind that has not been tried, and opens whatever it lies in.
NEXT_CONTROL = """(tried) => {
    document.querySelectorAll("dialog[open], details[open]").forEach((lid) => {
        lid.close ? lid.close() : (lid.open = false);
    });
    const kindOf = (control) => {
        const { type, move, prompt, ...fields } = JSON.parse(control.dataset.command ?? "{}");
        const place = control.closest("dialog, .cover, .held-seat, .dock, .alerts, .board, .bar");
        const looks = [control.localName, control.classList[0], control.dataset.open];
        const what = type ? [type, move?.type] : [...looks, ...Object.keys(control.dataset)];
        const words = [place.classList[0] ?? place.id, ...what, ...Object.keys(fields)];
        return words.filter(Boolean).join(" ");
    };
    for (const control of document.querySelectorAll("button:enabled, summary, a")) {
        // The list of guests is fetched when it opens, and emptied when this closes it.
        if (control.closest("#guest-list")) continue;
        if (control.closest("[data-repeats]") || tried.includes(kindOf(control))) continue;
        const lids = [];
        let inside = control.localName == "summary" ? control.parentElement : control;
        while ((inside = inside.parentElement.closest("details, dialog"))) lids.push(inside);
        for (const lid of lids) lid.showModal ? lid.showModal() : (lid.open = true);
        if (control.checkVisibility({ visibilityProperty: true })) {
            control.scrollIntoView({ block: "center" });
            const { x, y, width, height } = control.getBoundingClientRect();
            return { kind: kindOf(control), x: x + width / 2, y: y + height / 2 };
        }
        for (const lid of lids) lid.close ? lid.close() : (lid.open = false);
    }
}"""
# Counts what taps reach, and stays on the page when one would leave it.
COUNT_TAPS = """window.reached = [];
addEventListener("click", (event) => {
    const control = event.target.closest("button, summary, a, select, input, label");
    if (control) reached.push(control.outerHTML.slice(0, 100));
    if (control?.matches("a, form[method=post] button:not([type])")) event.preventDefault();
}, true);"""


class SlowLink:
    """Holds each command back until it is told to pass it on."""

    def __init__(self, page):
        self.page, self.held, self.sent, self.is_answered = page, [], [], False
        page.route_web_socket("**/ws/**", self.connect)

    def connect(self, page_end):
        self.server_end = server_end = page_end.connect_to_server()

        def to_server(message):
            (server_end.send if "heartbeat" in message else self.held.append)(message)

        def to_page(message):
            if "end of the replies" in message:
                self.is_answered = True
            else:
                page_end.send(message)

        page_end.on_message(to_server)
        server_end.on_message(to_page)

    def pass_on(self, party):
        for _ in range(100):  # On a busy machine, a command takes a moment to get here.
            if self.held or not self.page.locator(".tapped").count():
                break
            self.page.wait_for_timeout(10)
        self.is_answered, held, self.held = False, self.held, []
        self.sent += held
        for message in [*held, END_OF_REPLIES]:
            self.server_end.send(message)
        until(self.page, lambda: self.is_answered)
        version = party.table.version
        until(self.page, lambda: int(self.page.get_attribute("body", "data-version")) >= version)
        # A command that changes nothing has no new version, and its answer may still be on its way.
        until(self.page, lambda: not self.page.locator(".tapped").count())


def until(page, is_so):
    for _ in range(1500):
        if is_so():
            return
        page.wait_for_timeout(10)
    raise AssertionError("It never happened.")


def with_people_waiting():
    party, _ = set_up("ohshit-turn", ["Rami", "Lea", "Sam", "Omar"])
    party.do(party.host, hosting.HandOver(seat=1))
    party.do(party.people[1], hosting.HandOver(seat=0))
    party.do(party.newcomer(), seating.Queue())
    party.do(party.newcomer(), hosting.Claim(seat=1))
    party.do(party.host, lobby.Settings(locked=True))
    party.do(party.newcomer(), door.Knock())
    party.do(party.host, play.Pause())
    return party, party.players[0]


def too_many():
    party, _ = set_up("blitz-lobby", [f"Guest {number}" for number in range(10)])
    party.do(party.host, lobby.Configure(game="betshil"))
    party.do(party.host, watching.PickPlayers(seats=list(range(8))))
    return party, party.players[0]


def in_a_lesson():
    party, host = as_host("betshil-lobby")
    party.do(party.host, starting.Start(teach=True))
    return party, host


def quiz_night(is_started):
    pack = wedding_pack(registered(f"Rami{clock.now() % 10**6}"))
    party = QuizParty(14, ["Cedars", "Olives"], pack)
    if is_started:
        party.start()
    party.do(None, staging.NotePage())
    return party, pack.owner


def as_host(name):
    party, _ = set_up(name, ["Rami", "Lea", "Sam"])
    return party, party.players[0]


def scenes():
    """Each makes a new table, and names whose phone to tap."""
    for name in POSITIONS:
        yield lambda name=name: set_up(name, ["Rami", "Lea", "Sam", "Omar"])
    for name in ("betshil-lobby", "ohshit-over", "bullshit-roll"):
        yield lambda name=name: as_host(name)
    yield from (with_people_waiting, too_many, in_a_lesson)
    yield from (lambda: quiz_night(False), lambda: quiz_night(True))
    yield lambda: sharing("bullshit", phase("call"), one_phone=True)
    yield lambda: sharing("betshil", phase("battle_join"), one_phone=True)
    yield lambda: sharing("betshil", phase("battle"), one_phone=True)
    yield lambda: sharing("betshil", phase("battle", lambda view: view.battle.beats > 1), **SPOKEN)
    reacting = phase("react", lambda view: all(player.actions for player in view.players))
    yield lambda: sharing("betshil", reacting, one_phone=True, options={"target": 30})


def tap_again_and_again(page, link, party, spot):
    page.evaluate("reached.length = 0")
    link.sent.clear()
    page.mouse.click(spot["x"], spot["y"])
    now = 0
    for moment in sorted([DELAY, *LATER_TAPS]):
        page.clock.run_for(moment - now)
        now = moment
        if moment == DELAY:
            link.pass_on(party)
        else:
            page.mouse.click(spot["x"] + 6, spot["y"] - 6)  # A thumb is never exact.
    page.clock.run_for(1000)
    reached, sent = page.evaluate("reached"), link.sent + link.held
    return [] if len(reached) == 1 and len(sent) <= 1 else [(spot["kind"], reached, sent)]


def test_s23_every_control_of_a_table_tapped_again_and_again_has_one_effect(phone, mirror):
    thumb, tried, problems = phone(mirror), [], []
    page, link = thumb.page, SlowLink(thumb.page)
    page.add_init_script(COUNT_TAPS)
    page.clock.install()
    page.clock.pause_at(time.time() + 60)
    for scene in scenes():
        is_used = True
        while is_used:  # A tap can take other controls away, so the scene is set again for them.
            (party, player), is_used = scene(), False
            thumb.sign_in(player).page.goto(f"/t/{party.code}/")
            until(page, lambda: page.locator("#sync[data-after]").count())
            while spot := page.evaluate(NEXT_CONTROL, tried):
                tried.append(spot["kind"])
                problems += tap_again_and_again(page, link, party, spot)
                is_used |= bool(link.sent)
    assert problems == []
    walked = {word for kind in tried for word in kind.split()}
    assert {"remove", "next", "start", "cover", "refuse", "answer", "play", "turn_away"} <= walked
    assert {"admit", "pick_player", "cancel_start", "leave_out"} <= walked


def test_quick_taps_in_the_picker_all_count_on_a_slow_link(phone, mirror):
    party, host = too_many()
    rami = phone(mirror).sign_in(host)
    link = SlowLink(rami.page)
    rami.page.goto(f"/t/{party.code}/")
    until(rami.page, lambda: rami.page.locator("#sync[data-after]").count())
    for number in (1, 2, 8, 9):
        rami.take_a_breath()
        rami.page.locator("#pick-players").get_by_text(f"Guest {number}").click()
    link.pass_on(party)
    assert [seat for seat, sitter in enumerate(party.table.seats) if sitter.watching] == [1, 2]


def test_s23_a_second_tap_reaches_nothing_on_the_page_that_the_first_one_opened(phone):
    page = phone().page
    page.clock.install()
    page.goto("/")
    page.locator("#name").fill("Rami")
    page.clock.pause_at(time.time() + 60)
    page.locator("button[value=ohshit]").click()
    page.wait_for_url("**/t/**")
    under_the_finger = """() => {
        const { x, y } = JSON.parse(sessionStorage.lastTap);
        return document.elementFromPoint(x, y).localName;
    }"""
    page.clock.run_for(700)
    assert page.evaluate(under_the_finger) == "body"
    page.clock.run_for(200)
    assert page.evaluate(under_the_finger) != "body"


def test_s23_enter_pressed_twice_does_not_skip_the_lobby(phone, mirror):
    party, host = as_host("ohshit-over")
    rami = phone(mirror).sign_in(host)
    rami.page.goto(f"/t/{party.code}/")
    rami.button("Rematch").focus()
    rami.page.keyboard.down("Enter")
    rami.wait_for("status", "lobby")
    rami.button("Start").focus()
    rami.page.keyboard.down("Enter")  # The key is still held, and repeats.
    rami.page.keyboard.up("Enter")
    rami.changing(lambda: rami.tap("Add a bot"))
    expect(rami.body).to_have_attribute("data-status", "lobby")

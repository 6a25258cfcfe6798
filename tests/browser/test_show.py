"""The staging, on pages whose timers the tests advance."""

import re
import time

import httpx
import pytest
from playwright.sync_api import expect

from accounts.models import Token
from decks.starter import load_starter_cards
from tests.browser.inspection import inspect
from tests.browser.phones import MOVES, TV, gather, start, willing
from tests.browser.positions import set_up
from tests.browser.test_without_sockets import Firewall
from tests.games.party import Party
from tests.games.results import RESULTS, before

EARLY = re.compile(r"\bearly\b")
COUNT_NOTES = """window.notes = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { window.notes++; start.call(this, at); };"""

SET_AUDIO_STATE = """(state) =>
    Object.defineProperty(AudioContext.prototype, "state", { value: state, configurable: true })"""


def watching(phone, code):
    """A screen on which time stands still."""
    screen = phone(viewport=TV, color_scheme="dark")
    screen.page.clock.install()
    screen.page.goto(f"/t/{code}/screen/")
    expect(screen.page.locator("#sync")).to_have_attribute("data-after", "0")
    screen.page.clock.pause_at(time.time() + 2)
    return screen


def test_a_tv_is_set_up_with_a_remote_control_and_greets_each_arrival(phone):
    rami, tv = phone().host("blitz"), phone(viewport=TV)
    tv.page.goto(f"/?code={rami.code}")
    for _ in range(20):
        if tv.page.evaluate("document.activeElement.textContent") == "This is the TV":
            break
        tv.page.keyboard.press("ArrowDown")
    tv.page.keyboard.press("Enter")
    tv.sees("True or false, everyone at once.")
    phone().join(rami.code, "Lea")
    tv.sees("Welcome, Lea!")
    assert (tv.page.url.endswith("/screen/"), tv.fact("seats")) == (True, "2")


@pytest.mark.parametrize("game", ["bullshit", "ohshit", "betshil", "blitz", "bluff"])
def test_three_cards_teach_the_game_one_after_another(phone, game):
    rami = phone().host(game)
    for _ in range(2):
        rami.changing(lambda: rami.tap("Add a bot"))
    tv = watching(phone, rami.code)
    rami.tap("Start")
    cards = tv.page.locator(".lesson > li")
    expect(cards).to_have_count(3)
    expect(cards.nth(1)).to_have_class(EARLY)
    rami.page.reload()  # Which shows all three at once.
    assert inspect(rami.page, f"lesson-{game}") == []
    rami.tap("Skip")
    tv.wait_for("status", "playing")
    expect(cards).to_have_count(0)


# Notes when each thing is first seen. With `isEager`, it makes the next move as soon as it can.
WATCH = """([moves, isEager]) => {
    const { prompt } = document.body.dataset;
    const onShow = (what) => [...document.querySelectorAll(what)].find((part) =>
        part.checkVisibility({ visibilityProperty: true }) && !part.closest(".early"));
    // The players stay on a TV's stage, without their scores, and so does the code for latecomers.
    const scenery = ".big-screen :is(.who, .who *, .invite, .qr)";
    window.seen = {};
    setInterval(() => {
        if (document.body.dataset.prompt === prompt) return;
        if (onShow("#show :is(.stamp, .shout)")) seen.result ??= Date.now();
        if (onShow(`.board :not(${scenery}), #dock *, #flags *`)) seen.rest ??= Date.now();
        if (document.body.dataset.prompt > Number(prompt) + 1) {
            seen.moved ??= Date.now();
            if (onShow("#show .moment:not(.brief)")) seen.both = true;
        }
        if (isEager && !seen.moved) (onShow(moves) ?? onShow("[data-aim]"))?.click();
    }, 20);
}"""


def opened(page, path):
    page.goto(path)
    expect(page.locator("#sync")).to_have_attribute("data-after", "0")
    return page


def send(server, party, seat, move=None):
    """As a program would. With no move named, it makes the first that is on offer."""
    token = Token.issue(party.players[seat])
    reply = httpx.post(
        f"{server.url}/api/v1/tables/{party.code}/moves/",
        json={"prompt": party.table.prompt, "move": move or dict(party.offered())[seat]},
        headers={"Authorization": f"Bearer {token}"},
        trust_env=False,
    )
    assert reply.status_code == 200
    return party.table.staging


@pytest.mark.parametrize("game", RESULTS)
def test_no_page_goes_on_before_the_result_is_revealed_on_all_of_them(phone, mirror, game):
    load_starter_cards()
    party, seat, move = before(game, options={"call_seconds": 120} if game == "blitz" else {})
    path = f"/t/{party.code}/"
    pages = [opened(phone(mirror).sign_in(player).page, path) for player in party.players]
    pages.append(tv := opened(phone(mirror, viewport=TV).page, f"{path}screen/"))
    for page in pages:
        page.evaluate(WATCH, [MOVES, page is not tv])
    staging = send(mirror, party, seat, move)
    for page in pages:
        page.wait_for_function("() => seen.moved")
    built_up = {"bullshit": 2200, "blitz": 2000, "betshil": 1500, "ohshit": 0}[game]
    for seen in [page.evaluate("seen") for page in pages]:
        assert staging.starts_at + built_up - 5 <= seen["result"] < staging.revealed_at
        assert seen["rest"] >= staging.revealed_at - 5
        assert "both" not in seen


def test_results_that_programs_rush_through_are_shown_in_turn(phone, mirror):
    load_starter_cards()
    party = Party("bullshit", options={"deck_size": 3}).start()
    party.play_until(lambda table: table.match.views.view.phase == "call")
    tv = opened(phone(mirror, viewport=TV).page, f"/t/{party.code}/screen/")
    for seat in (0, 1):
        while party.view.turn == seat:
            send(
                mirror,
                party,
                seat,
                {"type": "call", "call": "no_bull", "bet": 0} if party.view.fact else None,
            )
            expect(tv.locator("body")).to_have_attribute("data-version", str(party.table.version))
    for name in ("Rami", "Lea"):
        expect(tv.locator("#show .payout:not(.early)")).to_contain_text(name)
        expect(tv.locator("#stage")).to_be_hidden()
    tv.reload()
    expect(tv.locator(".headline")).to_have_text("Sam rolls the die")
    expect(tv.locator(".headline")).to_be_visible()


def test_the_last_fact_is_revealed_before_the_podium(phone):
    phones = rami, _ = gather(phone, "bullshit", "Rami", "Lea")
    rami.choose("deck_size", "3")
    start(phones)
    while rami.fact("status") == "playing":
        [each.play(willing()) for each in phones]
    expect(rami.page.locator(".curtain:has(#show .moment) .result.early")).to_be_attached()
    expect(rami.page.locator(".result .verdict")).not_to_have_class(EARLY)
    expect(rami.button("Rematch")).to_be_visible()


def test_sounds_that_are_asked_for_while_the_audio_is_suspended_are_dropped(phone):
    rami = phone()
    rami.page.add_init_script(COUNT_NOTES)
    rami.host("ohshit").tap("Menu")
    switch = rami.button("Sound and vibration")
    for state, is_heard in (("suspended", False), ("interrupted", False), ("running", True)):
        rami.page.evaluate(SET_AUDIO_STATE, state)
        switch.evaluate("(button) => { button.click(); button.click(); }")
        assert (rami.page.evaluate("notes") > 0) == is_heard


def test_one_press_gives_the_tv_its_sound_and_then_the_phones_are_quiet(phone):
    rami, tv = phone(), phone(viewport=TV)
    Firewall(tv, hangs=False)
    for each in (rami, tv):
        each.page.add_init_script(COUNT_NOTES)
    rami.host("ohshit").changing(lambda: rami.tap("Add a bot"))
    tv.page.goto(f"/t/{rami.code}/screen/")
    rami.tap_in_menu("Sound and vibration")
    rami.tap("Sound and vibration")
    rami.tap("Close")
    assert (rami.page.evaluate("notes") > 0, tv.page.evaluate("notes")) == (True, 0)

    with tv.page.expect_response(lambda reply: "sounding" in (reply.request.post_data or "")):
        tv.page.keyboard.press("Enter")
    tv.page.wait_for_function("() => notes > 6")  # The lobby's music.
    heard = rami.page.evaluate("notes")
    start([rami])
    assert rami.play(willing())
    assert rami.page.evaluate("notes") == heard


def test_the_reactions_tray_closes_after_a_tap(phone):
    rami = phone().host("ohshit")
    rami.page.get_by_label("React").click()
    rami.tap("👏")
    expect(rami.button("👏")).to_be_hidden()


def test_a_tv_is_a_night_scene_whose_buttons_fade_and_whose_set_no_phone_loads(phone):
    rami, tv = phone(), phone(viewport=TV, color_scheme="light")
    asked = {each: [] for each in (tv, rami)}
    for each, urls in asked.items():
        each.page.on("request", lambda request, urls=urls: urls.append(request.url))
    rami.host("ohshit").changing(lambda: rami.tap("Add a bot"))
    rami.start_at_once()
    tv.page.add_init_script("localStorage.theme = 'light'")
    tv.page.clock.install()
    opened(tv.page, f"/t/{rami.code}/screen/")
    expect(tv.page.locator("html")).to_have_css("color-scheme", "dark")
    tv.page.clock.fast_forward(6000)
    expect(tv.button("Sound")).to_have_css("opacity", "0")
    tv.page.keyboard.press("ArrowDown")
    expect(tv.button("Sound")).to_have_css("opacity", "1")
    assert tv.button("Sound").bounding_box()["x"] > 0.85 * TV["width"]  # Clear of the stage.
    assert ["sets/ohshit" in str(urls) for urls in asked.values()] == [True, False]


@pytest.mark.parametrize(
    "position", ["bullshit-call", "ohshit-turn", "betshil-decide", "blitz-reveal", "bluff-pick"]
)
def test_the_simple_view_has_no_bets_scores_or_log(phone, mirror, position):
    load_starter_cards()
    party, player = set_up(position, ["Rami", "Lea", "Sam", "Nour", "Omar", "Mia", "Joe", "Teta"])
    holder = phone(mirror).sign_in(player)
    opened(holder.page, f"/t/{party.code}/")
    seat = party.table.seat_of(player.pk)
    holder.tap("Menu")
    if seat == party.table.host:
        holder.page.locator("#simple-view summary").click()
    holder.page.locator(f"""[data-command*='"simple_view","seat":{seat},']""").click()
    holder.wait_for("simple", "yes")
    holder.page.keyboard.press("Escape")
    expect(
        holder.page.locator(".seats, .story, .bet, .gain").locator("visible=true")
    ).to_have_count(0)
    assert holder.moves().count() and not inspect(holder.page, f"simple-{position}")


# Whether the card's words overflow it as they are, and then when they are a quarter larger.
OVERFLOWS = """(card) => [1, 1.25].map((times) => {
    card.style.setProperty("--words", card.style.getPropertyValue("--words") * times);
    const { paddingTop } = getComputedStyle(card);
    return card.firstElementChild.offsetTop < parseFloat(paddingTop) - 2;
})"""


def test_a_slow_tv_makes_a_card_s_words_as_large_as_will_fit(phone, mirror):
    load_starter_cards()
    party, _player = set_up("bullshit-call", ["Rami", "Lea"])
    tv = phone(mirror, viewport=TV).page
    # Time flies, so every frame is over after one try.
    tv.add_init_script("let now = 0; performance.now = () => (now += 20);")
    card = opened(tv, f"/t/{party.code}/screen/").locator("#stage .fact")
    tv.evaluate("""async () => {
        await document.fonts.ready;
        for (let frame = 0; frame < 12; frame++) await new Promise(requestAnimationFrame);
    }""")
    expect(card.locator(".text").first).to_be_visible()
    assert card.evaluate(OVERFLOWS) == [False, True]

"""Writing a lie on a phone, and the reveal on a TV."""

import re
from itertools import pairwise

from playwright.sync_api import expect

from accounts.models import Token
from decks.starter import load_starter_cards
from games.tables import play
from tests.browser.inspection import inspect, overflowing
from tests.browser.phones import TV, gather, start
from tests.browser.test_connection import Wire
from tests.browser.test_show import opened
from tests.games.party import Party

# What a phone 640 px high has left above its keyboard.
ABOVE_THE_KEYBOARD = 330


def field(phone):
    return phone.page.locator(".lie input")


def lie(phone, text):
    field(phone).fill(text)
    phone.changing(lambda: field(phone).press("Enter"))


def test_typing_stays_in_sight_and_survives_updates_a_reload_and_a_dropped_link(phone):
    rami, lea = phone().host("bluff"), phone(is_mobile=True, has_touch=True)
    wire = Wire(lea)
    lea.join(rami.code, "Lea")
    start([rami, lea], first=None)
    field(lea).press_sequentially("a herd of ")
    keyboard = lea.context.new_cdp_session(lea.page)
    keyboard.send("Input.imeSetComposition", {"text": "جم", "selectionStart": 2, "selectionEnd": 2})
    lea.changing(lambda: rami.tap("Lie for me"))
    keyboard.send("Input.insertText", {"text": "جمال"})
    expect(lea.page.locator(".lie .text [data-preview]")).to_have_text("a herd of جمال")
    for part in (field(lea), lea.page.locator(".lie .text"), lea.page.locator(".clock")):
        box = part.bounding_box()
        assert 0 < box["y"] < box["y"] + box["height"] < ABOVE_THE_KEYBOARD
    assert not inspect(lea.page, "bluff-typing")

    lea.page.reload()
    expect(field(lea)).to_have_value("a herd of جمال")
    connections = wire.connections
    wire.go_silent()
    while wire.connections == connections:
        lea.page.wait_for_timeout(200)
    expect(field(lea)).to_have_value("a herd of جمال")
    field(lea).press("Enter")
    expect(rami.button("A HERD OF جمال")).to_be_visible()


def test_a_refused_lie_stays_in_its_field_and_what_is_typed_is_sent_when_time_runs_out(phone):
    three = rami, lea, sam = gather(phone, "bluff", "Rami", "Lea", "Sam")
    rami.choose("write_seconds", "15 seconds")
    start(three, first=None)
    field(lea).fill("???")
    field(lea).press("Enter")
    lea.sees("That says nothing yet.")
    expect(field(lea)).to_have_value("???")
    field(lea).fill("half a thou")
    expect(rami.button("HALF A THOU")).to_be_visible(timeout=20_000)
    assert sam.page.locator(".picks li").count() == 4


def test_the_tv_unmasks_each_lie_in_turn_and_then_the_truth(phone, mirror):
    load_starter_cards()
    party = Party("bluff", options={"pick_seconds": 120}).start()
    for seat, text in enumerate(["Teta's slippers", "a very long sigh", "parking"]):
        party.move(seat, {"type": "write", "text": text})
    slippers, parking = map(party.view.choices.index, ["TETA'S SLIPPERS", "PARKING"])
    party.move(0, {"type": "pick", "choice": parking})
    party.move(2, {"type": "pick", "choice": slippers})
    tv, lea = phone(mirror, viewport=TV, color_scheme="dark").page, phone(mirror)
    opened(tv, f"/t/{party.code}/screen/")
    opened(lea.sign_in(party.players[1]).page, f"/t/{party.code}/")
    lea.changing(lambda: lea.tap("Like TETA'S SLIPPERS"))
    lea.tap("TETA'S SLIPPERS")

    problems = []
    for number, told in enumerate(["PARKING.*Rami.*Sam", "SLIPPERS.*Lea.*Sam.*Rami", "Nobody"]):
        act = tv.locator(".act").nth(number)
        expect(act.locator(":scope > :last-child")).not_to_contain_class("early")
        assert re.search(told, act.text_content(), re.S)
        assert tv.locator(".act:not(.early)").locator("visible=true").count() == 1
        expect(tv.locator(".round-summary")).to_be_hidden()
        problems += overflowing(tv, f"bluff-act-{number}-tv")
        problems += overflowing(lea.page, f"bluff-act-{number}")
    expect(tv.locator(".round-summary")).to_be_visible()
    lea.sees("Fooled!")
    assert not problems


def test_on_one_phone_each_writes_and_picks_under_a_cover(phone):
    rami = phone().host("bluff")
    rami.changing(lambda: rami.tap("We share one phone"))
    rami.add_friend("Lea")
    start([rami], first=None)

    def uncover(name):
        rami.take_a_breath()
        rami.page.get_by_text(f"For {name} only.").click()

    for name, text in [("Rami", "pickles"), ("Lea", "a goat")]:
        expect(field(rami)).to_be_hidden()
        uncover(name)
        expect(field(rami)).to_have_value("")
        assert not inspect(rami.page, f"bluff-shared-{name}")
        lie(rami, text)
    uncover("Rami")
    rami.changing(lambda: rami.tap("Like A GOAT"))
    assert not inspect(rami.page, "bluff-shared-pick")
    rami.changing(lambda: rami.tap("A GOAT"))
    expect(rami.button("PICKLES")).to_be_hidden()
    uncover("Lea")
    rami.changing(lambda: rami.tap("PICKLES"))
    rami.tap("Next")
    rami.sees("Round 2 of 8")


def test_a_reveal_that_is_under_way_loses_the_answer_of_an_account_that_is_deleted(phone, mirror):
    load_starter_cards()
    party = Party("bluff", ["Rami", "Lea", "Sam", "Nour"], options={"pick_seconds": 120}).start()
    while party.view.number < 2:
        party.do(party.host, play.Skip())
    subject = party.view.question.subject
    for seat in range(4):
        party.move(seat, {"type": "write", "text": "zqtruth" if seat == subject else f"lie {seat}"})
    liars = [seat for seat in range(4) if seat != subject]
    for seat, other in pairwise(liars):
        party.move(seat, {"type": "pick", "choice": party.view.choices.index(f"LIE {other}")})
    tv, last = phone(mirror, viewport=TV).page, phone(mirror).sign_in(party.players[liars[-1]])
    opened(tv, f"/t/{party.code}/screen/")
    opened(last.page, f"/t/{party.code}/")
    last.tap(f"LIE {liars[0]}")
    show = tv.locator("#show")
    expect(show).to_contain_text("ZQTRUTH")
    program = {"Authorization": f"Bearer {Token.issue(party.players[subject])}"}
    assert tv.request.post("/api/v1/me/delete/", headers=program, data={}).ok
    expect(show.filter(has_text=f"LIE {liars[0]}").filter(has_not_text="ZQTRUTH")).to_have_count(1)

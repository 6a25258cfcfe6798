"""Covers, and controls that keep their places."""

import pytest
from playwright.sync_api import expect

from games.tables import seating
from tests.browser.inspection import inspect
from tests.browser.positions import SPOKEN, phase, set_up, sharing


def at(phone, mirror, party, player):
    rami = phone(mirror).sign_in(player)
    rami.page.goto(f"/t/{party.code}/")
    return rami


def test_while_a_cover_is_open_nobody_elses_buttons_are_live_and_its_lid_stays_put(phone, mirror):
    rami = at(phone, mirror, *sharing("bullshit", phase("call", lambda view: view.turn == 0)))
    lid, others = rami.page.locator(".cover > summary"), rami.page.locator(".dock .row button")
    place = lid.bounding_box()
    lid.click()
    expect(rami.page.locator(".peek")).to_be_visible()
    assert (lid.bounding_box(), others.locator("visible=true").count()) == (place, 0)
    fact, dock = (rami.page.locator(part).first.bounding_box() for part in (".fact .text", ".dock"))
    assert fact["y"] + fact["height"] <= dock["y"]
    assert inspect(rami.page, "cover-open") == []

    rami.changing(lambda: rami.page.locator(".faces button").first.click())
    expect(rami.page.locator(".peek")).to_be_hidden()
    assert others.locator("visible=true").count() == others.count() > 0

    lid.click()
    rami.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(rami.page.locator(".peek")).to_be_hidden()


def boxes(locator):
    return [each.bounding_box() for each in locator.all()]


def test_a_refusal_moves_no_other_button(phone, mirror):
    rami = at(phone, mirror, *sharing("betshil", phase("battle_join"), one_phone=True))
    buttons = rami.page.locator(".dock button")
    before = boxes(buttons)
    rami.changing(lambda: rami.tap("Rami refuses"))
    expect(rami.button("Rami refuses")).to_be_disabled()
    assert boxes(buttons) == before
    assert inspect(rami.page, "one-phone-refused") == []


def test_one_players_answer_moves_no_other_players_buttons(phone, mirror):
    rami = at(phone, mirror, *sharing("betshil", phase("battle_join")))
    first, last = (rami.page.locator(".held-seat").nth(n).get_by_role("button") for n in (0, 2))
    before = boxes(first)
    rami.changing(last.first.click)
    assert boxes(first) == before != []


def test_the_buzzer_has_one_place_on_a_phone_shared_by_three(phone, mirror):
    all_in = phase("battle", lambda view: len(view.battle.alive) == 5 and not view.battle.beats)
    party, player = sharing("betshil", all_in, **SPOKEN)
    rami, places = phone(mirror).sign_in(player), []

    def look(name):
        rami.page.goto(f"/t/{party.code}/")
        places.append(rami.page.locator(".buzzer").bounding_box())
        assert not name or inspect(rami.page, name) == []

    for beat in range(6):
        look("shared-buzzer" if beat == 5 else None)
        party.move(party.view.battle.turn, {"type": "answer"})
    assert rami.page.locator(".fouls .chip").locator("visible=true").count() == 3
    rami.page.locator(".fouls summary").first.click()
    assert inspect(rami.page, "shared-fouls") == []
    party.move(*next((seat, move) for seat, move in party.offered() if move["type"] == "foul"))
    look("shared-foul-vote")
    assert places == [places[0]] * 7


def test_add_a_bot_and_the_switches_stay_put_as_the_lobby_changes(phone):
    rami = phone().host("ohshit")
    chips = rami.page.locator(".players > .chips > .chip")
    rami.button("Add a bot").scroll_into_view_if_needed()
    before = boxes(chips)
    for name in ("Add a bot", "We share one phone", "Add a bot"):
        rami.changing(lambda name=name: rami.tap(name))
    # A page scrolls by whole pixels.
    assert boxes(chips) == [pytest.approx(box, abs=0.5) for box in before]


def test_removing_handing_over_and_leaving_ask_first_and_name_who_goes(phone, mirror):
    party, host = set_up("bullshit-lobby", ["Rami", "Lea"])
    party.do(party.people[1], seating.AddFriend(name="Teta"))
    party.do(party.host, seating.AddFriend(name="Jiddo"))
    rami = phone(mirror).sign_in(host)
    rami.page.add_init_script("window.asked = []; confirm = (text) => !asked.push(text)")
    rami.page.goto(f"/t/{party.code}/")
    rami.tap("Remove Lea")
    rami.tap_in_menu("Make host")
    rami.tap("Leave the table")
    rami.tap("Close")
    rami.changing(lambda: rami.tap("Add a bot"))
    isolates = dict.fromkeys([0x2068, 0x2069])
    assert [text.translate(isolates) for text in rami.page.evaluate("asked")] == [
        "Remove Lea? The friends on that phone leave too: Teta",
        "Make Lea the host?",
        "Leave the table? The friends on that phone leave too: Jiddo",
    ]
    assert (len(party.table.seats), party.table.host) == (5, 0)

"""Writing cards in the lobby, on real phones."""

from playwright.sync_api import expect

from tests.browser.inspection import inspect
from tests.browser.phones import gather, start

TWIN = "I have a twin in Zahlé."


def test_a_card_is_written_changed_dealt_and_credited(phone):
    phones = rami, lea = gather(phone, "blitz", "Rami", "Lea")
    field, idea = lea.page.locator("[data-new]"), lea.page.locator("[data-ideas]")
    expect(idea).not_to_be_empty()
    first_idea = idea.inner_text()
    lea.tap("Another idea")
    expect(idea).not_to_have_text(first_idea)

    field.press_sequentially("I have a tw")
    rami.sees("Still writing: Lea")
    rami.changing(lambda: rami.tap("Add a bot"))
    lea.wait_for("seats", 3)
    lea.page.keyboard.type("in.")
    for title, game in (("Oh Sh*t!", "ohshit"), ("Blitz", "blitz")):
        rami.tap(title)
        lea.wait_for("game", game)
    expect(field).to_have_value("I have a twin.")
    lea.button("It's a lie").dblclick()
    lea.sees("Now try a true one")
    expect(field).to_have_value("")
    rami.sees("1 card written")
    expect(rami.page.locator("#still-typing")).to_be_hidden()

    lea.page.get_by_text("My cards: 1 of 10").click()
    lea.page.get_by_label("Card 1", exact=True).fill(TWIN)
    lea.changing(lambda: lea.page.keyboard.press("Tab"))
    assert inspect(lea.page, "writing") == []
    assert "twin" not in rami.page.content()

    start(phones, first=None)
    for label in ("No Bull", "Next"):
        for each in phones:
            each.tap(label)
    rami.sees(TWIN)
    rami.sees("Written by Lea")
    lea.sees("You wrote this one.")
    assert inspect(lea.page, "writers-side") == []
    rami.tap("No Bull")
    expect(lea.page.locator(".feats")).to_contain_text("Lea fooled Rami")


def test_on_a_shared_phone_what_was_written_is_out_of_sight_when_it_is_passed(phone):
    rami = phone().host("betshil")
    rami.add_friend("Teta")
    rami.page.get_by_text("Write a dare").click()
    rami.page.get_by_text("For Teta only").click()
    rami.page.locator(".desk[open] [data-new]").fill("Sing like Fairuz.")
    assert inspect(rami.page, "writing-shared") == []
    rami.tap("It takes nerve")
    expect(rami.page.locator(".desk[open]")).to_have_count(0)
    expect(rami.page.locator(".roster li", has_text="Teta").first).to_contain_text("1 card written")
    expect(rami.page.locator(".written > textarea")).to_be_hidden()


def test_a_long_card_shows_whole_and_takes_a_story_and_a_translation(phone):
    phones = rami, lea = gather(phone, "blitz", "Rami", "Lea")
    field = lea.page.locator("[data-new]")
    field.fill("J’ai dormi toute une nuit dans une gare, " * 4)
    assert field.evaluate("(box) => box.scrollHeight <= box.clientHeight + 1")
    lea.page.get_by_text("Story, language and translations").click()
    lea.page.get_by_label("The story behind it").fill("J’avais raté le train.")
    lea.page.get_by_label("It is written in").select_option("fr")
    rami.changing(lambda: rami.tap("Add a bot"))
    lea.wait_for("seats", 3)
    lea.page.get_by_label("Translation: English").fill("I once slept in a station.")
    lea.page.get_by_label("Its story: English").fill("I had missed the train.")
    assert inspect(lea.page, "writing-more") == []
    lea.tap("It's true")
    expect(field).to_have_value("")
    start(phones, first=None)
    for label in ("No Bull", "Next"):
        for each in phones:
            each.tap(label)
    rami.sees("I once slept in a station.")
    rami.tap("No Bull")
    rami.sees("I had missed the train.")


def test_an_edit_outlasts_a_start_and_registering_keeps_the_cards(phone):
    phones = rami, lea = gather(phone, "blitz", "Rami", "Lea")
    lea.page.locator("[data-new]").fill("I snore.")
    lea.tap("It's true")
    lea.page.get_by_text("My cards: 1 of 10").click()
    lea.page.get_by_label("Card 1", exact=True).fill("I snore in Fren")
    rami.sees("Still writing: Lea")
    start(phones, first=None)
    rami.tap_in_menu("End the game")
    rami.tap("Rematch")
    expect(lea.page.get_by_label("Card 1", exact=True)).to_have_value("I snore in Fren")

    lea.page.get_by_role("link", name="Register to keep").click()
    lea.page.get_by_label("Username").fill("lea-the-snorer")
    for field in lea.page.locator("[type=password]").all():
        field.fill("cedar and thyme")
    lea.page.keyboard.press("Enter")
    lea.sees("Your cards are in My packs")


def test_a_half_written_card_and_a_half_made_change_outlast_a_reload(phone):
    rami, lea = gather(phone, "blitz", "Rami", "Lea")
    field = lea.page.locator("[data-new]")
    field.fill("I have a tw")
    lea.page.reload()
    expect(field).to_have_value("I have a tw")
    rami.sees("Still writing: Lea")

    lea.tap("It's true")
    lea.page.get_by_text("My cards: 1 of 10").click()
    lea.page.get_by_label("Card 1", exact=True).fill(TWIN)
    lea.page.reload()
    expect(lea.page.locator(".written > textarea")).to_have_js_property("defaultValue", TWIN)
    expect(field).to_have_value("")
    expect(rami.page.locator("#still-typing")).to_be_hidden()

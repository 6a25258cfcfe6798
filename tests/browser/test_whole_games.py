"""Each game, by tapping, from the home page to the end screen."""

from playwright.sync_api import expect

from tests.browser.phones import gather, play_to_the_end, start


def everyone_sees_the_same_result(phones):
    expect(phones[0].page.locator(".result h2")).to_be_visible()
    verdict = phones[0].page.locator(".result h2").inner_text()
    assert "win" in verdict
    for each in phones:
        expect(each.page.locator(".result h2")).to_have_text(verdict)
        expect(each.page.locator(".standings tbody tr")).to_have_count(len(phones))


def test_friends_play_bullshit_and_then_a_rematch(phone):
    phones = rami, lea = gather(phone, "bullshit", "Rami", "Lea")
    rami.choose("deck_size", "3")
    start(phones)
    play_to_the_end(phones)
    everyone_sees_the_same_result(phones)
    lea.sees("take the game")

    rami.tap("Rematch")
    lea.wait_for("status", "lobby")
    lea.sees("1 win tonight")
    expect(lea.page.locator("#option-deck_size")).to_have_text("3")


def test_friends_play_ohshit_and_then_another_game(phone):
    phones = rami, lea = gather(phone, "ohshit", "Rami", "Lea")
    rami.choose("rising_tide", "1")
    start(phones)
    play_to_the_end(phones)
    everyone_sees_the_same_result(phones)
    lea.sees("The last one standing.")
    # The log came a line at a time, and is what a fresh page has.
    told = lea.page.locator(".log li").all_text_contents()
    lea.page.reload()
    expect(lea.page.locator(".log li")).to_have_text(told)
    assert len(told) == 8

    rami.tap("Play BETSHIL!?")
    lea.wait_for("game", "betshil")
    lea.sees("Write a dare")


def test_friends_play_betshil(phone):
    phones = gather(phone, "betshil", "Rami", "Lea", "Sam")
    phones[0].choose("target", "3")
    start(phones)
    play_to_the_end(phones)
    everyone_sees_the_same_result(phones)
    phones[1].sees("The first to reach the target score.")

"""Getting a seat, keeping it and losing it."""

from playwright.sync_api import expect

from tests.browser.phones import gather, play_to_the_end, start, willing


def hand(phone):
    phone.page.locator(".dock #dock").wait_for()
    return phone.page.locator(".hand .poo-card").all_inner_texts()


def test_s2_a_player_comes_back_to_the_same_seat_and_hand(phone):
    phones = _, lea = gather(phone, "ohshit", "Rami", "Lea")
    start(phones)
    cards, link = hand(lea), lea.page.url
    assert len(cards) == 5
    lea.page.reload()
    assert hand(lea) == cards

    lea.page.get_by_role("link", name="Home").click()
    lea.page.go_back()
    assert hand(lea) == cards

    lea.page.close()
    lea.page = lea.new_tab()
    lea.page.goto("/")
    lea.page.get_by_role("link", name="Back to your table").click()
    expect(lea.page).to_have_url(link)
    assert (hand(lea), lea.fact("seat")) == (cards, "1")


def test_s3_a_player_in_another_browser_asks_for_their_seat(phone):
    phones = rami, in_chat_app = gather(phone, "ohshit", "Rami", "Lea")
    start(phones)
    cards, lea = hand(in_chat_app), phone()
    lea.page.goto(rami.page.url)
    lea.page.get_by_role("link", name="Get a seat").click()
    lea.tap("Lea")
    lea.sees("Open the table in the browser that you used before")
    assert hand(lea) == []

    in_chat_app.tap("Give them the seat")
    lea.wait_for("seat", 1)
    in_chat_app.sees("Your seat has moved to another browser.")
    assert (hand(lea), hand(in_chat_app)) == (cards, [])


def test_s5_the_next_player_gets_the_hosts_controls(phone):
    phones = rami, lea, _ = gather(phone, "ohshit", "Rami", "Lea", "Sam")
    rami.tap_in_menu("Leave the table")
    lea.tap("Add a bot")
    start(phones[1:], first="Lea")


def test_s10_two_taps_make_one_move_and_both_tabs_show_it(phone):
    phones = rami, _ = gather(phone, "bullshit", "Rami", "Lea")
    start(phones)
    other_tab = rami.new_tab()
    other_tab.goto(rami.page.url)
    version = int(rami.fact("version"))
    rami.page.bring_to_front()
    rami.button("Blue deck").dblclick(delay=40)
    for tab in (rami.page, other_tab):
        expect(tab.get_by_role("button", name="Roll")).to_be_visible()
        expect(tab.locator("body")).to_have_attribute("data-version", str(version + 1))


def test_s13_any_name_appears_as_typed_and_two_sams_differ(phone):
    names = ["Rami", "D'Arcy", "ليلى", "🦄🦄", "<b>Sam</b>", "Sam", "Sam"]
    phones = gather(phone, "ohshit", *names)
    start(phones, first="ليلى")
    page = phones[0].page
    assert page.locator(".seat .name bdi").all_inner_texts() == names
    assert page.locator(".seat .name").all_text_contents()[-2:] == ["Sam1", "Sam2"]
    page.get_by_text("What happened").click()
    line = page.locator(".log li")
    assert line.inner_text() == "ليلى goes first."
    assert line.locator("bdi").bounding_box()["x"] == line.bounding_box()["x"]


def test_s14_a_code_works_in_lower_case_with_spaces(phone):
    rami = phone().host("ohshit")
    assert phone().join(" ".join(rami.code.lower()), "Lea").code == rami.code


def test_s18_the_host_skips_and_then_removes_a_wanderer_who_can_come_back(phone):
    phones = rami, lea = gather(phone, "ohshit", "Rami", "Lea")
    start(phones, first="Lea")
    rami.tap_in_menu("Skip this turn")
    rami.sees("turn was skipped")
    assert rami.play(willing())
    rami.tap_in_menu("Remove")
    rami.sees("Your turn: pick a card.")
    lea.sees("The host removed you from the table.")
    lea.tap("Take my seat back")
    lea.sees("Your hand")


def test_a_late_arrival_watches_and_sits_down_for_the_next_game(phone):
    phones = rami, _ = gather(phone, "ohshit", "Rami", "Lea")
    rami.choose("rising_tide", "1")
    start(phones)
    nour = phone()
    nour.page.goto(rami.page.url)
    nour.sees("Rami's turn")
    nour.page.get_by_role("link", name="Get a seat").click()
    nour.page.get_by_label("Your name").fill("Nour")
    nour.tap("Sit down for the next game")
    nour.sees("will get a seat in the next game")
    play_to_the_end(phones)
    rami.tap("Rematch")
    nour.wait_for("seat", 2)


def test_a_swap_keeps_half_typed_text_and_the_focus(phone):
    rami = phone().host("ohshit")
    field = rami.page.get_by_label("A friend who will share this phone")
    field.fill("Te")
    phone().join(rami.code, "Lea")
    rami.wait_for("seats", 2)
    expect(field).to_have_value("Te")
    expect(field).to_be_focused()

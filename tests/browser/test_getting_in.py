"""Small things between a guest and their seat."""

import pytest
from playwright.sync_api import expect

from games import models
from games.tables import hosting, seating
from tests.browser.inspection import inspect
from tests.browser.positions import set_up

NARROW = {"width": 320, "height": 568}


def test_s27_a_whole_invitation_pasted_into_the_code_box_finds_the_table(phone):
    rami = phone().host("ohshit")
    pasted = f"We are all at Teta's tonight, bring your phone and play with us: {rami.page.url} 🎉"
    lea = phone()
    lea.page.goto("/")
    lea.page.locator("#code").focus()
    lea.page.keyboard.insert_text(pasted)
    lea.tap("Join")
    expect(lea.page).to_have_url(rami.page.url)


def test_the_go_key_in_the_name_field_opens_no_table(phone):
    rami = phone()
    rami.page.goto("/")
    rami.page.locator("#name").fill("Rami")
    rami.page.locator("#name").press("Enter")
    rami.sees("Now choose a game.")
    rami.page.locator("button[value=betshil]").click()
    rami.wait_for("game", "betshil")


def test_the_tvs_lobby_shows_where_to_type_the_code(phone, mirror):
    tv = phone(mirror, viewport={"width": 1920, "height": 1080})
    tv.page.goto(f"/t/{set_up('bullshit-lobby')[0].code}/screen/")
    tv.sees("Type the code at http://sahra.example:8000")


@pytest.mark.parametrize("language", ["en", "fr", "ar"])
def test_a_narrow_phone_has_navigation_that_is_easy_to_hit_and_room_for_notices(
    phone, mirror, language
):
    party, _ = set_up("ohshit-turn")
    party.do(party.host, hosting.HandOver(seat=party.table.match.views.waiting[0]))
    for name in ("Nour", "Omar", "Marie-Antoinette Khoury"):
        party.do(party.newcomer(name), seating.Queue())
    page = phone(mirror, viewport=NARROW, locale=language)
    page = page.sign_in(party.players[party.table.host]).page
    for path in ("/", f"/t/{party.code}/"):
        page.goto(path)
        for control in page.locator(".bar :is(a, .round), #title button").all():
            box = control.bounding_box()
            assert min(box["width"], box["height"]) >= 44, control.inner_html()
        assert inspect(page, f"narrow-{len(path)}-{language}") == []


def test_dates_are_in_the_viewers_time_zone(phone, mirror):
    party, player = set_up("ohshit-over", ["Rami", "Lea"])
    match = party.table.match.id
    models.Match.objects.filter(pk=match).update(started_at=1_798_759_800_000)  # 23:30 UTC.
    for zone, day, time in [
        ("Asia/Beirut", "Jan 1, 2027", "1:30"),
        ("America/Toronto", "Dec 31, 2026", "6:30"),
    ]:
        page = phone(mirror, timezone_id=zone).sign_in(player).page
        page.goto("/matches/")
        expect(page.locator("time").first).to_contain_text(day.split(" ", 1)[1])
        expect(page.locator("time").last).to_contain_text(time)
        page.goto(f"/matches/{match}/")
        expect(page.locator("time")).to_contain_text(f"{day}, {time}")


def test_the_wake_lock_is_asked_for_again_during_a_tap(phone):
    """WebKit refuses it otherwise."""
    rami = phone()
    rami.page.add_init_script("""window.locks = 0;
        navigator.wakeLock.request = async () => {
            if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
            return { released: !++locks };
        }""")
    rami.host("ohshit")
    for _ in range(2):
        rami.changing(lambda: rami.tap("Add a bot"))
    assert rami.page.evaluate("locks") == 1


def test_s25_an_open_lobby_shows_the_laptops_new_address_by_itself(phone, mirror):
    party, host = set_up("bullshit-lobby", ["Rami"])
    page = phone(mirror).sign_in(host).page

    def as_it_was_on_the_old_network(route):
        reply = route.fetch()
        route.fulfill(response=reply, body=reply.text().replace("sahra.example", "old.example"))

    page.route(f"**/t/{party.code}/", as_it_was_on_the_old_network)
    page.clock.install()
    page.goto(f"/t/{party.code}/")
    link, picture = page.locator(".board .link"), page.locator(".board .qr")
    expect(link).to_contain_text("old.example")
    page.clock.fast_forward(10_000)
    expect(link).to_have_text(f"http://sahra.example:8000/t/{party.code}/")
    assert "sahra.example" in picture.get_attribute("src")

"""The steps in docs/adding-a-game.md are enough: Olives exists only in tests/fourth_game."""

import pytest
from playwright.sync_api import expect

from tests.browser.phones import play_to_the_end, start
from tests.games.programs import at_a_table
from tests.server import Server


@pytest.fixture
def olives(new_data):
    with Server(new_data, DJANGO_SETTINGS_MODULE="tests.fourth_game.settings") as running:
        yield running
    assert "Traceback" not in running.log.read_text()


def test_a_fourth_game_gets_a_table_a_bot_and_a_history(phone, olives):
    rami = phone(olives).host("olives")
    rami.tap("Rules")
    rami.sees("Take one olive or two.")
    rami.tap("Close")
    rami.choose("olives", "5")
    rami.changing(lambda: rami.tap("Add a bot"))
    start([rami])
    play_to_the_end([rami])
    rami.sees("Zaatar took")
    rami.sees("The last olive.")

    match = rami.page.goto(f"/t/{rami.code}/match/").url
    rami.page.goto("/matches/")
    expect(rami.page.locator("main")).to_contain_text("Olives")
    rami.page.goto(f"{match}replay/")
    rami.sees("In the bowl: 5")


def test_a_fourth_game_gets_the_api(olives):
    rami, lea = at_a_table(olives, "olives", options={"olives": 3})
    assert rami.table["moves"] == [{"type": "take", "count": 1}, {"type": "take", "count": 2}]
    rami.move()
    lea.move()
    table = rami.move()
    assert (table["winners"], table["view"]["eaten"]) == ([0], [2, 1])

    assert rami.http.get("matches/").json()["results"][0]["game"] == "olives"
    assert "took" in rami.http.get(f"matches/{table['match']}/events/").text
    assert "olives" in rami.http.get(f"players/{table['seats'][0]['player']}/stats/").text
    assert rami.http.get("leaderboards/olives/").status_code == 200
    assert "Olives" in rami.http.get("games/").text
    assert "OlivesView" in rami.http.get("schema/").text

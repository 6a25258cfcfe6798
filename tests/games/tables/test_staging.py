"""The pages take time to reveal a result. No clock loses by it, and no program waits for it."""

import re

import pytest

from games.screen.painter import Painter
from games.tables import leaving, lobby, play, seating, staging
from tests.games.party import Party
from tests.games.results import RESULTS, before
from tests.games.test_wordings import page_for, until, wordings_on

pytestmark = pytest.mark.usefixtures("packs")


def tv(table):
    return Painter("en").paint(table, None)


@pytest.mark.parametrize("game", RESULTS)
def test_a_clock_begins_once_the_result_has_been_revealed(game):
    party, seat, move = before(game)
    party.do(party.host, lobby.Settings(turn_seconds=15))
    table = party.move(seat, move)
    assert table.staging.revealed_at >= party.now + 2000
    assert table.due_at - table.staging.revealed_at == (10_000 if game == "blitz" else 15_000)


@pytest.mark.parametrize("game", RESULTS)
def test_a_result_has_a_second_on_show_after_its_last_cue(game):
    party, seat, move = before(game)
    moment = tv(party.move(seat, move))["moments"].split("<template")[1]
    cues = map(int, re.findall(r'data-at="(\d+)"', moment))
    assert int(re.search(r'reveal-time="(\d+)"', moment)[1]) - max(cues, default=0) >= 1000


def test_a_program_goes_on_at_once_and_the_next_clock_is_still_whole():
    party, seat, move = before("blitz")
    revealed_at = party.move(seat, move).staging.revealed_at
    table = [party.move(seat, {"type": "next"}) for seat in range(3)][-1]
    assert (table.view_in((), None).number, table.due_at) == (2, revealed_at + 20_000)
    assert "<template" in tv(table)["moments"]
    assert "data-latest" not in tv(table)["moments"]


def test_programs_cannot_leave_the_pages_far_behind():
    party, *_ = before("bullshit")
    party.play_until(lambda table: not table.running, timeouts=0)
    assert 0 < party.table.staging.revealed_at - party.now < staging.LONGEST_WAIT


def test_a_table_with_no_page_keeps_its_own_time():
    party = Party("blitz").start()
    assert party.do(party.host, play.Skip()).due_at == party.now + 10_000
    page_for(party, 0, "en", f"/t/{party.code}/poll/")
    party.do(party.host, play.Skip())
    assert party.do(party.host, play.Skip()).due_at == party.now + 13_500


def test_a_bot_waits_for_the_reveal():
    party, seat, move = before("bullshit")
    party.do(party.people[seat + 1], leaving.Leave())
    table = party.move(seat, move)
    assert table.due_at > table.staging.revealed_at > party.now


def test_a_reveal_from_before_the_machine_s_clock_went_back_holds_up_nothing():
    party, seat, move = before("blitz")
    party.move(seat, move)
    assert party.wait(-3600).due_at == party.now + 10_000


def test_a_page_that_is_opened_during_a_reveal_comes_with_its_curtain_down():
    party, seat, move = before("bullshit")
    assert "curtain" not in page_for(party, 0, "en")
    party.now += 10_000  # However long the test takes.
    party.move(seat, move)
    assert 'class="table curtain"' in page_for(party, 0, "en")


def test_a_shared_phone_reveals_a_fact_in_its_caller_s_language_and_only_once():
    party = Party("bullshit", ["Rami"])
    party.do(party.host, seating.AddFriend(name="Teta", language="ar"))
    party.start().do(None, staging.NotePage())
    for language in ("en", "ar", "en"):
        until(party, "call")
        page = page_for(party, 0, "en")
        assert (wordings_on(page)[0][1], "<template" in page) == (language, False)
        page = page_for(until(party, "roll"), 0, "en")
        assert wordings_on(page)[0][1] == language
        assert wordings_on(page.partition("<template")[2])[0][1] == language
        party.now += 10_000


def is_a_redraw(step):
    return any(getattr(event, "outcome", "") == "redrawn" for event in step.events)


@pytest.mark.parametrize(
    ("kind", "also", "battles", "region", "line"),
    [
        ("foul_dismissed", bool, "spoken", "stage", r"The answer from <bdi>\w+</bdi> stands"),
        ("rode_along", bool, "screen", "moments", r'</bdi> rode along. <b dir="ltr">\+2'),
        ("rode_along", bool, "screen", "stage", r'</bdi> rode along. <b dir="ltr">\+2'),
        ("settled", is_a_redraw, "screen", "stage", r"<bdi>\w+</bdi> played Redraw"),
    ],
)
def test_the_tv_which_has_no_log_tells_of_it(kind, also, battles, region, line):
    party, seat, move = before("betshil", kind, also, options={"battles": battles, "target": 30})
    assert re.search(line, tv(party.move(seat, move))[region])

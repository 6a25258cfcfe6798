"""At a crowded table, a change is sent only to the phones that show it."""

import pytest

from games.screen import crowd
from games.screen.languages import Screen
from games.screen.painter import Painter, paint_afresh
from games.tables import hosting, leaving, lobby, play, seating, teams
from tests.games.occasions.nights import blitz
from tests.games.party import Party
from tests.games.quiz_night import QuizParty
from tests.games.test_secrecy import with_other_secrets

pytestmark = pytest.mark.usefixtures("packs")


def test_a_call_or_an_arrival_concerns_no_other_guest():
    party = QuizParty(14).start()
    before = party.table
    assert crowd.concerned(before, party.call(5, right=True)) == {party.people[6].id}
    before, late = party.table, party.welcome("Nour")
    assert crowd.concerned(before, party.table) == {late.id, party.host.id}
    assert crowd.concerned(before, party.go_on().table) is None


def test_no_phone_that_is_passed_over_would_have_shown_anything_new():
    party, screen = QuizParty(14, ["Cedars", "Olives"]), Screen("en", ("en",))
    host, guests = party.host, party.people[1:6]
    changes = [
        lambda: party.welcome("Nour"),
        lambda: party.do(guests[0], teams.PickTeam(team=1)),
        lambda: party.do(host, seating.Rename(seat=2, name="Lea")),
        lambda: party.do(host, hosting.NameDeputy(seat=3)),
        lambda: party.do(host, leaving.Remove(seat=9)),
        party.start,
        lambda: party.call(1, right=True),
        lambda: party.lose_connection(2),
        lambda: party.lose_connection(party.table.host),
        lambda: party.do(host, play.ShowStandings()),
        lambda: party.do(host, seating.Rename(seat=0, name="Sam")),
        lambda: party.do(host, play.Pause()),
        lambda: party.do(host, play.Resume()),
        party.go_on,
        lambda: party.do(host, lobby.Settings(clean=False)),
        party.play_to_the_end,
    ]
    passed_over = 0
    for number, change in enumerate(changes):
        before = party.table
        change()
        after = party.table
        told = crowd.concerned(before, after)
        for guest in (each.id for each in guests if told is not None and each.id not in told):
            old, new = (paint_afresh(table, guest, screen) for table in (before, after))
            assert [name for name in new if new[name] != old[name]] == [], number
            passed_over += 1
    assert passed_over > 10


def test_no_screen_of_a_crowd_depends_on_anothers_call_or_on_an_answer_to_come():
    party, screen = QuizParty(14, ["Cedars", "Olives"]).start(), Screen("en", ("en",))
    table = party.all_call().go_on(2).all_call().table
    for player, seat in ((None, None), (party.host.id, None), (party.people[1].id, 0)):
        twin = with_other_secrets(table, seat)
        assert twin.match.state.calls != table.match.state.calls
        assert paint_afresh(twin, player, screen) == paint_afresh(table, player, screen)


def test_a_guest_s_phone_follows_the_evening_s_board_when_nothing_else_changes():
    """Once few enough are left for a smaller game, the board suggests one."""
    party = blitz(blitz(Party("blitz", [f"Guest {n}" for n in range(13)]), 0, 3), 0, 3)
    for person in party.people[9:]:
        party.do(person, leaving.Leave())
    guest, before = party.people[2].id, party.table
    screen = Screen("en", ("en",), for_guests=True)
    painter = Painter(*screen)
    shown = painter.paint(before, guest)["evening"]
    after = party.do(party.people[1], leaving.Leave())
    assert crowd.gist(before) == crowd.gist(after)
    board = painter.paint(after, guest)["evening"]
    assert board == Painter(*screen).paint(after, guest)["evening"] != shown

"""The simple view, and what a shared phone and a lobby show."""

import re

import pytest

from games.registry import GAMES
from games.screen.live_scene import seat_scenes
from games.screen.markers import facts_for_the_page
from games.screen.painter import Painter
from games.tables import seating
from games.tables.simple_view import SimpleView
from tests.games.evenings import SHORT
from tests.games.party import Party
from tests.games.tables.refused import refused
from tests.games.test_wordings import page_for, table_for

pytestmark = pytest.mark.usefixtures("packs")


def test_a_player_or_the_host_turns_it_on_and_the_api_still_offers_every_move():
    party = Party("blitz")
    assert refused(party, party.people[1], SimpleView(seat=2)) == "forbidden"
    party.do(party.people[1], SimpleView(seat=1))
    party.do(party.host, SimpleView(seat=2))
    reply = table_for(party.start(), 1)
    assert [seat["simple_view"] for seat in reply["seats"]] == [False, True, True]
    assert len(reply["moves"]) == 8
    assert ["Bet 1" in page_for(party, seat, "en") for seat in range(3)] == [True, False, False]


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_can_be_played_with_the_few_buttons_that_it_offers(game):
    party = Party(game, options=SHORT[game])
    for seat in range(3):
        party.do(party.host, SimpleView(seat=seat))

    def is_over(table):
        for seat in table.match.views.waiting if table.running else ():
            [me] = seat_scenes(table, [seat])
            dock = Painter("en").paint(table, party.people[seat].id)["dock"]
            # A Battle and a hunt for the truth have their four or five answers.
            most = 5 if getattr(party.view, "phase", "") in ("battle", "pick") else 3
            assert 1 <= dock.count("data-command") <= most and not me.asides
        return not table.running

    assert party.start().play_until(is_over)


def test_the_view_and_the_badge_follow_whoever_holds_a_shared_phone():
    party = Party("blitz", ["Rami"])
    party.do(party.host, seating.AddFriend(name="Teta"))
    party.do(party.host, SimpleView(seat=1))

    def shown():
        regions = Painter("en").paint(party.table, party.host.id)
        badges = [seat for seat in range(2) if 'class="own"' in regions[f"seat-{seat}"]]
        return badges, re.findall(
            'data-simple="(.*?)"', facts_for_the_page(party.table, party.host.id, 0)
        )[0]

    party.start()
    assert shown() == ([0], "")
    party.move(0, {"type": "call", "call": "bullshit", "bet": 0})
    assert shown() == ([1], "yes")


@pytest.mark.parametrize("game", GAMES)
def test_a_lobby_has_no_long_list_and_gives_a_guest_no_dead_buttons(game):
    party = Party(game)
    lists = re.findall(r"<select.*?</select>", page_for(party, 0, "en"), re.DOTALL)
    assert max(each.count("<option") for each in lists) <= 17
    choices = re.sub(r'(?s)<details class="avatars".*?</details>', "", page_for(party, 1, "en"))
    assert " disabled" not in choices


def test_two_players_of_one_name_are_told_apart_in_questions_about_them():
    party = Party("blitz", ["Rami", "Sam", "Sam"])
    questions = re.findall(r'data-confirm="([^"]*Sam[^"]*)"', page_for(party, 0, "en"))
    assert len(set(questions)) == 4  # Remove, and make host, for each.

"""What the room reads off the stage."""

import re

from games.screen.painter import Painter
from games.tables import play
from tests.games.party import Party
from tests.games.quiz_night import QuizParty

NAMES = ["Rami", "Lea", "Sam", "Nour", "Omar", "Mia"]


def painted(party, region):
    return Painter("en").paint(party.table, None)[region]


def reaching(game, is_reached, **choice):
    for seed in range(50):
        party = Party(game, NAMES, **choice).start()
        if party.play_until(is_reached, seed, timeouts=0):
            return party
    raise AssertionError("Random play never got there")


def test_blitz_marks_a_shared_place_and_says_what_parts_those_with_as_many_cards(packs):
    def has_both_kinds_of_tie(table):
        view = table.match.views.view
        return view.phase == "reveal" and len(set(view.cards)) < len(set(view.places)) < len(NAMES)

    party = reaching("blitz", has_both_kinds_of_tie)
    view = party.view
    rows = re.findall(r"<li>.*?</li>", painted(party, "stage").partition("ranking")[2], re.S)
    for seat, row in zip(view.ranking, rows, strict=True):
        equals = [view.places[n] for n, held in enumerate(view.cards) if held == view.cards[seat]]
        assert ("tied" in row) == (equals.count(view.places[seat]) > 1)
        assert (f"{view.right[seat]} right" in row) == (len(set(equals)) > 1)


def test_teams_that_share_a_place_are_marked_as_players_are(packs):
    party = QuizParty(3, ["Cedars", "Olives", "Figs"]).start()
    for seat in range(3):
        party.call(seat, right=seat == 0)
    party.go_on().do(party.host, play.ShowStandings())
    teams = "".join(Painter("en").paint(party.table, None).values())
    rows = teams.partition("of-teams")[2].partition("</ol>")[0]
    assert re.findall(r'<b( class="tied")?>(\d)</b>\s*<span', rows) == [
        ("", "1"),
        *[(' class="tied"', "2")] * 2,
    ]


def test_the_gains_beside_the_faces_in_bluff_s_summary_are_those_of_the_round(packs):
    def ends_the_double_round(table):
        view = table.match.views.view
        return view.phase == "reveal" and view.number == view.of and view.last.truth.picked_by

    party = reaching("bluff", ends_the_double_round, options={"rounds": 2})
    shown = dict.fromkeys(party.table.roster.characters, 0)
    for group in painted(party, "stage").split('<span class="delighted">')[1:]:
        faces, gain = re.match(r'(.*?)<b class="gain"[^>]*>\+(\d+)', group, re.S).groups()
        for character in re.findall(r"as-(\w+)", faces):
            shown[character] += int(gain)
    assert list(shown.values()) == party.view.last.gains


def test_a_tv_lists_under_the_podium_only_those_who_are_not_on_it(packs):
    party = reaching("bluff", lambda table: table.status == "finished", options={"rounds": 2})
    podium, _, standings = painted(party, "headline").partition('class="standings"')
    podium = podium.partition('class="podium"')[2].partition('class="honours"')[0]
    below = "".join(re.findall(r"<tr>.*?</tr>", standings, re.S))
    assert [(name in podium) + (name in below) for name in NAMES] == [1] * len(NAMES)

"""The characters, their moods, and what the moon says."""

import re
from pathlib import Path
from random import Random

import pytest
from django.contrib.staticfiles import finders

from games.rules import characters
from games.screen.painter import Painter
from games.storage.people import Sitter
from games.tables import family, lobby, moon, play, seating, staging
from tests.accounts.people import browser_of
from tests.games.occasions.nights import blitz, end, get
from tests.games.party import Party
from tests.games.test_wordings import table_for

pytestmark = pytest.mark.usefixtures("packs")


def watched(facts=12):
    party = Party("blitz", options={"facts": facts})
    party.do(None, staging.NotePage())
    return party.start()


def call(party, *rightly, bet=0):
    """Returns the occasion that the moon remarks on, and the seat that it names."""
    if party.view.phase == "reveal":
        party.do(party.host, play.Skip())
    match = party.table.match
    answer = match.cards[match.state.fact].answer
    [wrong] = {"no_bull", "bullshit"} - {answer}
    for seat, is_right in enumerate(rightly):
        party.move(
            seat, {"type": "call", "call": answer if is_right else wrong, "bet": bet * (seat == 2)}
        )
    remark = party.table.match.state.show.remark
    return remark and (remark.occasion, remark.seat)


def tv(party, language="en"):
    return Painter(language).paint(party.table, None)


def test_no_two_at_a_table_are_alike_whatever_they_pick_and_wherever_they_sit():
    chance = Random(1)
    for _ in range(200):
        sitters = [
            Sitter("", colour, bot=chance.random() < 0.3, avatar=chance.choice(["", "🦊", "🦁"]))
            for colour in chance.sample(range(seating.COLOURS), chance.randint(1, 12))
        ]
        cast = characters.cast(sitters)
        assert len(set(cast)) == len(sitters)
        assert characters.cast(sitters[::-1]) == cast[::-1]


def test_every_avatar_that_the_api_takes_is_drawn():
    styles = Path(finders.find("css/characters.css")).read_text()
    assert set(seating.Avatar.__args__) == {"", *characters.CHARACTERS}
    for name in [*characters.NAMES, characters.ROBOT]:
        assert finders.find(f"art/characters/{name}.svg") and f".as-{name} " in styles


def test_an_avatar_that_nobody_chose_stays_empty_and_the_character_follows_them_everywhere():
    party = Party("blitz")
    party.do(party.people[1], seating.SetAvatar(seat=1, avatar="🦁"))
    seats = table_for(party, 0)["seats"]
    assert [(seat["avatar"], seat["character"]) for seat in seats] == [
        *(("", "dolphin"), ("🦁", "lion"), ("", "unicorn"))
    ]
    table, lea = end(blitz(party, 0, 2, 1)).table, party.players[1]
    assert get(lea, f"evenings/{table.evening.id}/").json()["standings"][0]["character"] == "lion"
    for path in (f"/matches/{table.match.id}/", f"/evenings/{table.evening.id}/", "/stats/"):
        assert "as-lion" in browser_of(lea).get(path, follow=True).text


def test_characters_react_to_a_result_until_the_game_moves_on():
    call(party := watched(), True, False, True)
    moods = [re.findall("delighted|crushed", tv(party)[f"seat-{n}"]) for n in range(3)]
    assert moods == [["delighted"], ["crushed"], ["delighted"]]
    party.do(party.host, play.Skip())
    assert not re.search("delighted|crushed", "".join(tv(party)[f"seat-{n}"] for n in range(3)))


def test_the_moon_remarks_on_a_streak_a_lone_call_a_fooled_room_and_the_last_round():
    party = watched(facts=6)
    said = [call(party, True, True, False) for _ in range(3)]
    assert said == [None, None, ("streak", 0)]
    assert call(party, False, False, False) == ("all_fooled", None)
    assert call(party, False, True, False) == ("alone", 1)
    assert "<bdi>Lea</bdi>" in tv(party, "ar")["moon"]
    assert "remark" not in Painter("en").paint(party.table, party.host.id)["moon"]
    party.do(party.host, play.Skip())
    assert "last_round" in tv(party)["moon"]


def test_the_moon_remarks_when_the_last_becomes_the_first():
    party = watched()
    call(party, True, True, False)
    assert call(party, True, False, True, bet=3) == ("comeback", 2)


def test_no_line_comes_twice_in_an_evening():
    party, heard = watched(facts=16), []
    for _ in range(2):
        for _ in range(15):
            call(party, False, False, False)
            heard += re.findall(r"data-say>(.+)</p>", tv(party)["moon"])
        party.do(party.host, play.End())
        party.do(party.host, lobby.Next())
        party.start()
    assert len(heard) == len(set(heard)) == len(moon.lines()["all_fooled"])


def test_every_line_is_short_clean_and_in_three_languages():
    party = Party("blitz")
    table = party.do(party.host, lobby.Settings(family=True))
    for occasion, lines in moon.lines().items():
        for line in lines:
            assert set(line) == {"en", "fr", "ar"}
            for words in line.values():
                assert len(words) <= 60
                assert ("{name}" in words) == (occasion in ("streak", "comeback", "alone"))
                family.require_clean(table, words)

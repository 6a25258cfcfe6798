"""A fresh install has the cards for the printed games."""

from tests.games.programs import at_a_table


def test_a_full_rulebook_game_of_bullshit_plays_to_its_end(server):
    players = at_a_table(server, "bullshit", preset="rulebook")
    table = players[0].table
    assert table["view"]["left"] == {"red": 54, "blue": 54, "green": 54}
    while table["status"] == "playing":
        table = players[table["view"]["turn"]].move()
    assert table["view"]["left"] == {"red": 0, "blue": 0, "green": 0}
    assert table["winners"]


def test_a_video_call_still_gets_a_full_game_of_betshil(server):
    needs = ["room", "standing", "props", "phone"]
    host, *_ = at_a_table(server, "betshil", count=3, leave_out=needs)
    assert host.table["view"]["decks"] == [18, 18, 18, 17]

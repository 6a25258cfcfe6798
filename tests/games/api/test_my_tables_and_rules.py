import pytest
from django.test import Client

from games.registry import GAMES
from games.tables import leaving
from tests.accounts.people import program_of
from tests.games.party import Party

pytestmark = pytest.mark.django_db


def test_a_player_lists_the_tables_that_they_sit_at():
    party, _strangers = Party("ohshit"), Party("ohshit")

    def tables_of(seat):
        found = program_of(party.players[seat]).get("/api/v1/tables/").json()["results"]
        return [(table["code"], table["status"], table["hosting"]) for table in found]

    party.do(party.people[2], leaving.Leave())
    assert list(map(tables_of, range(3))) == [
        [(party.code, "lobby", True)],
        [(party.code, "lobby", False)],
        [],
    ]


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_come_as_text_in_each_language(game):
    books = [
        Client().get(f"/api/v1/games/{game}/rules/", headers={"Accept-Language": code}).json()
        for code in ("en", "fr", "ar")
    ]
    assert [book["language"] for book in books] == ["en", "fr", "ar"]
    assert all("<" in book["html"] and "<" not in book["text"] for book in books)
    assert all(book["text"].count("\n\n") > 3 for book in books)

import json

import jsonschema
import pytest
from django.test import Client

from tests.accounts.people import program_of
from tests.games.api.compatibility import broken_promises
from tests.games.evenings import SHORT, begun, friends
from tests.releases import LAST, RELEASES, git


def released():
    return json.loads(git("show", f"{RELEASES[LAST]}:docs/openapi.json"))


@pytest.fixture(scope="module")
def served():
    return json.loads(Client().get("/api/v1/schema/").content)


def test_a_program_written_against_the_last_release_still_fits(served):
    assert list(broken_promises(released(), served)) == []


def component(schema, name):
    return schema["components"]["schemas"][name]


def fields(schema, name):
    return component(schema, name)["properties"]


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (lambda s: s["paths"].pop("/api/v1/guests/"), "guests/ is gone"),
        (lambda s: s["paths"]["/api/v1/me/"].pop("patch"), "patch is gone"),
        (lambda s: fields(s, "GameOffer").pop("title"), "properties/title is gone"),
        (lambda s: fields(s, "Ohshit.Play")["target"].update(type="string"), "type has changed"),
        (lambda s: fields(s, "Ohshit.Play")["card"]["enum"].remove("toilet"), "lost toilet"),
        (lambda s: component(s, "React")["required"].append("seat"), "seat is now required"),
        (lambda s: component(s, "Leader")["required"].remove("name"), "name is no longer required"),
        (
            lambda s: fields(s, "NewPackRequest")["private"].update(
                description="`false` if left out."
            ),
            "another default",
        ),
        (lambda s: fields(s, "NewPackRequest")["private"].pop("description"), "another default"),
        (
            lambda s: s["paths"]["/api/v1/me/"]["get"].update(
                parameters=[{"name": "why", "required": True}]
            ),
            "why is now required",
        ),
    ],
)
def test_the_comparison_notices_damage(damage, complaint):
    damage(damaged := released())
    [found] = broken_promises(released(), damaged)
    assert complaint in found


def test_the_comparison_allows_additions():
    fields(grown := released(), "Leader")["country"] = {"type": "string"}
    component(grown, "Leader")["required"].append("country")
    fields(grown, "React")["loudly"] = {"type": "boolean", "default": False}
    assert list(broken_promises(released(), grown)) == []


@pytest.mark.django_db
@pytest.mark.parametrize("game", SHORT)
def test_a_whole_game_and_its_history_fit_the_schema(game, served):
    players = friends()
    party, client = begun(players, game), program_of(players[0])

    def check(route, **values):
        described = served["paths"][f"/api/v1/{route}"]["get"]["responses"]["200"]
        shape = described["content"]["application/json"]["schema"]
        validator = jsonschema.Draft202012Validator({**shape, "components": served["components"]})
        reply = client.get(f"/api/v1/{route.format(**values)}").json()
        validator.validate(reply)
        return validator, reply

    def check_table(table):
        if table.match.move_count % 3 == 0:
            check("tables/{code}/", code=party.code)

    party.play_until(check_table)
    for route in ("", "{id}/", "{id}/events/", "{id}/replay/"):
        check(f"matches/{route}", id=party.table.match.id)
    check("players/{id}/stats/", id=players[0].pk)
    check("leaderboards/{game}/", game=game)

    validator, table = check("tables/{code}/", code=party.code)
    assert not validator.is_valid(
        table | {"view": table["view"] | {"turn": "mine", "number": "one"}}
    )
    assert not validator.is_valid(table | {"moves": [{"type": "castle"}]})


def test_the_games_come_with_their_options_and_presets():
    games = Client().get("/api/v1/games/?players=2").json()["results"]
    assert [game["title"] for game in games] == ["Bullshit", "Oh Sh*t!", "Blitz", "Bluff"]
    assert games[1]["presets"]["rulebook"] == {
        "rising_tide": 0,
        "sudden_death": False,
        "ghosts": False,
    }
    assert games[1]["options"]["sudden_death"]["label"] == "Sudden death"
    assert games[1]["options"]["sudden_death"]["choices"] == [False, True]

"""Matches whose result a test decides."""

from games.tables import evenings, lobby, play, presence, seating
from games.tables.act import up_to_date
from tests.accounts.people import program_of

HOUR = 3600


def to_the_lobby(party, **choice):
    if party.table.status != "lobby":
        party.do(party.holder(party.table.host), lobby.Next(**choice))
    return party


def blitz(party, *bets):
    """Three facts. Each seat bets so much on the first: rightly, or if it is negative, wrongly."""
    party.host = party.holder(party.table.host)
    to_the_lobby(party).do(party.host, lobby.Configure(game="blitz", options={"facts": 3}))
    match = party.start().table.match
    answer = match.cards[match.state.fact].answer
    [wrong] = {"no_bull", "bullshit"} - {answer}
    for seat, bet in enumerate(bets):
        party.move(seat, {"type": "call", "call": answer if bet >= 0 else wrong, "bet": abs(bet)})
    while party.table.running:
        party.do(party.host, play.Skip())
    return party


def end(party):
    party.do(party.holder(party.table.host), evenings.EndEvening())
    return party


def go_home(party, hours=7 * 24):
    party.now += hours * HOUR * 1000
    party.do(None, presence.Lapse())
    up_to_date(party.code, party.now)
    return party


def get(player, path):
    return program_of(player).get(f"/api/v1/{path}")


def race(party):
    """As the table's screens have it, having checked that the record agrees."""
    live = [(s.who.name, s.points) for s in party.table.evening.scores]
    player = party.table.seats[0].player_id
    reader = type(party.players[0]).objects.get(pk=player)
    stored = get(reader, f"evenings/{party.table.evening.id}/").json()["standings"]
    assert [
        (row["name"] if row["name"] != "Anonymous" else "", row["points"]) for row in stored
    ] == live
    return live


def gather(party, *people):
    go_home(party)
    for person in people or party.people:
        party.do(person, seating.Join())
    return party


def detail(party, seat=0, query=""):
    return get(party.players[seat], f"clubs/{party.table.id}/{query}").json()


def season(party, seat=0, query=""):
    return [
        (s["name"], s["evenings_won"], s["points"], s["evenings"])
        for s in detail(party, seat, query)["season"]
    ]

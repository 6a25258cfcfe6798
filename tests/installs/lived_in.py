"""Run by each release's own code, to leave people and games behind. It knows all their names."""

import json
from datetime import date
from types import SimpleNamespace

from django.contrib.auth.models import Group, Permission
from django.test import Client

from accounts.models import Player, Token
from games.registry import GAMES
from games.tables import commands
from tests.games.party import Party

OPTIONS = {
    "bullshit": {"deck_size": 3},
    "ohshit": {"rising_tide": 2},
    "betshil": {"target": 4},
    "blitz": {"facts": 6},
    "bluff": {"rounds": 3},
}
MIDWAY = {
    "bullshit": lambda view: view.phase == "call" and view.last,
    "ohshit": lambda view: any(len(player.pile) > 1 for player in view.players),
    "betshil": lambda view: view.phase == "battle",
    "blitz": lambda view: view.called and view.last,
    "bluff": lambda view: view.phase == "pick" and view.done and view.last,
}
WRITTEN = {"fact": {"answer": "no_bull"}, "dare": {"kind": "social"}}
# From release 3, each command is in the module of its job.
COMMANDS = SimpleNamespace(
    **vars(commands) | {kind.__name__: kind for kind in getattr(commands, "SENDABLE", {}).values()}
)


def view_of(table):
    return (getattr(table.match, "sight", None) or table.match.views).view


def staff():
    """Rights come from the two groups, from a group that the site made, and one by one."""
    people = {
        name: Player.objects.create_user(name, is_staff=True)
        for name in ("editor", "author", "judge", "clerk")
    }
    judges = Group.objects.create(name="Judges")
    of_dares = Permission.objects.filter(content_type__model__in=["betshilcard", "dare"])
    judges.permissions.set(of_dares)
    for name in ("editor", "author", "judge"):
        people[name].groups.add(Group.objects.get(name=f"{name.title()}s"))
    people["clerk"].user_permissions.add(of_dares.get(codename__startswith="view_"))
    return list(people.values())


def finish_a_match(players, game):
    party = Party(game, players=players, options=OPTIONS[game]).start().play_to_the_end()
    match = party.table.match
    for card in list(party.table.rules.revealed(match.state))[:2]:
        if (match.cards[card].id or 0) > 0:  # Only a card from a pack can be flagged.
            party.do(party.people[1], COMMANDS.Flag(card=card, reason="unclear"))
    return match.id


def leave_a_match_halfway(player, game):
    for seed in range(20):
        party = Party(game, players=[Player.new_guest("ليلى"), player], options=OPTIONS[game])
        party.do(party.host, COMMANDS.AddBot())
        party.do(party.host, COMMANDS.AddFriend(name="Teta"))
        takes_cards = hasattr(COMMANDS, "Write") and game != "bluff"
        if takes_cards and (sort := WRITTEN.get(party.table.rules.card_kind)):
            party.do(party.people[1], COMMANDS.Write("Written in the lobby.", **sort))
            party.do(party.host, COMMANDS.ExtraTime(seat=1, times=2))
        if party.start().play_until(lambda table: MIDWAY[game](view_of(table)), seed):
            return party.code
    raise AssertionError(f"{game} never got halfway")


def live():
    names = ("rami", "lea", "sam")
    players = [Player.objects.create_user(name, password="cedar and thyme") for name in names]
    (browser := Client()).force_login(players[0])
    left = {
        "finished": {game: finish_a_match(players, game) for game in GAMES},
        "playing": [leave_a_match_halfway(players[2], game) for game in GAMES],
        "tokens": {player.username: Token.issue(player) for player in [*players, *staff()]},
        "session": browser.session.session_key,
        "today": date.today().isoformat(),
    }
    print(json.dumps(left))


if __name__ == "__main__":
    live()

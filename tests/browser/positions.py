"""Every phase of every game, at a full table of long names."""

from games import clock
from games.tables import lobby, play, seating, staging
from tests.games.party import Party

LONG_NAMES = [
    "Marie-Antoinette Khoury",
    "عبد الرحمن بن عبد العزيز",
    "Wolfeschlegelsteinhausen",
    "Sam",
    "Sam",
    "<b>D'Arcy</b> & friends",
    "🦄🦄🦄🦄🦄🦄🦄🦄🦄🦄",
    "WWWWWWWWWWWWWWWWWWWWWWWW",
]
# Set in the future, so that no clock runs out while a position is being looked at.
AN_HOUR = 3_600_000


def phase(name, also=lambda view: True):
    return lambda table: table.match.views.view.phase == name and also(table.match.views.view)


def over(table):
    return table.status == "finished"


def late(table):
    moves = min(50, 7 * len(table.seats))
    return table.running and table.match.state.out and table.match.move_count > moves


def holds_actions(table):
    view = table.match.views.view
    return view.phase == "decide" and view.players[view.performer].actions > 1


def waited_for(table):
    return (table.match.views.waiting or [0])[0] if table.match else 0


def reader(table):
    return table.match.views.view.reader


def bystander(table):
    return (waited_for(table) + 2) % len(table.seats)


def knocked_out(table):
    return table.match.state.out[0]


def can_bet(view):
    return view.stacks[view.deck][view.turn] >= 2 and view.left[view.deck] > 2


def haunting(table):
    return table.running and table.match.state.is_ghost(table.match.state.turn)


def last_seat(table):
    return len(table.seats) - 1


# The most that are shown by name. test_quiz_night.py looks at a larger table.
CROWD = [*LONG_NAMES, *(f"Cousin number {number}" for number in range(4))]
SPOKEN = {"options": {"battles": "spoken"}}
# name: (game, how the table is set up, when to stop, whose phone to look at)
POSITIONS = {
    "bullshit-lobby": ("bullshit", {}, None, waited_for),
    "bullshit-choose": ("bullshit", {}, phase("choose_deck", lambda view: view.last), waited_for),
    "bullshit-roll": ("bullshit", {}, phase("roll", lambda view: view.last), waited_for),
    "bullshit-call": ("bullshit", {}, phase("call", can_bet), waited_for),
    "bullshit-read": ("bullshit", {"options": {"read_aloud": True}}, phase("call"), reader),
    "bullshit-guess": ("bullshit", {}, phase("call"), bystander),
    "bullshit-over": ("bullshit", {"options": {"deck_size": 6}}, over, waited_for),
    "ohshit-turn": ("ohshit", {}, late, waited_for),
    "ohshit-out": ("ohshit", {}, late, knocked_out),
    "ohshit-ghost": ("ohshit", {"options": {"ghosts": True}}, haunting, waited_for),
    "ohshit-over": ("ohshit", {}, over, bystander),
    "betshil-lobby": ("betshil", {}, None, bystander),
    "betshil-draw": ("betshil", {}, phase("draw", lambda view: view.discard > 3), waited_for),
    "betshil-react": ("betshil", {}, phase("react"), waited_for),
    "betshil-decide": ("betshil", {}, holds_actions, waited_for),
    "betshil-no-escape": (
        "betshil",
        {"options": {"target": 30}},
        phase("decide", lambda view: view.card.ideas),
        waited_for,
    ),
    "betshil-perform": ("betshil", {}, phase("perform", lambda view: view.card.timer), waited_for),
    "betshil-vote": ("betshil", {}, phase("vote", lambda view: view.voted), waited_for),
    "betshil-join": ("betshil", {}, phase("battle_join"), waited_for),
    "betshil-countdown": ("betshil", {}, phase("countdown"), bystander),
    "betshil-screen": ("betshil", {}, phase("battle"), waited_for),
    "betshil-spoken": ("betshil", SPOKEN, phase("battle", lambda v: v.battle.beats), waited_for),
    "betshil-foul": ("betshil", SPOKEN, phase("foul_vote"), waited_for),
    "betshil-last-call": ("betshil", SPOKEN, phase("last_call"), bystander),
    "betshil-over": ("betshil", {"options": {"target": 5}}, over, waited_for),
    "blitz-lobby": ("blitz", {}, None, waited_for),
    "blitz-call": ("blitz", {}, phase("call", lambda view: len(view.called) > 2), waited_for),
    "blitz-reveal": ("blitz", {}, phase("reveal", lambda view: view.number > 1), last_seat),
    "bluff-lobby": ("bluff", {"options": {"language": "fr"}}, None, bystander),
    "bluff-write": ("bluff", {}, phase("write", lambda view: view.done), waited_for),
    "bluff-about-us": ("bluff", {}, phase("write", lambda view: view.number == 2), waited_for),
    "bluff-pick": (
        "bluff",
        {},
        phase("pick", lambda view: len(view.choices) >= len(view.scores)),
        waited_for,
    ),
    "bluff-reveal": ("bluff", {}, phase("reveal", lambda view: view.number > 1), last_seat),
    "bluff-over": ("bluff", {"options": {"rounds": 3}}, over, waited_for),
    "blitz-over": ("blitz", {"options": {"facts": 3}}, over, waited_for),
}


def sharing(game, reached, one_phone=False, **choice):
    """Rami's phone, which Lea and Sam share. Nour and Omar have their own, unless there is one."""
    for seed in range(50):
        names = ["Rami"] if one_phone else ["Rami", "Nour", "Omar"]
        party = Party(game, names, now=clock.now() + AN_HOUR, **choice)
        party.do(party.host, lobby.Settings(one_phone=one_phone))
        for name in ("Lea", "Sam"):
            party.do(party.host, seating.AddFriend(name=name))
        if reached is None or party.start().play_until(reached, seed):
            party.do(None, staging.NotePage())
            return party, party.players[0]
    raise AssertionError("Random play never got there")


def set_up(name, names=None):
    """The party at this position, and the player whose phone shows it best."""
    game, choice, reached, viewer = POSITIONS[name]
    names, hurry = (
        names or (CROWD if game == "blitz" else LONG_NAMES),
        0.25 * (game not in ("blitz", "bluff")),
    )
    for seed in range(50):
        party = Party(game, names, now=clock.now() + AN_HOUR, **choice)
        if reached is None or party.start().play_until(reached, seed, hurry):
            break
    else:
        raise AssertionError(f"Random play never reached {name}")
    if name == "bullshit-guess":
        party.move(reader(party.table), {"type": "hint", "face": "smirk"}, play.Aside)
    party.do(None, staging.NotePage())  # Or the server would, and find that its clock went back.
    return party, party.players[viewer(party.table)]

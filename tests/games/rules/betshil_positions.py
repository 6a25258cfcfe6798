"""Short ways to reach a position in BETSHIL."""

import msgspec

from games.rules.betshil.moves import Accept, Draw, Finish, Join, Pass, Vote
from games.rules.betshil.state import HeldAction
from tests.games.rules.playing import Playing


def game(players=4, hands=None, **options):
    playing = Playing("betshil", players, **options)
    for seat, cards in (hands or {}).items():
        playing.state.players[seat].hand = [HeldAction(card, usable=True) for card in cards]
    return playing


def draw(playing, kind, **printed):
    """The player on turn happens to draw this kind, worth 2 points unless it is No Escape."""
    decks = playing.state.decks
    deck, index = next((d, i) for d in decks for i in d if playing.cards[i].kind == kind)
    deck.append(deck.pop(deck.index(index)))
    if kind != "no_escape":
        playing.cards[index] = msgspec.structs.replace(
            playing.cards[index], **{"points": 2, **printed}
        )
    return playing.play(playing.state.turn, Draw(decks.index(deck)))


def perform(playing):
    for seat in list(playing.state.reacting):
        playing.play(seat, Pass())
    performer = playing.state.performer
    return playing.play(performer, Accept()).play(performer, Finish())


def settle(playing, verdict):
    perform(playing)
    while playing.state.phase == "vote":
        playing.play(playing.game.waiting_for(playing.state)[0], Vote(verdict))
    return playing


def scores(playing):
    return [player.score for player in playing.view().players]


def battle(players=3, **options):
    """Everyone has joined, and the first beat has begun."""
    playing = draw(game(players, **options), "battle")
    for seat in playing.game.waiting_for(playing.state):
        playing.play(seat, Join())
    return playing.time_out()

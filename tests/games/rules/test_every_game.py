"""What must hold for every registered game, at every table size, under random play."""

from collections import Counter
from random import Random

import msgspec
import pytest

from games.registry import BOTS, GAMES
from games.rules import base, engine
from games.storage.diffs import diff, patch
from tests.games.rules.playing import Playing


def bullshit_cards(state):
    piles = [*state.decks.items()]
    piles += [(colour, stack) for colour, row in state.stacks.items() for stack in row]
    return Counter((colour, card) for colour, pile in piles for card in pile)


def ohshit_cards(state):
    held = [card for p in state.players for card in p.hand + p.drawn + p.pile + p.actions]
    return Counter(state.library + state.discard + held)


def betshil_cards(state):
    piles = [*state.decks, state.discard, state.own_cards, state.action_pile, state.spent_actions]
    piles += [p.won + [held.card for held in p.hand] for p in state.players]
    piles += [[state.card.index]] if state.card else []
    return Counter(card for pile in piles for card in pile)


def blitz_cards(state):
    """Its scores are only numbers. A fact that nobody is left to call is set aside."""
    facts = [*state.heard, *state.to_come, *state.thrown_out, state.fact]
    assert len(set(facts)) == len(facts) and min(state.cards) >= 0
    return len(facts) - (state.fact is None) if state.present else state.options.facts


def bluff_cards(state):
    """A question counts as heard from when it is asked."""
    piles = [state.facts, state.questions, set(state.heard).union(state.thrown_out, [state.card])]
    return Counter(card for pile in piles for card in pile if card is not None)


# A newly registered game fails here until it says where its cards are.
CARDS = {
    "bullshit": bullshit_cards,
    "ohshit": ohshit_cards,
    "betshil": betshil_cards,
    "blitz": blitz_cards,
    "bluff": bluff_cards,
}
TYPED = ["Milk!", "the milk", "urine", "socks", "<b>", "جمل"]
TABLES = [
    (slug, preset, players)
    for slug, game in GAMES.items()
    for preset in game.presets
    for players in sorted({*range(game.min_players, 9), min(game.max_players, 30)})
]


def random_move(playing, chance):
    game, state = playing.game, playing.state
    seat = chance.choice(state.seats)
    if chance.random() < 0.04:
        leave_or_return = base.Return(seat) if state.left[seat] else base.Leave(seat)
        away = base.Absence(tuple({seat} & set(game.passed_over_if_away(state))))
        moves = [base.Skip(), base.Resume(), leave_or_return, away, base.SetPace(seat, 2)]
        if game.card_to_throw_out(state) is not None:
            moves.append(base.ThrowOut())
        return None, chance.choice(moves)
    if (asides := playing.asides(seat)) and chance.random() < 0.2:
        return seat, chance.choice(asides)
    offered = [(seat, move) for seat in state.seats for move in playing.moves(seat)]
    typed = [
        (n, kind) for n in state.seats for kind in game.typed_moves(state, n) if not state.bots[n]
    ]
    offered += [(n, kind(chance.choice(TYPED))) for n, kind in typed * 3]
    assert all(playing.moves(seat) for seat in game.waiting_for(state))
    if engine.deadline(game, state) is not None and (not offered or chance.random() < 0.15):
        return None, base.Timeout(away=(seat,))
    return chance.choice(offered) if offered else (None, base.Skip())  # Everyone has left.


def random_game(slug, preset, players, seed):
    """Yields the game after each move, with that move."""
    chance = Random(seed)
    one_phone, bots = seed % 5 == 4, [players - 1] * (seed % 2)
    options = GAMES[slug].lengths["normal"] if seed % 3 == 1 else {}
    playing = Playing(
        slug, players, preset, seed=str(seed), bots=bots, one_phone=one_phone, **options
    )
    for _ in range(20_000):
        if playing.state.ending:
            return
        before, frozen = playing.state, msgspec.json.encode(playing.state)
        seat, move = random_move(playing, chance)
        playing.now += 700
        yield playing.apply(seat, move), (seat, move)
        assert msgspec.json.encode(before) == frozen, "A move altered the state it was given"
    raise AssertionError("The game did not end")


@pytest.mark.parametrize(("slug", "preset", "players"), TABLES)
def test_random_play_ends_and_no_card_is_made_or_lost(slug, preset, players):
    for seed in range(5):
        dealt = None
        for playing, _ in random_game(slug, preset, players, seed):
            dealt = dealt or CARDS[slug](playing.state)
            assert CARDS[slug](playing.state) == dealt
        assert playing.winners
        assert [
            seat for seat, place in enumerate(playing.standings) if place == 1
        ] == playing.winners
        assert not any(playing.moves(seat) for seat in range(players))


@pytest.mark.parametrize(("slug", "preset", "players"), TABLES)
def test_the_same_seed_and_moves_give_the_same_game_through_json(slug, preset, players):
    twin = Playing(slug, players, preset, seed="0")
    for playing, (seat, move) in random_game(slug, preset, players, seed=0):
        twin.state = msgspec.json.decode(msgspec.json.encode(twin.state), type=twin.game.state_type)
        twin.now = playing.now
        assert twin.apply(seat, move).state == playing.state
    assert engine.read_events(twin.game, msgspec.to_builtins(twin.events)) == playing.events


@pytest.mark.parametrize(("slug", "players"), [*((slug, 4) for slug in GAMES), ("blitz", 20)])
def test_stored_changes_rebuild_every_view(slug, players):
    before = replayed = None
    for playing, _ in random_game(slug, "party", players, seed=1):
        views = engine.views(playing.game, playing.state, playing.cards)
        replayed = patch(replayed, msgspec.json.decode(msgspec.json.encode(diff(before, views))))
        assert replayed == msgspec.json.decode(msgspec.json.encode(views))
        before = views


@pytest.mark.parametrize("slug", GAMES)
def test_bots_finish_a_game_from_their_views_alone(slug):
    playing, chance = Playing(slug, 4, "party", bots=range(4)), Random(0)
    while not playing.winners:
        if waiting := playing.game.waiting_for(playing.state):
            seat, view = waiting[0], playing.view(waiting[0])
            assert 0.8 <= BOTS[slug].pause(view, chance) <= 9
            playing.play(seat, BOTS[slug].choose(view, seat, playing.moves(seat), chance))
        else:
            playing.time_out()


@pytest.mark.parametrize("slug", GAMES)
def test_a_paused_game_offers_no_move_and_has_no_deadline(slug):
    playing = Playing(slug).table(base.Pause())
    assert (playing.moves(0), engine.deadline(playing.game, playing.state)) == ([], None)
    assert playing.table(base.Resume()).moves(0)

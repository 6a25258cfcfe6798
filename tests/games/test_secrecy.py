"""Nothing that a viewer is sent changes when only what is hidden from them changes.

It holds for the JSON and the HTML that the API, both sockets and the pages send: views, legal
moves and events. A replay then shows just what was sent live.
"""

from copy import copy
from random import Random
from unittest import mock

import msgspec
import pytest

from games import models
from games.records import bookmarks, replay
from games.registry import GAMES
from games.rules import engine
from games.rules.bluff import view as bluff_view
from games.rules.bullshit import view as bullshit_view
from games.rules.views import Views
from games.screen import live_scene, markers, replies
from games.screen.painter import Painter
from games.screen.templates import game_macros
from games.storage.snapshot import Snapshot
from games.storage.sql import as_json
from games.tables import leaving, play, seating, writing
from tests.games.hidden import CHANGE_SECRETS
from tests.games.party import Party

OPTIONS = {"bullshit": {"deck_size": 3, "read_aloud": True}, "betshil": {"target": 6}}
ONLOOKER = 0  # Nobody's id.


class LeakError(AssertionError):
    pass


def with_other_secrets(table, seat):
    """The same table to this seat, and another one to everybody else."""
    twin = copy(table)
    match = twin.match = copy(table.match)
    match.state, match.cards = engine.copy(table.rules, match.state), list(match.cards)
    match.state.seed = "another seed"
    CHANGE_SECRETS[table.game](match.state, match.cards, seat)
    mine = None if seat is None else table.seats[seat].id
    twin.written = [
        card if card.seat_id == mine else msgspec.structs.replace(card, text="changed")
        for card in table.written
    ]
    match.views = engine.views(table.rules, match.state, match.cards)
    match.events = [event for event in match.events if event.get("only", seat) == seat]
    return twin


def as_sent_to_a_program(table, player):
    return as_json(replies.describe(table, player, now=0))


def as_sent_to_a_page(table, player):
    regions = Painter("en", ["en", "ar"]).paint(table, player)
    return [
        *regions.values(),
        markers.sync_marker(table, table.seats_held_by(player), now=0, after=0),
    ]


def tables_of_a_game(slug, preset, players):
    """After each change, with asides and a leaver who returns."""
    party = Party(slug, "ABCDEFGH"[:players], preset=preset, options=OPTIONS.get(slug, {}))
    chance, tables = Random(players), []
    sort = {"fact": {"answer": "no_bull"}, "dare": {"kind": "social"}}.get(GAMES[slug].card_kind)
    for person in party.people * 2 if GAMES[slug].plays_written_cards else []:
        party.do(person, writing.Write(f"Written at {party.table.version}.", **sort))

    def note(table):
        tables.append(table)
        if not table.running:
            return True
        seat = chance.randrange(1, players)
        asides = engine.legal_asides(table.rules, table.match.state, seat)
        if asides and chance.random() < 0.5:
            tables.append(party.move(seat, msgspec.to_builtins(asides[-1]), play.Aside))
        return len(tables) > 150

    party.start().play_until(lambda table: note(table) or len(tables) > 10)
    party.do(party.people[-1], leaving.Leave())
    party.play_until(lambda table: note(table) or len(tables) > 20)
    party.do(party.people[-1], seating.Join())
    party.play_until(note)
    return party, [table for table in tables if table.running]


def check_live(slug, preset="party", players=3, sent=(as_sent_to_a_program, as_sent_to_a_page)):
    party, tables = tables_of_a_game(slug, preset, players)
    viewers = [(None, ONLOOKER), *((seat, p.id) for seat, p in enumerate(party.people))]
    for number, table in enumerate(tables):
        for seat, player in (viewers[number % len(viewers)], viewers[-1]):
            twin = with_other_secrets(
                table, None if seat is None or table.seats[seat].left else seat
            )
            if any(as_sent(twin, player) != as_sent(table, player) for as_sent in sent):
                raise LeakError(f"Seat {seat} can tell at version {table.version}")


def check_replay(slug):
    party, tables = tables_of_a_game(slug, "party", 3)
    match = models.Match.objects.get(pk=tables[0].match.id)
    for seat, player in [(None, ONLOOKER), *((seat, p.id) for seat, p in enumerate(party.people))]:
        frames = replay.Frames(match, seat)[0:1000]
        shown = {as_json(frame.view) for frame in frames}
        live = [msgspec.to_builtins(replies.describe(table, player, now=0)) for table in tables]
        told = [event for frame in frames for event in frame.events]
        if any(as_json(reply["view"]) not in shown for reply in live):
            raise LeakError(f"Seat {seat}'s replay is not what it was sent")
        if any(event.get("only", seat) != seat for event in told):
            raise LeakError(f"Seat {seat}'s replay holds another's event")


@pytest.mark.parametrize("slug", GAMES)
@pytest.mark.parametrize(("preset", "players"), [("party", 3), ("party", 8), ("rulebook", 4)])
def test_what_is_sent_does_not_depend_on_what_is_hidden(packs, slug, preset, players):
    check_live(slug, preset, players)


@pytest.mark.parametrize("slug", GAMES)
def test_a_replay_shows_what_was_sent_live(packs, slug):
    check_replay(slug)


def everyone_sees_seat_0(views, seat, for_seat=Views.for_seat):
    return for_seat(views, 0)


def unfiltered(events, seat):
    return list(events)


def every_seat(table, player_id):
    return [seat for seat, sitter in enumerate(table.seats) if sitter.is_person]


def moves_of_whoever_is_on_turn(rules, state, seat):
    return rules.moves(state, state.turn)


def with_its_answer(state, cards, public_view=bullshit_view.public_view):
    view = public_view(state, cards)
    if view.fact:
        view.fact = bullshit_view.FactRead("", cards[state.fact].answer, card=state.fact)
    return view


def with_the_truth_first(state, cards, public_view=bluff_view.public_view):
    choices = sorted(state.choices, key=lambda choice: not choice.true)
    return public_view(msgspec.structs.replace(state, choices=choices), cards)


JSON, HTML = as_sent_to_a_program, as_sent_to_a_page
WITHOUT_A_FILTER = [
    *((slug, JSON, Views, "for_seat", everyone_sees_seat_0) for slug in GAMES),
    *((slug, HTML, Views, "for_seat", everyone_sees_seat_0) for slug in ("ohshit", "betshil")),
    *(
        ("bluff", sent, GAMES["bluff"], "public_view", with_the_truth_first)
        for sent in (JSON, HTML)
    ),
    ("betshil", JSON, replies, "events_for", unfiltered),
    *(
        ("bullshit", sent, GAMES["bullshit"], "public_view", with_its_answer)
        for sent in (JSON, HTML)
    ),
]


@pytest.mark.parametrize(("slug", "sent", "owner", "name", "leaky"), WITHOUT_A_FILTER)
def test_the_property_fails_without_a_filter(packs, monkeypatch, slug, sent, owner, name, leaky):
    monkeypatch.setattr(owner, name, leaky)
    with pytest.raises(LeakError):
        check_live(slug, sent=[sent])


@pytest.mark.parametrize("sent", [JSON, HTML])
@pytest.mark.parametrize(
    ("owner", "name", "leaky"),
    [
        (Snapshot, "seats_held_by", every_seat),
        (engine, "legal_moves", moves_of_whoever_is_on_turn),
    ],
)
def test_the_property_fails_on_another_seat_s_hand_or_moves(db, sent, owner, name, leaky):
    def sent_by_leaky_code(table, player):
        with mock.patch.object(owner, name, leaky):
            return sent(table, player)

    with pytest.raises(LeakError):
        check_live("ohshit", sent=[sent_by_leaky_code])


def test_the_property_fails_when_a_page_s_log_is_given_secret_events(packs, monkeypatch):
    monkeypatch.setattr(
        game_macros("betshil", "en"), "on_action_gained", lambda e, s: e.card, False
    )
    check_live("betshil", sent=[HTML])
    monkeypatch.setattr(live_scene, "events_for", unfiltered)
    with pytest.raises(LeakError):
        check_live("betshil", sent=[HTML])


@pytest.mark.parametrize(
    ("owner", "name", "leaky"),
    [
        (bookmarks, "events_for", unfiltered),
        (bookmarks.Position, "seat_seeing_for", lambda position, seat: seat),
    ],
)
def test_the_property_fails_without_a_replay_s_filter(packs, monkeypatch, owner, name, leaky):
    monkeypatch.setattr(owner, name, leaky)
    with pytest.raises(LeakError):
        check_replay("betshil")

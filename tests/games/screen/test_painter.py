"""Every state that random play reaches can be drawn, and offers exactly the legal moves."""

import html
import json
import re
from typing import get_args

import pytest

from games.registry import GAMES
from games.screen.painter import Painter
from games.screen.templates import game_macros
from games.tables import lobby, seating
from games.tables.cards import available_cards
from tests.games.party import Party

LANGUAGES = ("en", "ar", "fr")
TABLES = [
    ("ohshit", {}),
    ("bullshit", {"deck_size": 4, "read_aloud": True}),
    ("betshil", {"battles": "spoken"}),
    ("betshil", {"battles": "screen"}),
]
UNTOLD = {"rolled", "accepted", "answered", "action_gained", "battle_began", "asked"}


def read(attribute):
    return json.loads(html.unescape(attribute))


def moves_on(page):
    sent = [read(text) for text in re.findall("data-command='(.*?)'", page)]
    for seat, plays in re.findall(r"""data-from="(\d+)"\sdata-plays='(.*?)'""", page):
        for card, targets in read(plays).items():
            assert f'data-aim="{card}"' in page
            moves = [{"type": "play", "card": card, "target": int(target)} for target in targets]
            sent += [{"type": "move", "seat": int(seat), "move": move} for move in moves]
    return [(command["seat"], command["move"]) for command in sent if command["type"] == "move"]


@pytest.mark.parametrize(("game", "options"), TABLES)
def test_each_page_offers_exactly_its_legal_moves(packs, game, options):
    party = Party(game, ["D'Arcy", "<b>Sam</b>", "ليلى"], options=options)
    party.do(party.host, seating.AddFriend(name="Teta"))
    party.do(party.host, seating.AddBot())
    painters = [Painter(language) for language in LANGUAGES]

    def check(table):
        for painter, person in zip(painters, party.people, strict=True):
            page = "".join(painter.paint(table, person.id).values())
            legal = [(s, m) for s, m in party.offered(table) if s in table.seats_held_by(person.id)]
            assert set(map(str, moves_on(page))) == set(map(str, legal))
            assert "<b>Sam</b>" not in page
        return not table.running

    assert party.start().play_until(check)


@pytest.mark.parametrize(("game", "options"), TABLES)
def test_one_phone_always_has_a_move_for_whoever_is_waited_for(packs, game, options):
    party, painter = Party(game, ["Rami"], options=options), Painter("en")
    party.do(party.host, lobby.Settings(one_phone=True))
    for name in ("Lea", "Sam"):
        party.do(party.host, seating.AddFriend(name=name))

    def check(table):
        shown = moves_on(painter.paint(table, party.host.id)["dock"])
        assert all(move in party.offered(table) for move in shown)
        assert bool(shown) == bool(table.match.views.waiting)
        return not table.running

    assert party.start().play_until(check)


@pytest.mark.parametrize("slug", GAMES)
def test_every_event_has_words_unless_it_is_too_small_for_the_log(slug):
    kinds = {event.__struct_config__.tag for event in get_args(GAMES[slug].event_type)}
    # A tick on the seat says it all.
    secret = {"blitz": {"called"}, "bluff": {"wrote", "picked"}}.get(slug, set())
    assert all(hasattr(game_macros(slug, "en"), f"on_{kind}") for kind in kinds - UNTOLD - secret)


def test_s12_a_page_never_holds_the_seed(db, monkeypatch):
    monkeypatch.setattr("games.tables.play.new_seed", lambda: "an-unmistakable-seed")
    party = Party("ohshit").start()
    table = party.table
    page = Painter("en").paint(table, party.people[1].id)
    assert table.match.state.seed not in str(page)


def test_the_lobby_is_not_kept_in_memory_during_play(db):
    party, painter = Party("ohshit", ["Rami", "Lea", "Sam"]), Painter("en")

    def kept_after_painting(available):
        for person in party.people:
            painter.paint(party.table, person.id, available)
        return sum(len(html) for (name, _), (_, html) in painter.drawn.items() if name == "setup")

    assert kept_after_painting(available_cards(party.table)) > 10_000
    party.start()
    assert kept_after_painting(None) < 200

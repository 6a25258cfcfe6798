"""Patches and a page's news, applied in turn, give what a fresh look gives."""

import json
import re
from itertools import pairwise

import pytest

from games.screen.markers import settled_facts
from games.screen.painter import Painter
from games.screen.patches import patch_between
from games.screen.regions import LOG_LINES, news
from games.screen.replies import describe, with_play
from games.storage.sql import as_json
from games.tables import lobby, seating, staging
from tests.games.evenings import SHORT
from tests.games.party import Party
from tests.games.programs import patched


@pytest.mark.parametrize("every", [1, 7])
@pytest.mark.parametrize("game", ["ohshit", "betshil", "bullshit"])
def test_patches_rebuild_the_whole_table_even_when_versions_are_skipped(packs, game, every):
    party = Party(game, options=SHORT[game])
    shown = [describe(party.table, party.host.id, party.now)]
    held, sizes = json.loads(as_json(shown[0])), []

    def follow(table):
        if table.version % every == 0 or not table.running:
            shown.append(describe(table, party.host.id, party.now))
            patch, whole = as_json(patch_between(*shown[-2:])), as_json(shown[-1])
            assert patched(held, json.loads(patch)) == json.loads(whole)
            sizes.append(len(patch) / len(whole))
        return not table.running

    party.start().play_until(follow)
    follow(party.do(party.host, lobby.Next()))
    assert min(sizes) < 0.7


def lines_of(html):
    return re.findall("<li .*?</li>", html, re.DOTALL)


@pytest.mark.parametrize("game", SHORT)
def test_a_page_that_is_sent_only_news_shows_what_a_new_one_does(packs, game):
    party, painter, added = Party(game, options=SHORT[game]), Painter("en"), []
    party.do(None, staging.NotePage())
    party.start()
    pages = {person.id: ({}, []) for person in party.people}

    def follow(table):
        for player, (shown, log) in pages.items():
            regions = painter.paint(table, player)
            for html in news(shown, regions):
                assert html.startswith("<div ")
                if html.startswith("<div hx-swap-oob"):
                    log[:] = (lines_of(html) + log)[:LOG_LINES]
                    added.append(html)
                elif html.startswith('<div id="log"'):
                    log[:] = lines_of(html)
            shown.update(regions)
            fresh = Painter("en").paint(table, player)
            assert (regions, log) == (fresh, lines_of(fresh["log"]))
        return not table.running

    party.play_until(follow)
    assert added


@pytest.mark.parametrize("game", SHORT)
def test_a_move_changes_nothing_that_sockets_take_to_be_settled(packs, game):
    party = Party(game, options=SHORT[game])
    party.do(party.host, seating.AddBot())
    tables, player = [party.start().table], party.host.id
    party.play_until(lambda table: tables.append(table) or not table.running)
    moves = [pair for pair in pairwise(tables) if pair[1].has_only_moved_since(pair[0])]
    assert len(moves) > len(tables) / 2
    for before, after in moves:
        caught_up = with_play(describe(before, player, 0), after, player, ())
        assert caught_up == describe(after, player, 0)
        first = describe(before, player, 0)
        patch = json.loads(as_json(patch_between(first, caught_up, has_only_moved=True)))
        assert patched(json.loads(as_json(first)), patch) == json.loads(as_json(caught_up))
        assert settled_facts(before, [0]) == settled_facts(after, [0])

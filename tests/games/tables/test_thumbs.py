"""Thumbs, Bravos and the figures that editors see."""

import pytest
from django.utils import timezone

from decks.models import Fact
from games import models
from games.tables import card_feedback, play
from tests.games.party import Party
from tests.games.tables.refused import refused
from tests.games.test_wordings import page_for, table_for

pytestmark = pytest.mark.usefixtures("packs")
ASKED = "Was that a good card?"


def test_each_player_has_one_thumb_on_a_revealed_card_and_holds_nobody_up():
    party = Party("blitz", length="short").start()
    assert refused(party, party.host, card_feedback.Thumb(0, up=True)) == "invalid"
    assert ASKED not in page_for(party, 0, "en")
    for seat in range(3):
        version = party.move(seat, {"type": "call", "call": "no_bull", "bet": 0}).version
    assert ASKED in page_for(party, 0, "en")
    for seat, up in [(0, True), (0, True), (1, True), (1, False), (2, False)]:
        assert party.do(party.people[seat], card_feedback.Thumb(0, up=up)).version == version
    first = party.table.match.cards[0].id
    party.play_to_the_end()
    figures = Fact.objects.values_list("thumbs_up", "thumbs_down", "times_dealt", "times_called")
    assert figures.get(pk=first) == (1, 2, 1, 3)
    assert Fact.objects.get(pk=first).last_dealt == timezone.localdate()


def test_a_bravo_is_said_once_scores_nothing_and_is_counted():
    party = Party("betshil", length="short").start()
    assert party.play_until(lambda table: table.match.state.phase == "vote", timeouts=0)
    performer, before = party.table.match.state.performer, party.table
    voter = (performer + 1) % 3
    assert table_for(party, performer)["asides"] == []
    assert "Bravo!" in page_for(party, voter, "en")
    after = party.move(voter, {"type": "bravo"}, play.Aside)
    assert (after.prompt, after.match.state.players) == (before.prompt, before.match.state.players)
    assert table_for(party, voter)["asides"] == []
    party.play_to_the_end()
    assert models.CountedMatch.objects.get().figures[performer]["bravos"] == 1

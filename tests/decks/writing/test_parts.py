"""On SQLite, a huge action is written in parts, so that tables can move in between."""

import pytest
from django.db import connection

from decks.models import Change, Fact, Pack
from decks.printing.layout import lay_out_afresh
from decks.writing import batch
from decks.writing.cards import delete_cards, move_cards, set_status
from decks.writing.packs import delete_pack, save_pack
from decks.writing.undo import undo
from guards.refusals import Refusal
from tests.decks.making import last_change, numbered_facts, published

__test__ = connection.vendor == "sqlite"  # PostgreSQL writes any action whole.
ACTIONS = {
    "retire": lambda user, pack: set_status(user, Fact.objects.all(), "retired"),
    "move": lambda user, pack: move_cards(user, Fact.objects.all(), Pack.objects.get(name="Other")),
    "delete": lambda user, pack: delete_cards(user, Fact.objects.all()),
    "delete the pack": delete_pack,
    "deal": lay_out_afresh,
}


@pytest.fixture
def parts(monkeypatch):
    """How many cards each transaction wrote."""
    sizes, commit_part = [], batch.Batch.commit_part

    def counted(self, rows, start):
        commit_part(self, rows, start)
        sizes.append(len(rows))

    monkeypatch.setattr(batch, "MOST_AT_ONCE", 8)
    monkeypatch.setattr(batch, "MOST_UNDER_LOCK", 5)
    monkeypatch.setattr(batch.Batch, "commit_part", counted)
    return sizes


def stored():
    return list(Fact.objects.order_by("pk").values_list("pk", "pack", "status", *Fact.PLACE))


@pytest.mark.parametrize("action", ACTIONS)
def test_an_action_in_parts_is_one_change_and_is_undone_in_parts(editor, parts, action):
    save_pack(editor, Pack(), {"name": "Other", "kind": "fact"})
    pack, before = published(numbered_facts(24)), stored()
    assert parts.pop() == 24  # An import is always whole.
    ACTIONS[action](editor, pack)
    assert (stored() != before, Change.objects.count()) == (True, 3)
    assert action != "deal" or not Fact.objects.filter(face=None)
    undo(editor, last_change())
    assert (stored(), max(parts)) == (before, 5)


def test_an_action_that_is_cut_short_says_so_and_can_be_undone(editor, parts, monkeypatch):
    published(numbered_facts(12))
    before, commit_part = stored(), batch.Batch.commit_part

    def with_a_rival(self, rows, start):
        if start:
            Fact.objects.filter(pk=rows[0][1].pk).update(version=9)
        commit_part(self, rows, start)

    monkeypatch.setattr(batch.Batch, "commit_part", with_a_rival)
    with pytest.raises(Refusal, match="Only 5 of 12"):
        set_status(editor, Fact.objects.all(), "retired")
    undo(editor, last_change())
    assert stored() == before


@pytest.mark.parametrize("written", [5, 15])
def test_undoing_a_deal_that_was_cut_short_gives_every_fact_its_place_back(
    editor, parts, monkeypatch, written
):
    pack = published(numbered_facts(48))
    before, commit_part = stored(), batch.Batch.commit_part

    def until_a_crash(self, rows, start):
        if start == written:
            raise SystemExit
        commit_part(self, rows, start)

    with monkeypatch.context() as patch:
        patch.setattr(batch.Batch, "commit_part", until_a_crash)
        with pytest.raises(SystemExit):
            lay_out_afresh(editor, pack)
    assert stored() != before
    undo(editor, last_change())
    assert stored() == before

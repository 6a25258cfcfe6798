import pytest

from decks.exporting.files import entries_of
from decks.models import Dare, Fact, Pack
from decks.printing.layout import lay_out_afresh
from decks.supply.feedback import record_plays
from decks.writing.cards import delete_cards, set_status
from decks.writing.packs import delete_pack
from decks.writing.undo import undo
from guards.refusals import Refusal
from tests.decks.making import (
    DARES,
    SIX,
    edited,
    fact,
    imported,
    last_change,
    numbered_facts,
    published,
    written,
)

CHANGES = {
    "retiring": lambda user, pack: set_status(user, Fact.objects.all(), "retired"),
    "dealing": lay_out_afresh,
    "deleting facts": lambda user, pack: delete_cards(user, Fact.objects.filter(face=1)),
    "deleting dares": lambda user, pack: delete_cards(user, Dare.objects.all()),
    "deleting a pack": delete_pack,
    "importing more": lambda user, pack: imported(numbered_facts(40).replace("topic 1", "new")),
    "importing a pack": lambda user, pack: imported(SIX, "Another"),
}


def everything():
    return list(Pack.objects.values_list("name")), list(entries_of(Pack.objects.all()))


@pytest.mark.parametrize("change", CHANGES)
def test_any_change_can_be_undone_and_so_can_the_undoing(editor, change):
    published(DARES, "Dares")
    pack = published(numbered_facts(20))
    before = everything()
    CHANGES[change](editor, pack)
    after = everything()
    assert after != before
    undo(editor, last_change())
    assert everything() == before
    undo(editor, last_change())
    assert everything() == after


def test_undoing_keeps_later_changes_to_other_fields(editor):
    imported(SIX)
    imported(SIX.replace("Lebanon", "Syria"))
    slip = last_change()
    set_status(editor, Fact.objects.all(), "published")
    undo(editor, slip)
    assert (fact("Byblos").note, fact("Byblos").status) == ("It is in Lebanon.", "published")


def test_undoing_never_throws_away_a_later_edit(editor):
    imported(SIX)
    first = last_change()
    imported(SIX.replace("Lebanon", "Syria"))
    with pytest.raises(Refusal, match="Byblos"):
        undo(editor, first)
    assert Fact.objects.count() == 6


def test_undoing_the_import_that_made_a_pack_spares_cards_added_since(editor):
    imported(SIX)
    first = last_change()
    imported(numbered_facts(6))
    with pytest.raises(Refusal, match="later changes"):
        undo(editor, first)
    assert Fact.objects.count() == 12


def test_a_deleted_fact_comes_back_with_its_plays(editor):
    published(SIX)
    record_plays("fact", [(fact("Byblos").pk, "right", 1)])
    delete_cards(editor, Fact.objects.all())
    undo(editor, last_change())
    assert fact("Byblos").times_right == 1


def test_an_author_undoes_only_their_own_unpublished_work(author, editor):
    imported(numbered_facts(2), user=author)
    set_status(author, Fact.objects.all(), "in_review")
    own = last_change()
    set_status(editor, Fact.objects.all(), "published")
    with pytest.raises(Refusal, match="forbidden"):
        undo(author, last_change())
    with pytest.raises(Refusal):
        undo(author, own)


GAP = {"gap": "Lebanon", "decoys": ["Peru", "Japan", "Mali"]}


@pytest.mark.parametrize(
    ("fix", "gap"),
    [
        ({"answer": "no_bull"}, GAP | {"gap": "Tunisia"}),
        ({"answer": "no_bull", "text": "Byblos is in Lebanon."}, GAP),
    ],
)
def test_undoing_never_leaves_a_gap_in_a_false_fact_or_outside_its_text(editor, fix, gap):
    published(SIX)
    edited(fact("Byblos"), **fix)
    first = last_change()
    edited(fact("Byblos"), **gap)
    with pytest.raises(Refusal, match="later change"):
        undo(editor, first)
    undo(editor, last_change())
    undo(editor, first)
    assert fact("Byblos").answer == "bullshit"


@pytest.mark.parametrize("is_deleted", [True, False])
def test_undoing_never_gives_a_pack_one_text_twice(editor, is_deleted):
    pack = published(SIX)
    if is_deleted:
        delete_cards(editor, Fact.objects.filter(text__contains="Byblos"))
    else:
        edited(fact("Byblos"), text="Tyre is in Tunisia.")
    first = last_change()
    written(pack, text="Byblos is in Tunisia.", answer="no_bull")
    with pytest.raises(Refusal, match="already has"):
        undo(editor, first)

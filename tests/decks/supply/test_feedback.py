import pytest

from decks.models import Dare, Fact, Flag
from decks.supply.feedback import flag_card, give_thumb, mislabelled, record_plays, transfer_flags
from decks.writing.undo import undo
from tests.decks.making import DARES, SIX, edited, fact, last_change, published


def test_calls_and_bets_add_up_and_deleted_cards_are_passed_over():
    published(SIX)
    pk = fact("Byblos").pk
    record_plays("fact", [(pk, "right", 2), (pk, "wrong", 1), (10**9, "right", 0)])
    record_plays("fact", [(pk, "right", 0)])
    assert Fact.objects.values_list(*Fact.CALL_FIGURES).get(pk=pk) == (2, 3, 2, 3)


def test_each_betshil_outcome_is_counted():
    published(DARES)
    pk = Dare.objects.get(kind="social").pk
    outcomes = ["done"] * 4 + ["failed"] * 3 + ["refused"] * 2 + ["skipped", "battled"]
    record_plays("dare", [(pk, outcome, 0) for outcome in outcomes])
    assert Dare.objects.values_list(*Dare.COUNTERS).get(pk=pk) == (11, 4, 3, 2, 1, 0, 0)


def test_plays_neither_make_history_nor_clash_with_an_edit():
    published(SIX)
    being_edited = fact("Byblos")
    record_plays("fact", [(being_edited.pk, "right", 0)])
    assert being_edited.history.count() == 1
    edited(being_edited, topic="Cities")
    assert fact("Byblos").times_dealt == 1


@pytest.mark.parametrize(
    ("difficulty", "right", "calls", "listed"),
    [
        ("obvious", 6, 10, True),
        ("obvious", 7, 10, False),
        ("obvious", 0, 9, False),
        ("guess", 9, 10, True),
        ("guess", 5, 10, False),
        ("reasoned", 3, 10, True),
    ],
)
def test_a_label_is_doubted_once_enough_calls_disagree(difficulty, right, calls, listed):
    published(SIX)
    Fact.objects.update(difficulty=difficulty, times_right=right, times_called=calls)
    assert Fact.objects.filter(mislabelled()).exists() == listed


def test_a_player_flags_a_card_once_and_a_deleted_card_not_at_all():
    published(SIX)
    pk = fact("Byblos").pk
    for source_id, player_id in [(pk, 1), (pk, 1), (pk, 2), (10**9, 1)]:
        flag_card("fact", source_id, "wrong", player_id, "As dealt")
    assert sorted(Flag.objects.values_list("source_id", "player_id")) == [(pk, 1), (pk, 2)]


def test_flagging_again_reopens_a_closed_flag_at_the_head_of_the_queue(as_editor):
    published(SIX)
    pk = fact("Byblos").pk
    flag_card("fact", pk, "wrong", 1, "As dealt")
    Flag.objects.update(closed=True)
    flag_card("fact", pk, "wrong", 2, "As dealt")
    flag_card("fact", pk, "unclear", 1, "As corrected")
    queue = as_editor.get("/admin/decks/flag/").context["cl"].result_list
    assert [(flag.player_id, flag.reason, flag.text) for flag in queue] == [
        (1, "unclear", "As corrected"),
        (2, "wrong", "As dealt"),
    ]


def test_a_guests_waiting_flag_replaces_their_accounts_closed_one():
    published(SIX)
    flag_card("fact", fact("Byblos").pk, "wrong", 1, "As dealt")
    Flag.objects.update(closed=True)
    flag_card("fact", fact("Byblos").pk, "unclear", 2, "As corrected")
    transfer_flags(2, 1)
    assert Flag.objects.values_list("player_id", "reason", "closed").get() == (1, "unclear", False)


def test_calls_on_an_answer_that_was_corrected_during_the_match_are_not_counted():
    published(SIX)
    dealt = [fact("Byblos"), fact("wombat")]
    edited(dealt[0], answer="no_bull")
    record_plays("fact", [(card.pk, "right", 1) for card in dealt], dealt)
    assert (fact("Byblos").times_called, fact("wombat").times_called) == (0, 1)


@pytest.mark.parametrize(
    ("cards", "outcome"), [(SIX, "right"), (DARES, "done")], ids=["fact", "dare"]
)
def test_a_rewritten_card_starts_afresh_and_a_corrected_one_does_not(editor, cards, outcome):
    kind = published(cards).kind
    stored = (Fact if kind == "fact" else Dare).objects.order_by("pk")
    dealt, figures = stored[0], stored.values_list("times_dealt", "thumbs_up", "thumbs_down")
    record_plays(kind, [(dealt.pk, outcome, 0)])
    for player in (1, 2):
        give_thumb(kind, dealt, player, up=False)
    edited(stored[0], text=dealt.text.replace(" ", " really ", 1))
    assert figures[0] == (1, 0, 2)
    edited(stored[0], text="Quite another card.")
    record_plays(kind, [(dealt.pk, outcome, 0)], [dealt])  # A match still has the old words.
    give_thumb(kind, dealt, 3, up=False)
    assert (figures[0], stored[0].last_dealt) == ((0, 0, 0), None)
    give_thumb(kind, stored[0], 1, up=True)
    assert figures[0] == (0, 1, 0)
    undo(editor, last_change())
    give_thumb(kind, dealt, 3, up=True)
    assert figures[0] == (1, 1, 2)


def test_each_voter_counts_once_however_often_a_rewrite_is_undone_and_redone(editor):
    published(SIX)
    dealt = fact("Byblos")
    thumbs = Fact.objects.filter(pk=dealt.pk).values_list("thumbs_up", "thumbs_down")
    give_thumb("fact", dealt, 1, up=True)
    edited(fact("Byblos"), text="Quite another card.")
    rewrite = last_change()
    give_thumb("fact", fact("Quite another"), 1, up=False)
    undo(editor, rewrite)
    for player in (1, 2):
        give_thumb("fact", dealt, player, up=True)
    assert thumbs.get() == (2, 0)
    undo(editor, last_change())
    give_thumb("fact", fact("Quite another"), 1, up=False)
    assert thumbs.get() == (0, 1)
    undo(editor, rewrite)
    give_thumb("fact", dealt, 2, up=False)
    assert thumbs.get() == (1, 1)


def test_an_undo_gives_no_old_calls_to_a_card_that_was_rewritten_since(editor):
    published(SIX)
    record_plays("fact", [(fact("Byblos").pk, "right", 0)])
    edited(fact("Byblos"), answer="no_bull")
    flip = last_change()
    edited(fact("Byblos"), text="Quite another card.")
    undo(editor, flip)
    assert fact("another card").times_called == 0

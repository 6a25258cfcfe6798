import pytest

from decks.importing.questions import Told
from decks.models import Fact, Flag
from decks.supply import feedback
from decks.writing.undo import undo
from tests.decks.admin.test_writing import save, url_of
from tests.decks.making import SIX, fact, imported, last_change, published

QUEUE = "/admin/decks/flag/"


@pytest.fixture
def flag():
    published(SIX)
    byblos = fact("Byblos")
    feedback.record_plays("fact", [(byblos.pk, "right", 2), (byblos.pk, "wrong", 0)])
    feedback.flag_card("fact", byblos.pk, "wrong", 9, byblos.text)
    return Flag.objects.get()


def test_a_flag_shows_its_pack_and_figures_and_its_card_shows_it(flag, as_editor):
    queue = as_editor.get(QUEUE).text
    assert (">Quiz</a>" in queue, "Times dealt: 1. Calls: 2. Right calls: 50%." in queue) == (
        True,
        True,
    )
    assert f"<b>{flag.get_reason_display()}</b>" in as_editor.get(url_of(fact("Byblos"))).text


def test_fixing_a_card_closes_its_flag_returns_to_the_queue_and_can_be_undone(
    flag, as_editor, editor
):
    page = save(as_editor, f"{url_of(fact('Byblos'))}?flag={flag.pk}", text="Byblos is in Peru.")
    assert (page.request["PATH_INFO"], Flag.objects.get().closed) == (QUEUE, True)
    assert "Flags dealt with: 1." in page.text
    undo(editor, last_change())
    assert (fact("Byblos").text, Flag.objects.get().closed) == (flag.text, False)


@pytest.mark.parametrize(
    ("action", "said", "status"),
    [
        ("close", "Flags dealt with: 1.", "published"),
        ("retire_and_close", "Cards retired: 1. Flags dealt with: 1.", "retired"),
        ("reopen", "Flags put back in the queue: 1.", "published"),
    ],
)
def test_each_action_says_what_it_did_and_can_be_undone(flag, as_editor, action, said, status):
    Flag.objects.update(closed=(was_closed := action == "reopen"))
    url = f"{QUEUE}?state=closed" if was_closed else QUEUE
    page = as_editor.post(url, {"action": action, "_selected_action": flag.pk}, follow=True)
    assert said in page.text
    assert (fact("Byblos").status, Flag.objects.get().closed) == (status, not was_closed)
    as_editor.post(url_of(last_change()))
    assert (fact("Byblos").status, Flag.objects.get().closed) == ("published", was_closed)


def test_only_another_answer_starts_the_play_figures_afresh(flag, as_editor):
    save(as_editor, url_of(fact("Byblos")), note="Near Beirut.")
    assert fact("Byblos").times_called == 2
    save(as_editor, url_of(fact("Byblos")), answer="no_bull")
    assert (fact("Byblos").times_dealt, fact("Byblos").total_bet) == (0, 0)
    Fact.objects.update(times_dealt=4)
    imported(SIX, told=Told(clashes="file"))
    assert (fact("Byblos").times_dealt, fact("wombat").times_dealt) == (0, 4)

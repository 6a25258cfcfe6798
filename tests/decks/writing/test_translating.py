"""What goes out of play when an original changes, and what brings it back."""

import pytest

from decks.models import Dare, Fact, Flag
from decks.supply.feedback import flag_card, record_plays
from decks.writing.undo import undo
from tests.decks.admin import test_wordings as side_by_side
from tests.decks.admin.test_writing import save, url_of
from tests.decks.making import DARES, SIX, edited, fact, last_change, published

FRENCH = {"text": "Byblos est en Tunisie.", "note": "Au Liban.", "status": "published"}
QUEUE = "/admin/decks/pack/review/"


@pytest.fixture
def byblos():
    published(SIX)
    return edited(fact("Byblos"), translations={"fr": FRENCH})


def test_a_new_note_does_not_bring_an_outdated_translation_back(byblos):
    card = edited(edited(byblos, answer="no_bull"), translations={"fr": {"note": "Vrai."}})
    assert card.published_translations() == {}


def test_a_corrected_note_stands_in_until_the_translations_own_is_brought_up_to_date(
    byblos, editor
):
    card = edited(byblos, note="Near Beirut.")
    assert (
        card.published_translations()["fr"].items()
        >= {"text": FRENCH["text"], "note": "Near Beirut."}.items()
    )
    undo(editor, last_change())
    assert fact("Byblos").published_translations()["fr"]["note"] == "Au Liban."
    card = edited(
        edited(fact("Byblos"), note="Near Beirut."),
        translations={"fr": {"note": "Près de Beyrouth."}},
    )
    assert (card.published_translations()["fr"]["note"], card.translation_states) == (
        "Près de Beyrouth.",
        " fr:published",
    )


def test_undoing_a_changed_answer_restores_its_play_figures(byblos, editor):
    record_plays("fact", [(byblos.pk, "right", 2)])
    assert edited(byblos, answer="no_bull").times_right == 0
    undo(editor, last_change())
    assert (fact("Byblos").times_right, fact("Byblos").total_bet) == (1, 2)


def test_an_author_translates_a_published_battle(as_author):
    published(DARES)
    typed = {"fr_text": "Un fruit.", "fr_answers": "Figue\nPrune", "fr_decoys": "A\nB\nC"}
    side_by_side.save(as_author, Dare.objects.get(kind="battle"), **typed)
    assert Dare.objects.get(kind="battle").state_of("fr") == "draft"


def test_translations_are_sent_together_reach_the_queue_and_are_published_alone(
    as_author, as_editor, author
):
    pack = published(DARES)
    for dare in Dare.objects.exclude(kind="battle"):
        edited(dare, author, {"fr": {"text": f"{dare.kind} fr"}, "ar": {"text": f"{dare.kind} ar"}})
    chosen = {"_selected_action": list(Dare.objects.values_list("pk", flat=True))}
    assert "Publish what is waiting" not in as_editor.get(url_of(pack)).text
    as_author.post(
        "/admin/decks/dare/?translation=fr:draft", chosen | {"action": "send_translations"}
    )
    assert [code for _card, code, _url in as_editor.get(QUEUE).context["translations"]] == [
        "fr",
        "fr",
    ]
    assert "Publish what is waiting" in as_editor.get(url_of(pack)).text
    as_editor.post("/admin/decks/dare/", chosen | {"action": "publish_translations"})
    assert Dare.objects.get(kind="social").translation_states == " ar:draft fr:published"


def test_a_flag_opens_the_wording_that_its_player_saw_and_is_closed_only_by_a_fix_to_it(
    byblos, as_editor
):
    for player, language in enumerate(["en", "fr"]):
        flag_card("fact", byblos.pk, "wrong", player, "As dealt", language)
    english, french = Flag.objects.order_by("language")
    url = f"/admin/decks/fact/{byblos.pk}/wordings/?language=fr&flag={french.pk}"
    assert url.replace("&", "&amp;") in as_editor.get("/admin/decks/flag/").text
    save(as_editor, f"{url_of(byblos)}?flag={english.pk}", text="Byblos is in Peru.")
    assert list(Flag.objects.filter(closed=False)) == [french]
    as_editor.post(
        url, side_by_side.opened(as_editor, byblos) | {"fr-text": "Byblos est au Pérou."}
    )
    assert not Flag.objects.filter(closed=False).exists()


def test_editing_from_a_review_returns_to_the_review(byblos, as_editor):
    review = f"{QUEUE}fact/{byblos.pk}/"
    page = save(as_editor, as_editor.get(review).context["edit_url"], topic="Cities")
    assert page.request["PATH_INFO"] == review


@pytest.fixture
def wombat():
    published(SIX)
    french = {"text": "Le wombat fait des cubes.", "gap": "cubes", "decoys": ["x", "y", "z"]}
    translations = {"fr": french | {"status": "published"}}
    return edited(fact("wombat"), None, translations, gap="cubes", decoys=["a", "b", "c"])


def test_a_new_gap_starts_the_hunt_afresh_and_an_undo_restores_it(wombat, editor):
    record_plays("fact", [(wombat.pk, outcome, 0) for outcome in ("found", "missed", "right")])
    figures = Fact.objects.filter(pk=wombat.pk).values_list(*Fact.HUNT_FIGURES, "times_right")
    edited(edited(wombat, topic="Animals"), gap="droppings")
    assert figures.get() == (0, 0, 1)
    record_plays("fact", [(wombat.pk, "right", 0)])
    undo(editor, last_change())
    assert figures.get() == (2, 1, 2)


def test_a_translation_loses_its_gap_with_the_original(wombat):
    card = edited(wombat, answer="bullshit", gap="", decoys=[])
    card = edited(card, translations={"fr": {"outdated": False}})
    assert (card.state_of("fr"), card.words_in("fr")["decoys"]) == ("published", [])


def test_words_typed_for_a_new_original_do_not_come_into_play_with_the_old_one(wombat):
    card = edited(edited(wombat, gap="droppings"), translations={"fr": {"gap": "crottes"}})
    assert edited(card, gap="cubes").state_of("fr") == "outdated"


@pytest.mark.parametrize("fix", [{"answer": "no_bull"}, {"status": "retired"}])
def test_a_flag_on_a_translation_leads_to_the_card_whose_fix_closes_it(byblos, as_editor, fix):
    flag_card("fact", byblos.pk, "wrong", 1, FRENCH["text"], "fr")
    flag = Flag.objects.get()
    page = as_editor.get(f"/admin/decks/fact/{byblos.pk}/wordings/?language=fr&flag={flag.pk}")
    assert "Wrong" in page.text
    save(as_editor, page.context["card_url"], **fix)
    assert Flag.objects.get().closed

"""A spreadsheet that comes back changes only the cells that its user changed."""

import csv
import io
import json

import pytest

from decks.exporting.files import export
from decks.importing.plan.choices import Arrival, Choices
from decks.importing.plan.planning import Plan, run_import
from decks.importing.questions import Told
from decks.models import Fact
from decks.writing.cards import delete_cards, move_cards
from decks.writing.undo import undo
from guards.refusals import Refusal
from tests.accounts.people import program_of, registered
from tests.decks.making import (
    SIX,
    as_csv,
    edited,
    fact,
    grid_of,
    imported,
    last_change,
    numbered_facts,
    own_pack,
    planned,
    published,
)

pytestmark = pytest.mark.django_db
FRENCH = "Byblos est en Tunisie."


@pytest.fixture
def pack():
    return published(SIX)


@pytest.fixture
def privately():
    """Imports into Rami's private pack."""
    rami = registered("Rami")
    pack = own_pack(rami)
    return lambda content, **told: (
        run_import(
            grid_of(content),
            Choices("", user=rami, pack=pack, told=Told(**told)),
            "",
            Plan.refuse_if_need_be,
        ).pack
    )


def taken_away(pack):
    """Exports the pack now. Returns a function that types in the row about Byblos."""
    rows = list(
        csv.DictReader(io.StringIO(export([pack], "csv", pack.owner, "fr").decode("utf-8-sig")))
    )

    def brought_back(**typed):
        filled = [row | typed if "Byblos" in row["text"] else row for row in rows]
        return as_csv([rows[0].keys(), *(row.values() for row in filled)])

    return brought_back


def test_what_an_editor_fixed_meanwhile_stays_fixed(pack):
    sheet = taken_away(pack)
    edited(fact("wombat"), text="A wombat digs.", answer="bullshit", note="Fixed.")
    assert len(planned(sheet(text_fr=FRENCH)).unapplied) == 3
    published(sheet(text_fr=FRENCH))
    assert (fact("wombat digs").answer, fact("wombat").note) == ("bullshit", "Fixed.")
    assert fact("Byblos").translation_states == " fr:published"


@pytest.mark.parametrize(
    ("fix", "states"),
    [({"answer": "no_bull"}, " fr:outdated"), ({"note": "New."}, " fr:published+note")],
)
def test_a_translation_of_what_has_changed_since_arrives_outdated(pack, fix, states):
    sheet = taken_away(pack)
    edited(fact("Byblos"), **fix)
    published(sheet(text_fr=FRENCH, note_fr="Au Liban."))
    assert fact("Byblos").translation_states == states


@pytest.mark.parametrize(("reply", "note"), [("file", "The file's."), ("pack", "The pack's.")])
def test_a_clash_is_shown_first(pack, reply, note):
    content = taken_away(pack)(note="The file's.", topic="Cities")
    edited(fact("Byblos"), note="The pack's.")
    clash, _question = planned(content).refusals()
    assert (
        clash
        == "line 3: Note is “The file's.” in the file, and has become “The pack's.” in the pack."
    )
    imported(content, told=Told(clashes=reply))
    assert (fact("Byblos").note, fact("Byblos").topic) == (note, "Cities")


def test_a_moved_card_is_translated_where_it_is_and_a_deleted_one_stays_deleted(pack, editor):
    sheet, other = taken_away(pack), imported(numbered_facts(1), "Other")
    move_cards(editor, Fact.objects.filter(text__contains="Byblos"), other)
    delete_cards(editor, Fact.objects.filter(text__contains="wombat"))
    imported(sheet(text_fr=FRENCH))
    assert (fact("Byblos").pack, fact("Byblos").state_of("fr"), Fact.objects.count()) == (
        other,
        "draft",
        6,
    )


def test_restoring_an_export_puts_everything_back(pack):
    content = taken_away(pack)()
    edited(fact("Byblos"), note="A slip.")
    imported(content, arrival=Arrival.AS_EXPORTED)
    assert fact("Byblos").note == "It is in Lebanon."


def test_an_id_and_a_translation_are_enough(pack):
    imported(f"id,text_fr\n{fact('Byblos').uid},{FRENCH}")
    assert fact("Byblos").words_in("fr")["text"] == FRENCH
    assert planned(f"id,text_fr\nsahra-{'0' * 20},{FRENCH}").refusals() == [
        "line 2: No card of this pack has that id."
    ]


def test_publishing_the_french_publishes_no_other_draft(pack):
    edited(fact("Byblos"), translations={"ar": {"text": "جبيل في تونس."}})
    edited(fact("wombat"), status="draft")
    published(taken_away(pack)(text_fr=FRENCH))
    assert (fact("Byblos").translation_states, fact("wombat").status) == (
        " ar:draft fr:published",
        "draft",
    )


def test_an_old_json_export_leaves_later_edits_alone(pack):
    entries = json.loads(export([pack], "json"))
    edited(fact("Byblos"), text="Byblos is in Peru.", translations={"fr": {"text": FRENCH}})
    entries[1]["topic"] = "Cities"
    imported(json.dumps(entries))
    assert (fact("Peru").topic, fact("Peru").state_of("fr")) == ("Cities", "draft")


@pytest.mark.parametrize(("reply", "text"), [("pack", "in Peru."), ("file", "in Tunisia.")])
def test_an_editors_own_sheet_asks_before_it_undoes_a_correction(pack, reply, text):
    edited(fact("Byblos"), text="Byblos is in Peru.")
    edited(fact("wombat"), answer="bullshit")
    assert planned(SIX).refusals()[:2] == [
        "line 2: Answer is “No Bull (true)” in the file, "
        "and has become “Bullshit (false)” in the pack.",
        "line 3: Text is “Byblos is in Tunisia.” in the file, "
        "and has become “Byblos is in Peru.” in the pack.",
    ]
    imported(SIX, told=Told(clashes=reply))
    assert (fact("Byblos").text.endswith(text), Fact.objects.count()) == (True, 6)


def test_an_export_with_no_fingerprints_asks_before_it_undoes_another_import(pack):
    old = taken_away(pack)(fingerprint="")
    imported(SIX.replace("Lebanon", "Phoenicia"))
    assert planned(old).reading.question.name == "clashes"


def test_an_editors_own_sheet_is_free_to_change_what_no_edit_has_replaced(pack, editor):
    edited(fact("Byblos"), note="A slip.")
    undo(editor, last_change())
    for place in ("Phoenicia", "Lebanon"):
        imported(SIX.replace("Lebanon", place))
        assert fact("Byblos").note == f"It is in {place}."


def test_a_new_gap_alone_is_said_to_leave_a_translation_outdated(pack):
    edited(fact("wombat"), translations={"fr": {"text": "Le wombat fait des cubes."}})
    edited(fact("wombat"), gap="cubes", decoys=["a", "b", "c"])
    sheet = f"id,gap_fr,decoys_fr,outdated_fr\n{fact('wombat').uid},cubes,x|y|z,"
    [remark] = planned(sheet + "yes").unapplied
    assert "stays outdated" in remark.cause
    imported(sheet + "no")
    assert fact("wombat").state_of("fr") == "draft"


def test_a_translation_of_a_text_that_lost_to_the_packs_arrives_outdated(pack):
    sheet = taken_away(pack)(text_fr=FRENCH, fingerprint="")
    edited(fact("Byblos"), text="Byblos is in Peru.")
    imported(sheet, told=Told(clashes="pack"))
    assert fact("Peru").state_of("fr") == "outdated"


@pytest.mark.parametrize("is_an_export", [True, False])
def test_a_file_with_no_fingerprints_asks_before_it_undoes_a_private_edit(privately, is_an_export):
    pack, byblos = privately(SIX), Fact.everything.filter(text__contains="Byblos")
    old = taken_away(pack)(fingerprint="") if is_an_export else SIX
    edited(byblos.get(), pack.owner, note="Fixed.")
    with pytest.raises(Refusal, match="has become “Fixed"):
        privately(old)
    privately(old, clashes="pack")
    assert byblos.get().note == "Fixed."
    privately(old, clashes="file")
    assert byblos.get().note == "It is in Lebanon."


def test_a_program_is_asked_about_an_old_export_but_not_about_its_own_file(privately):
    pack = privately(SIX)
    old, program = taken_away(pack)(fingerprint=""), program_of(pack.owner)
    route = f"/api/v1/packs/{pack.pk}/import/"
    files = [SIX.replace("Lebanon", "Phoenicia"), SIX.replace("Lebanon", "Asia"), old]
    replies = [program.post(route, file, content_type="text/csv") for file in files]
    assert [reply.status_code for reply in replies] == [200, 200, 400]
    assert Fact.everything.get(text__contains="Byblos").note == "It is in Asia."


def test_an_export_with_no_fingerprints_brings_back_no_deleted_card(pack, editor, privately):
    for each, user, bring in (
        (pack, editor, imported),
        (ours := privately(SIX), ours.owner, privately),
    ):
        old = taken_away(each)(fingerprint="")
        delete_cards(user, Fact.everything.filter(pack=each, text__contains="Byblos"))
        bring(old)
        assert Fact.everything.filter(pack=each, discarded_at=None).count() == 5

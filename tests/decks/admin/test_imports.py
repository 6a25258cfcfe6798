import gc

import pytest

from decks.exporting.files import export
from decks.forms import import_steps
from decks.importing.grid import MAX_BYTES
from decks.models import Fact, ImportJob, ImportSheet, Pack
from tests.decks.making import SIX, edited, fact, imported

UPLOAD = "/admin/decks/pack/import/"
MESSY = SIX + "Owls purr.,perhaps,\n"


def paste(client, cells):
    return client.post(UPLOAD, {"pack": "Quiz", "pasted": cells}).url


def confirm(client, url, arrival="draft"):
    basis = client.get(url).context["plan"].basis()
    return client.post(url, {"arrival": arrival, "previewed": basis}, follow=True)


def test_the_preview_shows_what_would_be_added_changed_and_skipped(as_editor):
    imported(SIX)
    cells = SIX.replace("Lebanon", "Syria") + "Owls purr.,false,\n" * 2
    page = as_editor.get(paste(as_editor, cells)).text
    for part in ["Added: 1. Changed: 1. Unchanged: 5.", "Syria.</ins>", "It repeats line 8"]:
        assert part in page
    assert Fact.objects.count() == 6


def test_a_bad_row_blocks_the_import_until_it_is_fixed(as_editor, editor):
    url = paste(as_editor, MESSY)
    assert "Line 8: Answer: “perhaps”" in confirm(as_editor, url).text
    assert not Pack.objects.exists()
    as_editor.post(url, {"fix": "", "cell-8-1": "false"})
    confirm(as_editor, url, "publish")
    owls = fact("Owls")
    assert (owls.answer, owls.status, owls.author) == ("bullshit", "published", editor)
    assert not ImportSheet.objects.exists()


@pytest.mark.parametrize("posted", [{"fix": "", "leave-out-8": "on"}, {"leave_out_all": ""}])
def test_a_bad_row_can_be_left_out(as_editor, posted):
    url = paste(as_editor, MESSY)
    as_editor.post(url, posted)
    assert "Added: 6." in confirm(as_editor, url).text


def test_the_editor_maps_ambiguous_columns(as_editor):
    url = paste(as_editor, "Owls can purr loudly.\tfalse\tyes\n")
    assert "More than one column could be “Answer”" in as_editor.get(url).text
    as_editor.post(url, {"map": "", "column-0": "text", "column-1": "answer"})
    confirm(as_editor, url)
    assert fact("Owls").answer == "bullshit"


def test_a_preview_that_is_out_of_date_is_shown_again(as_editor):
    imported(SIX)
    url = paste(as_editor, SIX)
    basis = as_editor.get(url).context["plan"].basis()
    imported(SIX.replace("Lebanon", "Syria"))
    page = as_editor.post(url, {"arrival": "draft", "previewed": basis}, follow=True)
    assert "The pack changed after this preview" in page.text
    assert "Syria" in fact("Byblos").note


def test_a_refused_paste_is_not_lost(as_editor):
    page = as_editor.post(UPLOAD, {"pack": "Quiz", "pasted": '[{"text": "Hard work'}).text
    assert "The JSON is broken" in page
    assert "Hard work" in page


def test_an_import_belongs_to_whoever_began_it(as_editor, as_author):
    url = paste(as_editor, SIX)
    assert "has expired" in as_author.get(url, follow=True).text
    as_author.post(
        url, {"arrival": "draft", "previewed": as_editor.get(url).context["plan"].basis()}
    )
    assert not Pack.objects.exists()


def test_a_paste_of_several_megabytes_is_read(as_editor):
    rows = "".join(f"Fact {n} {'x' * 280},true\n" for n in range(10_000))
    assert paste(as_editor, "text,answer\n" + rows) == f"{UPLOAD}{ImportJob.objects.get().pk}/"


def test_a_paste_past_the_limit_is_refused_in_words(as_editor):
    page = as_editor.post(UPLOAD, {"pack": "Quiz", "pasted": "x" * (MAX_BYTES + 1)})
    assert "more than 20 MB" in page.context["form"].non_field_errors()[0]


def test_the_collector_is_paused_while_a_file_is_read_and_only_then(as_editor, monkeypatch):
    states, read = [], import_steps.read_file
    monkeypatch.setattr(
        import_steps, "read_file", lambda *f: states.append(gc.isenabled()) or read(*f)
    )
    paste(as_editor, SIX)
    assert (states, gc.isenabled()) == ([False], True)


@pytest.mark.parametrize("edit", [{"text": "Byblos is in Peru."}, {"note": "Near Beirut."}])
def test_restoring_an_export_shows_the_edits_that_it_would_undo_first(as_editor, edit):
    url = paste(as_editor, export([imported(SIX)], "json").decode())
    version = edited(fact("Byblos"), **edit).version
    page = confirm(as_editor, url, "as_exported")
    [typed] = edit.values()
    assert (f"{typed}</del>" in page.text, fact("Byblos").version) == (True, version)
    confirm(as_editor, url)
    assert fact("Byblos is in Tunisia").note == "It is in Lebanon."

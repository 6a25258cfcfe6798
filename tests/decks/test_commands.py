import json

import pytest
from django.core.management import CommandError, call_command

from decks.models import Pack
from tests.decks.making import DARES, FACTS, SIX


@pytest.fixture
def run_import(tmp_path):
    def run(content, *options):
        path = tmp_path / "cards.csv"
        path.write_text(content, "utf-8")
        call_command("import_cards", str(path), *options)

    return run


def exported(capsys, *options):
    capsys.readouterr()
    call_command("export_cards", "--format", "json", *options)
    return json.loads(capsys.readouterr().out)


def test_imported_drafts_are_exported_with_their_language(run_import, capsys):
    run_import(SIX, "--pack", "Quiz", "--language", "fr")
    cards = exported(capsys, "--pack", "Quiz")
    assert [(card["text"], card["answer"], card["note"]) for card in cards] == FACTS
    assert {(c["kind"], c["language"], c["status"]) for c in cards} == {("fact", "fr", "draft")}


def test_without_a_pack_every_pack_is_exported(run_import, capsys):
    run_import(SIX, "--pack", "Quiz")
    run_import(DARES, "--pack", "Dares", "--publish")
    assert {card["kind"] for card in exported(capsys)} == {"fact", "challenge", "social", "battle"}


def test_a_dry_run_reports_and_saves_nothing(run_import, capsys):
    run_import(SIX + "Owls purr.,false,\n", "--pack", "Quiz", "--dry-run")
    assert "Added: 7." in (report := capsys.readouterr().out)
    assert "Left over: " in report
    assert not Pack.objects.exists()


def test_a_refused_file_fails_the_command(run_import):
    with pytest.raises(CommandError, match="line 8"):
        run_import(SIX + "Owls purr.,perhaps,\n", "--pack", "Quiz")


def test_a_missing_file_or_pack_is_named():
    with pytest.raises(CommandError, match="nowhere"):
        call_command("import_cards", "nowhere.csv", "--pack", "Quiz")
    with pytest.raises(CommandError, match="Quiz"):
        call_command("export_cards", "--pack", "Quiz")

"""The shape of the source."""

import ast
import re
import sys

import pytest

from games.registry import GAMES
from tests.server import ROOT


def imports_under(folder):
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module


@pytest.mark.parametrize("app", ["accounts", "decks"])
def test_the_lower_apps_do_not_know_games(app):
    assert [name for name in imports_under(app) if name.split(".")[0] == "games"] == []


def test_the_rules_import_nothing_of_ours_no_django_no_io_and_no_clock():
    outside = {
        n.split(".")[0] for n in imports_under("games/rules") if not n.startswith("games.rules")
    }
    assert outside - sys.stdlib_module_names == {"msgspec"}
    assert not outside & {"time", "datetime", "os", "io", "pathlib", "secrets", "socket"}


def test_only_the_rules_the_bots_and_the_registry_name_a_game():
    allowed = ("games/rules/", "games/bots/", "games/registry.py")
    naming = [
        name
        for path in (ROOT / "games").rglob("*.py")
        if not (name := path.relative_to(ROOT).as_posix()).startswith(allowed)
        and re.search("|".join(GAMES), path.read_text())
    ]
    assert naming == []


def test_no_template_has_inline_script_or_style():
    inline = re.compile(
        r"<script(?![^>]*\b(src=|type=\"application/json))|<style|\sstyle=|\shx-on|\son[a-z]+=\""
    )
    templates = [path for path in (ROOT / "templates").rglob("*") if path.is_file()]
    assert templates
    assert [path.name for path in templates if inline.search(path.read_text())] == []

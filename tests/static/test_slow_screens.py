"""What would have a slow TV restyle the whole page, or lay it out in every frame."""

import re

import pytest

from tests.server import ROOT

SHEETS = sorted((ROOT / "static" / "css").rglob("*.css"))
HAS_ABOVE_THE_STAGE = re.compile(r"(?:\.table|\.boards?|\.curtain|\.suspense):has\(")
MOVES_A_BOX = re.compile(r"transition:[^;]*(?:size|width|height|basis|inset|margin|padding)")
# A crowd's bar is the browser's own, which has no transform to move it by.
PROGRESS = re.compile(r"::-webkit-progress-value \{[^}]*\}")


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: sheet.name)
def test_a_stylesheet_neither_searches_the_board_nor_animates_a_layout(sheet):
    source = PROGRESS.sub("", sheet.read_text(encoding="utf-8"))
    assert HAS_ABOVE_THE_STAGE.findall(source) + MOVES_A_BOX.findall(source) == []

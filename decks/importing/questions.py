"""What a file does not say for itself: the question that it raises, and the editor's replies."""

from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from decks.vocabulary import KINDS_BY_GAME, CardKind, DareKind

GAME_WORDS = KINDS_BY_GAME | {"facts": CardKind.FACT, "dares": CardKind.DARE}
# What each of these fields of `Told` may be set to, and what it says.
REPLIES: dict[str, tuple[list[str], str]] = {
    "game": (list(GAME_WORDS), "Whether the cards are facts or dares."),
    "kind": (DareKind.values, "For dares that have none."),
    "yes_means": (["true", "false"], "What a yes, a 1 or a true says that the fact is."),
    "first_option": (["0", "1"], "The number of a question's first option."),
    "html": (["decode", "keep"], "What to do with HTML tags and entities in the cells."),
    "hidden_rows": (["read", "skip"], "What to do with a spreadsheet's hidden rows."),
    "clashes": (["file", "pack"], "Which wins where both have changed since the export."),
}


@dataclass
class Told:
    game: str = ""
    kind: str = ""
    yes_means: str = ""
    first_option: str = ""
    html: str = ""
    hidden_rows: str = ""
    clashes: str = ""
    # The preview shows what restoring the export would do.
    restoring: bool = False
    # Every answer that is read from the file is reversed.
    flipped: bool = False
    # The number of the heading's line, or 0 if there is none.
    heading: int | None = None
    # The field that each column fills, or "".
    columns: list[str] | None = None
    # By line number: new cells by column number, or None to leave the row out.
    corrections: dict[str, dict[str, str] | None] = field(default_factory=dict)

    @classmethod
    def from_options(cls, sent: dict[str, Any]) -> "Told":
        """Those of a command, or of a query."""
        told = cls(**replies_in(sent), heading=sent.get("heading"))
        if sent.get("columns"):
            told.columns = [name.strip().lower() for name in sent["columns"].split(",")]
        return told

    def card_kind(self) -> str:
        return GAME_WORDS.get(self.game, CardKind.DARE if self.kind else "")


def replies_in(sent: Any) -> dict[str, Any]:
    found = {name: str(sent.get(name)) for name in REPLIES}
    return {name: reply for name, reply in found.items() if reply in REPLIES[name][0]}


@dataclass
class Question:
    # The field of `Told` that settles it.
    name: str
    text: str
    # Each value for that field, with its label. The columns are chosen in the grid instead.
    replies: list[tuple[str, str]] = field(default_factory=list)

    def with_hint(self, spelled: str) -> str:
        """`spelled` is the field as a command or a query has it, such as `--yes-means `."""
        replies = (f"{spelled}{value} ({label})" for value, label in self.replies)
        ways = " / ".join(replies) or f"{spelled}text,answer,note"
        return self.text + " " + _("Settle it with: %(ways)s") % {"ways": ways}

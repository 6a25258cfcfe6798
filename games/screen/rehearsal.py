"""A pack as a quiz night's guests will see it. The rules run in memory, and nothing is stored."""

from random import Random
from typing import Any

from msgspec.structs import replace

from decks.supply.in_order import first_facts
from games.rules import engine
from games.rules.base import MOST_LISTED, Seating, Skip
from games.rules.own_cards import OWN
from games.rules.wordings import Viewer
from games.screen.board import BoardPainter
from games.screen.regions import Regions
from games.screen.scene import Scene, labels_for, worded
from games.storage.people import Sitter
from games.tables import quiz
from games.tables.own_cards import MOST_FROM_PACKS

# The smallest crowd, none of whom calls.
GUESTS = [Sitter("", 0)] * (MOST_LISTED + 1)


def languages_of(card: Any) -> set[str]:
    return {card.language, *card.translations}


class Rehearsal:
    """Each fact has two steps: it is asked, and it is revealed."""

    def __init__(self, pack_id: int) -> None:
        self.rules = rules = quiz.rules()
        self.options = replace(rules.presets["party"], **rules.quiz_options)
        facts = first_facts([pack_id], MOST_FROM_PACKS, for_children=False)
        supply = [fact | {"deck": OWN, "own": {}} for fact in facts]
        self.cards = rules.deal(self.options, len(GUESTS), supply, (), Random(0))
        self.steps = 2 * len(self.cards)

    def languages_lacking(self, card: Any, shown_in: str) -> list[str]:
        """Of the one that is being rehearsed, and those that the pack's other facts have."""
        wanted = {shown_in}.union(*map(languages_of, self.cards))
        return sorted(wanted - languages_of(card))

    def at(self, step: int, language: str) -> tuple[Regions, Any]:
        """A guest's board, and the card on it."""
        rules, cards, seating = self.rules, self.cards, Seating((False,) * len(GUESTS))
        state = engine.setup(rules, self.options, cards, seating, "", 0).state
        for _ in range(step):
            state = engine.apply(rules, state, cards, None, Skip(), 0).state
        view, others = worded(rules, rules.public_view(state, cards), Viewer(cards, [language]))
        quiz_night = {"is_host_paced": True, "is_in_order": True, "for_guests": True}
        scene = Scene(rules.slug, labels_for(GUESTS), view, [], [], wordings=others)
        board = BoardPainter(language, family=True).board(rules.slug, replace(scene, **quiz_night))
        return board, cards[step // 2]

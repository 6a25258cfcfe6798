"""The rules refer to a card by its place among the frozen ones. Its words are chosen here."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from games.rules.base import Seat


class Translation(Struct, frozen=True, omit_defaults=True):
    """A frozen card's words in another language. The card has the same fields for its own."""

    text: str
    note: str = ""
    answers: tuple[str, ...] = ()
    decoys: tuple[str, ...] = ()


class Viewer:
    """Whoever a view is being put into words for."""

    def __init__(
        self,
        cards: Sequence[Any],
        languages: Sequence[str] = (),
        spoken: Sequence[str] = (),
        names: Sequence[str] = (),
    ) -> None:
        """`languages` are the viewer's, the best first. `spoken` is each seat's, if known.

        The seats' `names` are for programs. Pages put names in themselves, with their markup.
        """
        self.cards, self.languages, self.spoken, self.names = cards, languages, spoken, names
        # Every language of the cards that they have been shown.
        self.on_offer: set[str] = set()

    def wording(self, index: int) -> tuple[str, Any]:
        """The language and the words: in the best that the card has, or else its own."""
        card = self.cards[index]
        own, translations = getattr(card, "language", ""), getattr(card, "translations", {})
        self.on_offer.update(translations, [own] if own else [])
        best = next((code for code in self.languages if code == own or code in translations), own)
        return best, translations.get(best, card)

    def understands(self, seat: Seat) -> bool:
        """Unless it is known that they do not."""
        theirs = self.spoken[seat] if self.spoken else ""
        return not theirs or not self.languages or theirs in self.languages[:1]

"""What becomes of a card's translations as they, or the original, are changed."""

from typing import Any

from decks.models import Card, Fact
from decks.rights import User
from decks.vocabulary import NOTE_OUTDATED, OUTDATED, Status
from decks.writing.cleaning import changes_in

# By language: None to remove a translation, or what to change in it. Besides words, that can be:
#   status
#   outdated       False confirms it. True is for a new one, as an export has it.
#   note_outdated  The same, for its note alone.
#   behind         Which of those two it is for certain, being made from an earlier original.
Sent = dict[str, dict[str, Any] | None]


def outdate_notes(card: Card) -> None:
    for language, translation in card.translations.items():
        card.set_translation(language, translation | {NOTE_OUTDATED: True})


def translate(user: User, was: Card, card: Card, language: str, sent: dict[str, Any]) -> None:
    """Changes `card`, which already has its own new values. `was` is the card as it is stored."""
    before, old_words = card.translations.get(language), card.words_in(language)
    words = changes_in({name: sent[name] for name in card.WORDED if name in sent}, old_words)
    after = (
        before or {"status": Status.DRAFT.value, "author": user and user.pk} | old_words
    ) | words
    if sent.get("status"):
        after["status"] = str(sent["status"])
    marks = [mark for mark in (OUTDATED, NOTE_OUTDATED) if before is None and sent.get(mark)]
    behind, is_confirmed = {*marks, *sent.get("behind", ())}, sent.get(OUTDATED) is False
    # It keeps up with the original if it changes each thing that the original just changed.
    keeps_up = was.state_of(language) != OUTDATED and all(
        name in words for name in card.MEANING if getattr(was, name) != getattr(card, name)
    )
    if OUTDATED in behind:
        after["basis"] = ""
    elif before is None or is_confirmed or "text" in words or (words and keeps_up):
        after["basis"] = card.basis()
        if isinstance(card, Fact) and not card.gap and "gap" not in words:
            after |= {"gap": "", "decoys": []} if after.get("gap") else {}
    elif words.keys() - {"note"}:
        # These words are for today's original, so putting back the old one must not revive them.
        after["basis"] = ""
    if NOTE_OUTDATED in behind and "note" in card.WORDED:
        after[NOTE_OUTDATED] = True
    elif is_confirmed or "note" in words or sent.get(NOTE_OUTDATED) is False:
        after.pop(NOTE_OUTDATED, None)
    card.set_translation(language, after)

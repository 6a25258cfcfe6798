"""What a seat may see of a game of Bluff."""

from collections.abc import Collection, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from games.rules.base import Millis, Seat
from games.rules.bluff import rounds, staging
from games.rules.bluff.state import BLANK, NAME, Card, Choice, Phase, Reveal, State
from games.rules.own_cards import STRUCK
from games.rules.wordings import Viewer


class Question(Struct):
    """The sentence, with its gap blanked."""

    text: str
    language: str
    subject: Seat | None
    card: int
    own: bool


class RoundRevealed(Struct):
    text: str  # The whole sentence.
    note: str
    language: str
    source: str
    subject: Seat | None
    card: int
    question: Question
    choices: list[Choice]
    gains: list[int]

    @property
    def truth(self) -> Choice:
        return next(choice for choice in self.choices if choice.true)

    @property
    def fooled(self) -> list[Seat]:
        return [seat for choice in self.choices if not choice.true for seat in choice.picked_by]

    @property
    def for_the_truth(self) -> int:
        return rounds.FOR_THE_TRUTH

    @property
    def lies_that_caught(self) -> list[Choice]:
        return staging.lies_that_caught(self.choices)

    @property
    def lies_passed_over(self) -> list[Choice]:
        return [c for c in self.choices if c.writers and not (c.true or c.picked_by)]

    @property
    def time_for_a_lie(self) -> Millis:
        return staging.time_for_a_lie(self.choices)


class BluffView(Struct, omit_defaults=True):
    phase: Phase
    number: int
    of: int
    language: str
    scores: list[int]
    fooled: list[int]
    done: list[Seat]
    question: Question | None
    choices: list[str] | None
    last: RoundRevealed | None
    # The rest are this seat's own.
    written: str | None = None
    wrote_the_truth: bool = False
    picked: int | None = None
    liked: int | None = None
    hunch: int | None = None  # Only a bot has one.


class Corner(Struct, frozen=True):
    score: int
    is_done: bool


def public_view(state: State, cards: Sequence[Card]) -> BluffView:
    last = revealed(state.last, cards) if state.last else None
    question = None if state.card is None else asked(state.card, state.subject, cards)
    return BluffView(
        phase=state.phase,
        number=state.number,
        of=state.rounds,
        language=state.language,
        scores=state.scores,
        fooled=state.fooled,
        done=state.done,
        question=last.question if last and state.phase == "reveal" else question,
        choices=[choice.text for choice in state.choices] or None,
        last=last,
    )


def asked(card: int, subject: Seat | None, cards: Sequence[Card]) -> Question:
    return Question("", "", subject, card, cards[card].own is not None)


def revealed(last: Reveal, cards: Sequence[Card]) -> RoundRevealed:
    question = asked(last.card, last.subject, cards)
    return RoundRevealed(
        "", "", "", "", last.subject, last.card, question, last.choices, last.gains
    )


def secrets(state: State, cards: Sequence[Card], seat: Seat) -> dict[str, Any]:
    hidden: dict[str, Any] = {}
    if seat in state.written:
        hidden["written"] = state.written[seat]
    if seat in state.wrote_the_truth:
        hidden["wrote_the_truth"] = True
    for number, choice in enumerate(state.choices):
        if seat in choice.picked_by:
            hidden["picked"] = number
        if seat in choice.liked_by:
            hidden["liked"] = number
    if seat in state.hunches:
        hidden["hunch"] = state.hunches[seat]
    return hidden


def for_a_link(view: BluffView, private: Collection[int]) -> BluffView:
    if view.choices and view.question and view.question.card in private:
        view = replace(view, choices=[STRUCK for _ in view.choices])
    if view.last and view.last.card in private:
        choices = [replace(choice, text=STRUCK) for choice in view.last.choices]
        view = replace(view, last=replace(view.last, choices=choices))
    return view


def in_words(view: BluffView, viewer: Viewer) -> BluffView:
    question = view.question and blanked(view.question, viewer, view.language)
    if last := view.last:
        sentence = blanked(last.question, viewer, view.language)
        source = viewer.cards[last.card].source
        language, words = viewer.wording(last.card)
        text = words.text if last.subject is None else sentence.text.replace(BLANK, last.truth.text)
        worded = {"text": text, "note": words.note, "language": language, "source": source}
        last = replace(last, question=sentence, **worded)
    return replace(view, question=question, last=last)


def blanked(question: Question, viewer: Viewer, games_language: str) -> Question:
    """A wording that has no gap would give the truth away, so it is passed over."""
    card = viewer.cards[question.card]
    wordings = card.gapped
    viewer.on_offer.update(wordings)
    language = next((code for code in viewer.languages if code in wordings), games_language)
    words = wordings.get(language)  # A card that is `without_words` has none left.
    text = words.text.replace(words.gap, BLANK) if words else card.text
    if question.subject is not None and viewer.names:
        text = text.replace(NAME, viewer.names[question.subject])
    return replace(question, text=text, language=language)

"""Striking what players answered about themselves, and nothing of any other round."""

from collections.abc import Collection
from typing import Any

from games.rules.base import Seat
from games.rules.bluff.state import State
from games.rules.bluff.words import forms, shown
from games.rules.own_cards import STRUCK

Json = dict[str, Any]


def eraser(state: State, seats: Collection[Seat]) -> "TruthEraser | None":
    truths = {card: text for card, (seat, text) in state.truths.items() if seat in seats}
    return TruthEraser(truths) if truths else None


class TruthEraser:
    """A lie that happened to be the truth would give it away, so it is struck as well."""

    def __init__(self, truths: dict[int, str]) -> None:
        self.truths = truths

    def struck(self, text: str, card: int | None) -> str:
        is_the_truth = card in self.truths and forms(self.truths[card]) & forms(shown(text))
        return STRUCK if is_the_truth else text

    def strike_choices(self, played: Json | None) -> None:
        if played:
            for choice in played["choices"]:
                choice["text"] = self.struck(choice["text"], played["card"])

    def strike_state(self, state: Json) -> None:
        card = state["card"]
        self.strike_choices(state)
        self.strike_choices(state["last"])
        state["written"] = {n: self.struck(text, card) for n, text in state["written"].items()}
        state["left_behind"] = [self.struck(text, card) for text in state["left_behind"]]
        for question, told in state["truths"].items():
            told[1] = self.struck(told[1], int(question))

    def strike_views(self, views: Json) -> None:
        view, card = views["view"], card_in(views)
        self.strike_choices(view["last"])
        view["choices"] = view["choices"] and [self.struck(text, card) for text in view["choices"]]
        for secrets in views["secrets"]:
            if "written" in secrets:
                secrets["written"] = self.struck(secrets["written"], card)

    def strike_event(self, event: Json) -> None:
        if event["type"] == "revealed":
            self.strike_choices(event)

    def gives_it_away(self, typed: str, views_before: Json) -> bool:
        return self.struck(typed, card_in(views_before)) != typed


def card_in(views: Json) -> int | None:
    question = views["view"]["question"]
    return question["card"] if question else None

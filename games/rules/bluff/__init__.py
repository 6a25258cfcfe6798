"""Bluff: everybody invents a lie, and then hunts for the truth among the others' lies."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from random import Random
from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from games.rules.base import Event, Millis, Move, Seat, TypedMove
from games.rules.bluff import erasing, questions, rounds, staging, stats, view, words
from games.rules.bluff.state import (
    BLANK,
    Asked,
    Card,
    Language,
    Like,
    Next,
    NoTruth,
    Options,
    Pass,
    Pick,
    Picked,
    Revealed,
    State,
    Step,
    Write,
    Wrote,
)
from games.rules.game import Game, Need, Unsaid, Verdict
from games.rules.own_cards import with_own_cards_between, writer_of


class Bluff(Game[State, view.BluffView, Card]):
    slug = "bluff"
    presets = {
        "rulebook": Options(rounds=12, write_seconds=60, pick_seconds=30),
        "party": Options(rounds=8, write_seconds=45, pick_seconds=25),
    }
    lengths = {"short": {"rounds": 4}, "normal": {}}
    minutes = {"short": (5, 5), "normal": (10, 10), "full": (15, 15)}
    card_kind = "fact"
    plays_own_cards = True
    needs = {"facts": Need(fewest=2, full=24)}
    award_figures = {"best_liar": "taken_in", "detective": "found", "best_liked": "most_likes"}
    award_minimums = {"best_liar": 2, "detective": 2}
    opponent_figures = ("fooled",)
    bots_replace_leavers = False

    state_type = State
    view_type = view.BluffView
    card_type = Card
    move_type = Write | Pass | Pick | Next
    aside_type = Like
    event_type = Asked | Wrote | Picked | NoTruth | Revealed

    begin = staticmethod(rounds.lay_out)
    skip = staticmethod(rounds.move_on)
    leave = staticmethod(rounds.leave)
    throw_out = staticmethod(rounds.throw_out)
    withdraw = staticmethod(rounds.withdraw)
    absence = staticmethod(rounds.move_on_if_all_have)
    waiting_for = staticmethod(rounds.waiting_for)
    eraser = staticmethod(erasing.eraser)
    as_shown = staticmethod(words.shown)
    says_something = staticmethod(words.says_something)
    public_view = staticmethod(view.public_view)
    secrets = staticmethod(view.secrets)
    in_words = staticmethod(view.in_words)
    for_a_link = staticmethod(view.for_a_link)
    card_plays = staticmethod(stats.card_plays)
    feats = staticmethod(stats.feats)
    stats = staticmethod(stats.stats)

    @property
    def plays_written_cards(self) -> bool:
        """They have no gap."""
        return False

    def settled(self, options: Options, host_language: str) -> Options:
        hosts = host_language if host_language in get_args(Language) else "en"
        return replace(options, language=options.language or hosts)

    def gap_language(self, options: Options) -> str:
        return options.language or "en"

    def size(self, options: Options, players: int) -> int:
        return options.rounds

    def wanted(self, options: Options, players: int) -> dict[str, int]:
        """One for every round, since a round about someone may give way to a fact."""
        return {"facts": options.rounds}

    def room_for_own_cards(self, options: Options, supply: Mapping[str, int]) -> int:
        return max(options.rounds // 2, options.rounds - supply.get("facts", 0))

    def deal(
        self,
        options: Options,
        players: int,
        supply: list[Any],
        seen: Collection[int],
        chance: Random,
    ) -> list[Card]:
        facts = [msgspec.convert(card, Card) for card in supply]
        fair = [fact for fact in facts if writer_of(fact) is None]
        return with_own_cards_between(fair, seen, chance)[: options.rounds]

    def deal_built_in(
        self, options: Options, met: Iterable[int], for_children: bool, chance: Random
    ) -> list[Card]:
        count = options.rounds // 2
        return questions.freshest(count, met, for_children, chance) if options.about_us else []

    def moves(self, state: State, seat: Seat) -> Sequence[Move]:
        if not state.takes_part(seat) or seat in state.done:
            return []
        if state.phase == "pick":
            return list(map(Pick, state.open_to(seat)))
        return [Pass()] if state.phase == "write" else [Next()]

    def typed_moves(self, state: State, seat: Seat) -> Sequence[type[TypedMove]]:
        is_writing = state.phase == "write" and seat not in state.written
        return [Write] if is_writing and state.takes_part(seat) else []

    def asides(self, state: State, seat: Seat) -> Sequence[Move]:
        """The truth can be liked too, or it would stand out. Such a like is not counted."""
        may_like = state.phase == "pick" and not state.has_liked(seat)
        return list(map(Like, state.open_to(seat))) if may_like else []

    def play(self, step: Step, seat: Seat, move: Move) -> None:
        match move:
            case Write(text):
                rounds.write(step, seat, text)
            case Pass():
                rounds.give_up_writing(step, seat)
            case Pick(choice):
                rounds.pick(step, seat, choice)
            case Like(choice):
                step.state.choices[choice].liked_by.append(seat)
            case Next():
                rounds.tap_next(step, seat)

    def passed_over_if_away(self, state: State) -> Sequence[Seat]:
        return state.present

    def heeds_turn_timer(self, state: State) -> bool:
        """It has a clock of its own, or on one phone none at all."""
        return False

    def everyone_has_played(self, state: State) -> bool:
        return state.last is not None

    def card_to_throw_out(self, state: State) -> int | None:
        return state.card

    def unsaid_if_thrown_out(self, state: State) -> Unsaid:
        on_offer = (choice.text for choice in state.choices)
        return Unsaid({*state.written.values(), *state.left_behind, *on_offer}, "asked")

    def is_private(self, card: Card) -> bool:
        return card.is_question or super().is_private(card)

    def reveal_time(self, event: Event) -> Millis:
        return staging.staged_time(event.choices) if isinstance(event, Revealed) else 0

    def verdict(self, event: Event) -> Verdict | None:
        if not isinstance(event, Revealed):
            return None
        return Verdict(
            [seat for choice in event.choices if choice.true for seat in choice.picked_by],
            [seat for choice in event.choices if not choice.true for seat in choice.picked_by],
        )

    def is_last_round(self, state: State) -> bool:
        return state.phase == "write" and state.number == state.rounds

    def revealed(self, state: State) -> Sequence[int]:
        return state.heard

    def in_play(self, state: State) -> Sequence[int]:
        return [] if state.card is None else [state.card]

    def steady_part(self, shown: view.BluffView) -> object:
        return replace(shown, done=[])

    def corner(self, shown: view.BluffView, seat: Seat) -> view.Corner:
        return view.Corner(shown.scores[seat], seat in shown.done)

    def score(self, shown: view.BluffView, seat: Seat) -> int:
        return shown.scores[seat]

    def words_to_remember(self, card: Card) -> dict[str, str]:
        return {code: words.text.replace(words.gap, BLANK) for code, words in card.gapped.items()}

    def merit(self, state: State, seat: Seat) -> tuple[int, ...]:
        return state.merit(seat)

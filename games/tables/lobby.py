"""Choosing what to play, and how."""

from typing import Annotated, Any, Literal

import msgspec
from django.utils.translation import gettext_lazy as _
from msgspec import Meta

from games.models import Status
from games.registry import GAMES
from games.rules.game import AnyGame
from games.rules.lengths import length_of, lengths_of, options_set_by
from games.storage.snapshot import Choice
from games.tables import commands, evenings, pack_choice, play, seating, teams, watching, writing
from games.tables.commands import Command, Id, Rights, SeatNumber
from games.tables.draft import Draft
from guards.refusals import Refusal

MAX_PACKS = 50
MAX_TOPICS = 100
Topic = Annotated[str, Meta(max_length=100)]


class Configure(Command):
    """Choose the game, its options and its packs.

    What is left out stays as it is, except that a game or preset resets the options.
    """

    rights = Rights.HOST_IN_LOBBY
    game: str | None = None
    preset: str | None = None
    options: dict[str, Any] | None = None
    packs: Annotated[list[Id], Meta(max_length=MAX_PACKS)] | None = None
    leave_out: list[str] | None = None
    # Public facts are dealt only from these. Empty is all of them.
    topics: Annotated[list[Topic], Meta(max_length=MAX_TOPICS)] | None = None
    length: Literal["short", "normal", "full"] | None = None
    # Set another `game` up as this table last had it, or else at the same length as this one.
    as_before: bool = False

    def run(self, draft: Draft) -> None:
        table = draft.table
        table.teaching_until = None
        if self.game is not None and self.game != table.game:
            switch_game(draft, self.game, as_before=self.as_before)
        if self.preset is not None:
            choose_preset(draft, self.preset)
        if self.length is not None:
            choose_length(draft, self.length)
        options = commands.read(table.options | (self.options or {}), table.rules.options_type)
        table.options = msgspec.to_builtins(options)
        if self.packs is not None:
            pack_choice.choose_packs(draft, self.packs)
        if self.leave_out is not None:
            table.leave_out = pack_choice.checked_needs(self.leave_out)
        if self.topics is not None:
            pack_choice.choose_topics(table, self.topics)


class PickPack(Command):
    """Add one pack to those chosen, or take it away."""

    rights = Rights.HOST_IN_LOBBY
    pack: Id
    chosen: bool

    def run(self, draft: Draft) -> None:
        table = draft.table
        offered = pack_choice.packs_on_offer(table) if table.rules.needs else []
        others = {pack.id for pack in offered} & {*table.packs, *table.private_packs} - {self.pack}
        commands.read({"packs": [*others, *[self.pack] * self.chosen]}, Configure).run(draft)


class LeaveOut(Command):
    """Leave out the cards that have one need, or bring them back."""

    rights = Rights.HOST_IN_LOBBY
    need: str
    left_out: bool

    def run(self, draft: Draft) -> None:
        others = set(draft.table.leave_out) - {self.need}
        Configure(leave_out=[*others, *[self.need] * self.left_out]).run(draft)


class PickTopic(Command):
    """Add one topic to those chosen, or take it away."""

    rights = Rights.HOST_IN_LOBBY
    topic: Topic
    chosen: bool

    def run(self, draft: Draft) -> None:
        others = set(draft.table.topics).intersection(pack_choice.stock_at(draft.table).topics)
        topics = [*others - {self.topic}, *[self.topic] * self.chosen]
        commands.read({"topics": topics}, Configure).run(draft)


def switch_game(draft: Draft, slug: str, *, as_before: bool) -> None:
    table = draft.table
    left = Choice(*(getattr(table, name) for name in Choice.__struct_fields__))
    earlier = next((choice for choice in table.choices if choice.game == slug), None)
    table.choices = [*(choice for choice in table.choices if choice.game != left.game), left]
    choose_game(draft, slug)
    if table.rules.card_kind != draft.before.rules.card_kind:
        writing.stop_typing(draft)
    seating.attend_to_arrivals(draft)  # This game may have more seats.
    # Packs are chosen for a kind of card, whichever game deals it.
    for choice in table.choices:
        if GAMES[choice.game].card_kind == table.rules.card_kind:
            table.packs, table.private_packs = choice.packs, choice.private_packs
            table.leave_out, table.topics = choice.leave_out, choice.topics
    if as_before and earlier:
        table.preset, table.options = earlier.preset, earlier.options
    elif as_before:
        length = length_of(GAMES[left.game], left.options)
        choose_length(draft, length if length in lengths_of(table.rules) else "normal")


def choose_length(draft: Draft, length: str) -> None:
    table, rules = draft.table, draft.table.rules
    if length not in lengths_of(rules):
        message = _("The length must be one of: %(lengths)s.")
        raise Refusal("invalid", message, lengths=", ".join(lengths_of(rules)))
    table.preset = "rulebook" if length == "full" else "party"
    table.options = table.options | options_set_by(rules, length)


def known_game(slug: str) -> AnyGame:
    if slug not in GAMES:
        raise Refusal("invalid", _("The game must be one of: %(games)s."), games=", ".join(GAMES))
    return GAMES[slug]


def choose_game(draft: Draft, slug: str) -> None:
    table = draft.table
    known_game(slug)
    table.game, table.leave_out, table.private_packs, table.topics = slug, [], [], []
    table.packs = pack_choice.default_packs(table.rules, draft.person().language)
    choose_preset(draft, table.preset)


def choose_preset(draft: Draft, preset: str) -> None:
    presets = draft.table.rules.presets
    if preset not in presets:
        message = _("The preset must be one of: %(presets)s.")
        raise Refusal("invalid", message, presets=", ".join(presets))
    draft.table.preset, draft.table.options = preset, msgspec.to_builtins(presets[preset])


class PickFirst(Command):
    """Choose who goes first."""

    rights = Rights.HOST_IN_LOBBY
    first: SeatNumber | None = None

    def run(self, draft: Draft) -> None:
        table, first = draft.table, self.first
        table.first_seat_id = None if first is None else table.seats[draft.existing(first)].id


class Settings(Command):
    """Change the table's switches."""

    rights = Rights.HOST
    locked: bool | None = None
    one_phone: bool | None = None
    hide_code: bool | None = None
    turn_seconds: Annotated[int, Meta(ge=0, le=600)] | None = None
    family: bool | None = None
    writing: bool | None = None
    # Family's clean names, with no change to the cards that are dealt.
    clean: bool | None = None
    # Their names, or how many: none, or 2 to 40.
    teams: list[str] | Annotated[int, Meta(ge=0)] | None = None

    def run(self, draft: Draft) -> None:
        table = draft.table
        if (self.one_phone, self.family, self.writing, self.teams) != (None,) * 4:
            draft.require_lobby()
        if self.one_phone and any(
            s.is_person and s.holder_id != table.host_id for s in table.seats
        ):
            raise Refusal("invalid", _("Others have already joined on their own phones."))
        if self.turn_seconds is not None:
            play.restart_turn_timer(draft)
        for name, value in msgspec.structs.asdict(self).items():
            if value is not None and name != "teams":
                setattr(table, "clean_names" if name == "clean" else name, value)
        if self.teams is not None:
            teams.name_teams(table, self.teams)
        if self.writing is False:
            writing.stop_typing(draft)
        if self.locked is False:
            table.arrivals = [arrival for arrival in table.arrivals if not arrival.knocks]
        if self.one_phone is False:
            seating.attend_to_arrivals(draft)


class Next(Configure):
    """Go back to the lobby."""

    rights = Rights.HOST

    def run(self, draft: Draft) -> None:
        table = draft.table
        if table.status == Status.PLAYING:
            raise Refusal("already_started", _("The game is still being played."))
        if table.status == Status.LOBBY and not table.evening.finale:
            raise Refusal("illegal_move", _("The table is already in its lobby."))
        evenings.put_the_finale_away(table)
        if table.status != Status.LOBBY:
            go_back(draft)
        super().run(draft)
        seating.attend_to_arrivals(draft)


def go_back(draft: Draft) -> None:
    draft.table.status, draft.table.match = Status.LOBBY, None
    watching.take_places_again(draft)
    seating.clear_left_seats(draft)


def tidy(draft: Draft) -> None:
    """After any change: a card lasts while its writer has a seat, or one to come back to."""
    table = draft.table
    if table.written:
        seat_ids = {sitter.id for sitter in table.seats if sitter.holder_id}
        seat_ids |= {tally.seat_id for tally in table.tallies}
        table.written = [card for card in table.written if card.seat_id in seat_ids]
    if table.status == Status.LOBBY:
        watching.seat_everyone_if_all_fit(draft)
        teams.fill(table)
    else:
        table.teaching_until = None

"""What every command has. Each one is declared in the module of its job, as a subclass."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import reduce
from operator import or_
from typing import Annotated, Any, ClassVar

import msgspec
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from msgspec import Meta, Struct

from accounts.languages import for_messages
from games.rules.base import Seat, snake_case
from games.tables.draft import Draft
from guards.nesting import read_object
from guards.refusals import Refusal

MAX_MESSAGE_BYTES = 4096
Id = Annotated[int, Meta(ge=0, le=2**53)]
SeatNumber = Annotated[int, Meta(ge=0)]
# Empty for the same as the phone.
Language = Annotated[str, Meta(pattern="^([a-z]{2,3}(-[a-z0-9]{2,8})?)?$", max_length=12)]
Checks = tuple[Callable[[Draft], object], ...]

# The commands that a page or a socket may send, by their `type`.
SENDABLE: dict[str, type["Command"]] = {}


class Rights:
    """Who may send a command, and when. Each check raises a refusal."""

    ANYONE: Checks = ()
    PLAYER: Checks = (Draft.person,)
    SEATED: Checks = (Draft.seated,)
    SEATED_IN_LOBBY: Checks = (Draft.seated, Draft.require_lobby)
    HOST: Checks = (Draft.require_host,)
    HOST_IN_LOBBY: Checks = (Draft.require_host, Draft.require_lobby)
    HOST_IN_PLAY: Checks = (Draft.require_host, Draft.running)


class Command(Struct, tag_field="type", tag=snake_case, kw_only=True):
    """A subclass's fields are its body, and its docstring describes it in the API's schema."""

    # A command that declares no rights is the server's own, and nobody can send it.
    rights: ClassVar[Checks | None] = None
    # Its route in the API is its name with dashes, unless it gives another or None.
    route: ClassVar[str | None] = None
    # Moves, ticks and reactions skip the seating checks, because they never change who is seated.
    is_frequent: ClassVar[bool] = False
    is_stored: ClassVar[bool] = True
    # It can be sent by someone who may not see a locked table.
    works_from_outside: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        if cls.rights is not None:
            name = snake_case(cls.__name__)
            SENDABLE[name], cls.route = cls, vars(cls).get("route", name.replace("_", "-"))

    def run(self, draft: Draft) -> None:
        raise NotImplementedError

    def check_and_run(self, draft: Draft) -> None:
        for check in self.rights or ():
            check(draft)
        # The thread that runs commands has no language of its own. Moves put nothing into words.
        languages = draft.caller.languages if draft.caller and not self.is_frequent else ()
        with translation.override(for_messages(languages)) if languages else nullcontext():
            self.run(draft)


class AboutSeat(Command, kw_only=True):
    seat: SeatNumber
    # Seats shift in the lobby. Give the id too, and a late request cannot hit a neighbour.
    seat_id: Id | None = None

    def seat_in(self, draft: Draft) -> Seat:
        return seat_in(draft, self.seat, self.seat_id)


def seat_in(draft: Draft, seat: Seat, seat_id: int | None) -> Seat:
    if seat_id is not None and draft.table.seat_with_id(seat_id) != seat:
        raise Refusal("stale", _("The seats have changed. Try again."))
    return draft.existing(seat)


def read(data: Any, expected: Any) -> Any:
    try:
        return msgspec.convert(data, expected)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refusal("invalid", _("That is not valid: %(cause)s."), cause=error) from None


def read_message(message: dict[str, Any]) -> Command:
    """A command that names its own `type`, as on a socket."""
    # Working out the whole union is slow, so it is left for refusing an unknown type.
    return read(message, SENDABLE.get(str(message.get("type"))) or reduce(or_, SENDABLE.values()))


def parse(raw: bytes) -> dict[str, Any]:
    if len(raw) > MAX_MESSAGE_BYTES:
        message = _("A message can be at most %(limit)d bytes.")
        raise Refusal("too_large", message, limit=MAX_MESSAGE_BYTES)
    return read_object(raw)

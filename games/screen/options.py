"""A game's options as the lobby offers them, read from their type annotations."""

from functools import cache
from typing import Any, NamedTuple

from msgspec import inspect

from decks.vocabulary import NEEDS
from games.registry import GAMES
from games.rules.game import AnyGame
from games.rules.lengths import length_of, lengths_of, minutes_for, minutes_with
from games.storage.snapshot import Snapshot
from games.tables import planning


class LobbyChoices(NamedTuple):
    """What a host can choose between."""

    games: list[str]
    # The minutes that each takes, where that is known. "" is the host's own house rules.
    lengths: dict[str, float | None]
    length: str  # The one that is chosen.
    options: dict[str, list[Any]]
    needs: dict[str, Any]
    suitable: list[str]  # The games that suit this many players.

    @classmethod
    def at(cls, table: Snapshot) -> "LobbyChoices":
        rules, players = table.rules, len(table.players)
        lengths = {name: minutes_for(rules, name, players) for name in lengths_of(rules)}
        if not (length := length_of(rules, table.options)):
            lengths[""] = minutes_with(rules, table.typed_options, players)
        return cls(
            list(GAMES),
            lengths,
            length,
            choices(rules),
            NEEDS,
            [each.slug for each in planning.suitable(table)],
        )


@cache
def choices(rules: AnyGame) -> dict[str, list[Any]]:
    described = inspect.type_info(rules.options_type)
    assert isinstance(described, inspect.StructType)
    return {field.name: values_of(field.type) for field in described.fields}


def values_of(described: inspect.Type) -> list[Any]:
    match described:
        case inspect.BoolType():
            return [False, True]
        case inspect.NoneType():
            return [None]
        case inspect.LiteralType(values=values):
            return list(values)
        case inspect.IntType(ge=int(lowest), le=int(highest)):
            return list(range(lowest, highest + 1))
        case inspect.UnionType(types=types):
            return [value for member in reversed(types) for value in values_of(member)]
    raise TypeError(f"An option needs a bool, a Literal or a bounded int, not {described}")

"""Which languages a screen shows its cards in."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from django.conf import settings
from django.utils.translation.trans_real import parse_accept_lang_header

from decks.validation import LANGUAGE_CODE
from games.screen import crowd
from games.storage.snapshot import Snapshot
from games.tables.staging import acting

MOST_ACCEPTED = 10


def accepted(header: str) -> tuple[str, ...]:
    """The languages of an Accept-Language header, the best first. `fr-CA` also accepts `fr`."""
    asked = [code for code, weight in parse_accept_lang_header(header) if weight]
    codes = (code for full in asked for code in (re.sub("-.*", "", full), full))
    return tuple(dict.fromkeys(filter(LANGUAGE_CODE.fullmatch, codes)))[:MOST_ACCEPTED]


class Screen(NamedTuple):
    """The language of a page, and those of its cards: the first large, and the rest beside it."""

    language: str
    cards: tuple[str, ...]
    family: bool = False
    for_guests: bool = False

    @classmethod
    def asked_for(cls, query: Mapping[str, object], otherwise: str) -> "Screen":
        known = dict(settings.LANGUAGES)
        language, second = (str(query.get(name)) for name in ("language", "second"))
        language = language if language in known else otherwise
        has_second = second in known and second != language
        return cls(language, (language, second) if has_second else (language,))

    def at(self, table: Snapshot, player_id: int | None) -> "Screen":
        """A shared phone shows all its languages, and leads with that of whoever is to act.

        A result stays in the language of whoever's decision it was, until the game moves on.
        """
        if table.is_clean != self.family:
            return self._replace(family=table.is_clean).at(table, player_id)
        if crowd.is_a_guest(table, player_id) != self.for_guests:
            return self._replace(for_guests=not self.for_guests).at(table, player_id)
        if not (table.match and table.rules.card_kind):
            return self
        held = table.seats_played_by(player_id)
        if len(held) < 2:
            return self
        last = table.staging
        before = last.acting if last and last.prompt == table.match.state.prompt else []
        order = [*before, *(acting(table) if table.running else ()), *held]
        held.sort(key=order.index)
        sitters = [table.seats[seat] for seat in held]
        theirs = (self.language if s.player_id else s.language or self.language for s in sitters)
        return self._replace(cards=tuple(dict.fromkeys(theirs)))

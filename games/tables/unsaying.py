"""Taking a deleted player's words out of the match that a table is playing, or still shows."""

import msgspec
from msgspec.structs import replace

from games.rules import engine
from games.rules.base import Seat, Withdraw
from games.rules.own_cards import own_of, withdrawal_id
from games.storage.sql import as_json
from games.storage.striking import erased, erased_events
from games.tables import play
from games.tables.commands import Command
from games.tables.draft import Draft


class WithdrawErased(Command):
    """Deal none of these private packs' cards from now on."""

    kind: str
    ids: frozenset[int]

    def run(self, draft: Draft) -> None:
        rules, match = draft.table.rules, draft.table.running
        if match is None or rules.card_kind != self.kind:
            return
        dealt = engine.shown(rules, match.state)
        to_come = (card for n, card in enumerate(match.cards) if own_of(card) and n not in dealt)
        if gone := [withdrawal_id(card) or 0 for card in to_come if card.id in self.ids]:
            play.apply(draft, None, Withdraw(tuple(gone)))


class EraseConfided(Command):
    """Take what these seats typed about their own players off the screens."""

    match: int
    seats: list[Seat]

    def run(self, draft: Draft) -> None:
        rules, match = draft.table.rules, draft.table.match
        if match is None or match.id != self.match:
            return
        if not (eraser := rules.eraser(match.state, self.seats)):
            return
        stored = as_json(erased(eraser.strike_state, as_json(match.state)))
        state = msgspec.json.decode(stored, type=rules.state_type)
        views, events = engine.views(rules, state, match.cards), erased_events(eraser, match.events)
        draft.table.match = replace(match, state=state, views=views, events=events)

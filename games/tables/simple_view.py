"""A simpler page, for a small child or anyone else who would rather not read."""

from games.tables.commands import AboutSeat, Rights
from games.tables.draft import Draft


class SimpleView(AboutSeat):
    """Turn the simple view on or off, for a seat of yours or, as host, any."""

    rights = Rights.SEATED
    on: bool = True

    def run(self, draft: Draft) -> None:
        held, seat = draft.seated(), self.seat_in(draft)
        if seat not in held:
            draft.require_host()
        draft.edit_seat(seat, simple=self.on)

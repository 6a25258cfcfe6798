"""A simpler page, for a small child or anyone else who would rather not read."""

from games.tables.commands import AboutSeat, Rights
from games.tables.draft import Draft


class SimpleView(AboutSeat):
    """Turn the simple view on or off, for a seat of yours or, as host, any."""

    rights = Rights.SEATED
    on: bool = True

    def run(self, draft: Draft) -> None:
        draft.edit_seat(draft.require_own_or_host(self.seat_in(draft)), simple=self.on)

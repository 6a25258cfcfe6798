import pytest

from accounts.models import Player
from games import clock
from games.tables import clubs
from tests.accounts.people import registered
from tests.games.occasions.nights import HOUR, blitz, end
from tests.games.party import Party


@pytest.fixture
def club(packs):
    """Rami owns it. Lea is a guest, and Sam is registered. They have had one evening."""
    players = [registered("Rami"), Player.new_guest("Lea"), registered("Sam")]
    party = end(
        blitz(Party("blitz", players=players, now=clock.now() - 10_000 * HOUR * 1000), 1, 2, 0)
    )
    party.do(party.host, clubs.NameClub("The Friday lot"))
    return party

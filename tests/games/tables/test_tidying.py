from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from decks.models import Fact, Pack
from games import clock, models
from games.tables import leaving, lobby, play, seating, writing
from games.tables.act import visit
from games.tables.door import Pass
from games.tables.tidying import KEPT_FOR, clean_up
from guards.refusals import Refusal
from tests.accounts.people import browser_of, program_of
from tests.games.daily.test_daily import play as play_the_daily_ten
from tests.games.evenings import friends
from tests.games.party import Party

pytestmark = pytest.mark.django_db
LATER = KEPT_FOR + 60_000


def test_a_stale_table_goes_and_its_match_and_players_stay():
    party = Party("ohshit").start().play_to_the_end()
    moves = models.Move.objects.count()
    assert clean_up(party.now + LATER) == (1, 0)
    assert not models.Table.objects.exists()
    assert (models.Match.objects.get().status, models.Move.objects.count()) == ("finished", moves)


def test_a_game_that_nobody_came_back_to_is_closed_as_abandoned():
    party = Party("ohshit").start()
    party.move(*party.offered()[0])
    assert clean_up(party.now + LATER).tables == 1
    assert models.Match.objects.get().status == "abandoned"


def test_guests_who_only_sat_in_a_lobby_go_with_it():
    party = Party("ohshit")
    assert clean_up(party.now + KEPT_FOR - 60_000) == (0, 0)
    assert clean_up(party.now + LATER) == (1, 3)


def test_a_table_that_someone_still_looks_at_stays_with_its_queue():
    party = Party("ohshit").start()
    party.do(party.newcomer(), seating.Queue())
    visit(party.code, party.host, party.now + LATER, Pass(party.host.id))
    assert clean_up(party.now + LATER) == (0, 0)


def test_a_registered_player_who_never_played_stays():
    long_ago = timezone.now() - timedelta(days=400)
    Player.objects.create_user("lea", date_joined=long_ago)
    clean_up(Party("ohshit").now)
    assert Player.objects.filter(username="lea").exists()


def test_starting_has_a_rate_and_a_match_in_which_nobody_moved_is_not_kept():
    party = Party("ohshit").start()
    party.move(*party.offered()[0])
    with pytest.raises(Refusal, match="throttled"):
        for _start in range(60):
            party.do(party.host, play.End())
            party.do(party.host, lobby.Next())
            party.start()
    assert (_start, models.Match.objects.count()) == (59, 1)


def test_an_unplayed_match_goes_with_its_table_unless_it_rated_a_leaver():
    Party("ohshit").start()
    party = Party("ohshit", players=friends()).start()
    match = party.do(party.people[2], leaving.Leave()).match.id
    clean_up(party.now + LATER)
    assert list(models.Match.objects.values_list("pk", flat=True)) == [match]


def old_guest(name):
    guest, long_ago = Player.new_guest(name), timezone.now() - timedelta(days=90)
    clients = browser_of(guest), program_of(guest)
    Player.objects.filter(pk=guest.pk).update(date_joined=long_ago, last_login=long_ago)
    return guest, *clients


def test_a_guest_goes_thirty_days_after_their_last_visit():
    old_guest("Gone")
    old_guest("Browsing")[1].get("/")
    old_guest("Calling")[2].get("/api/v1/me/")
    clean_up(clock.now() + KEPT_FOR - 60_000)
    assert sorted(Player.objects.values_list("name", flat=True)) == ["Browsing", "Calling"]
    assert clean_up(clock.now() + LATER).guests == 2


def test_a_guest_who_has_cards_or_a_streak_stays(packs):
    author, daily, seated, _gone = (old_guest(name)[0] for name in ("A", "B", "C", "D"))
    party = Party("bullshit", players=[friends()[0], seated])
    party.do(party.people[1], writing.Write(text="Jiddo snores.", answer="no_bull"))
    models.Seat.objects.update(seen_at=party.now + 2 * LATER)
    Fact.objects.filter(pk=Fact.objects.earliest("pk").pk).update(author=author)
    play_the_daily_ten(daily, clock.local_date())
    Pack.objects.filter(pk=packs["bullshit"].pk).update(owner=party.players[0])
    assert clean_up(party.now + 2 * LATER).guests == 1
    assert not Player.objects.filter(name="D").exists()

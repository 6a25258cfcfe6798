"""Finding a deleted player's name, and what they told of themselves, in others' records."""

import msgspec
from django.db.models import Q

from accounts.models import Player
from accounts.names import ANONYMOUS
from games import clock, models
from games.models import BorrowedName, Status
from games.records.recaps import evenings_of, rescore
from games.registry import GAMES
from games.rules.game import Game
from games.storage.striking import strike_for_the_deleted
from games.tables.act import act
from games.tables.names import EraseName
from games.tables.presence import tables_of


def keep_track_of_names(guest: Player, player: Player) -> None:
    """A guest's names are the account's from now on, even on a seat that ends up unowned."""
    names = {
        *guest.participations.values_list("name", flat=True),
        *guest.seats.values_list("name", flat=True),
    }
    loans = [(player.pk, player.pk, name) for name in names if name]
    for loan in BorrowedName.objects.filter(Q(owner=guest) | Q(borrower=guest)):
        owner, borrower = (
            player.pk if n == guest.pk else n for n in (loan.owner_id, loan.borrower_id)
        )
        loans.append((owner, borrower, loan.name))
    BorrowedName.objects.bulk_create(
        [BorrowedName(owner_id=o, borrower_id=b, name=name) for o, b, name in loans],
        ignore_conflicts=True,
    )


def erase_borrowed_names(player: Player) -> None:
    """Their own, wherever it was lent on, and the ones that they had borrowed."""
    loans = list(BorrowedName.objects.filter(Q(owner=player) | Q(borrower=player)))
    while loans:
        loan = loans.pop()
        erase(loan.borrower, loan.name)
        loan.delete()
        onward = BorrowedName.objects.filter(owner=loan.borrower, name=loan.name)
        loans += onward.exclude(pk__in=[each.pk for each in loans])


def erase(borrower: Player, name: str) -> None:
    for code in tables_of(borrower):
        act(code, None, EraseName(player=borrower.pk, name=name), clock.now())
    played = models.Match.objects.filter(participants__player=borrower)
    # A guest who signed in at a club may have left unowned seats at any of its evenings.
    nearby = Q(match__evening__club__in=played.values("evening__club"), holder=borrower.pk)
    nearby |= Q(match__in=played)
    seats = models.Participant.objects.filter(nearby, name=name, bot=False)
    seats = seats.filter(Q(player=borrower) | Q(player=None))
    evenings = {*seats.values_list("match__evening", flat=True)}
    seats.update(name="")
    borrower.credits.filter(name=name).update(name="")
    rescore(evenings.union(evenings_of(borrower.pk).values_list("pk", flat=True)))
    # A registered player with no display name goes by their username.
    in_its_place = str(ANONYMOUS) if borrower.is_guest else ""
    Player.objects.filter(pk=borrower.pk, name=name).update(name=in_its_place)


def erase_what_they_confided(player: Player) -> None:
    """A match that is still being played loses it as it ends."""
    games = [slug for slug, rules in GAMES.items() if type(rules).confided is not Game.confided]
    seats = Q(pk__in=player.participations.values("match")) | Q(
        pk__in=player.credits.values("match")
    )
    theirs = models.Match.objects.filter(seats, game__in=games)
    for pk, game in list(theirs.exclude(status=Status.PLAYING).values_list("pk", "game")):
        stored = models.Match.objects.values_list("state", flat=True).get(pk=pk)
        state = msgspec.json.decode(stored, type=GAMES[game].state_type)
        strike_for_the_deleted(pk, GAMES[game].confided(state))

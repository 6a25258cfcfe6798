"""Finding a deleted player's name, undealt cards and answers about themselves in others' games."""

from collections import defaultdict
from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from accounts.models import Player
from accounts.names import STORED_ANONYMOUS
from decks.sharing.players import erasing_cards
from games import clock, models
from games.models import BorrowedName, Status
from games.records.recaps import evenings_of, rescore
from games.registry import GAMES
from games.rules.game import Game
from games.storage.striking import strike_confided, strike_withdrawn
from games.tables.act import act
from games.tables.commands import Command
from games.tables.names import EraseName
from games.tables.presence import tables_of
from games.tables.unsaying import EraseConfided, WithdrawErased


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
        erase_at(code, EraseName(player=borrower.pk, name=name))
    played = models.Match.objects.filter(participants__player=borrower)
    seats = models.Participant.objects.filter(match__in=played, name=name, bot=False)
    seats = seats.filter(Q(player=borrower) | Q(player=None))
    evenings = {*seats.values_list("match__evening", flat=True)}
    seats.update(name="")
    borrower.credits.filter(name=name).update(name="")
    rescore(evenings.union(evenings_of(borrower.pk).values_list("pk", flat=True)))
    # A registered player with no display name goes by their username.
    in_its_place = STORED_ANONYMOUS if borrower.is_guest else ""
    Player.objects.filter(pk=borrower.pk, name=name).update(name=in_its_place)


def erase_what_they_confided(player: Player) -> None:
    games = [slug for slug, rules in GAMES.items() if type(rules).eraser is not Game.eraser]
    theirs = models.Participant.objects.filter(Q(player=player) | Q(credited_to=player))
    seats = defaultdict(list)
    for pk, game, seat in theirs.filter(match__game__in=games).values_list(
        "match", "match__game", "seat"
    ):
        seats[pk, game].append(seat)
    for (pk, game), held in seats.items():
        # The table goes first, so that no later move can store the words again.
        for code in models.Table.objects.filter(match=pk).values_list("code", flat=True):
            act(code, None, EraseConfided(match=pk, seats=held), clock.now())
        strike_confided(pk, GAMES[game], held)


@receiver(erasing_cards)
def withdraw_erased_cards(kind: str, ids: frozenset[int], **signal: Any) -> None:
    """From every running game, since a card's writer need not be at the table that deals it."""
    playing = Q(status=Status.PLAYING, game__in=GAMES, match__frozen__cards__contains='"own":')
    for code in sorted(models.Table.objects.filter(playing).values_list("code", flat=True)):
        erase_at(code, WithdrawErased(kind=kind, ids=ids))


def erase_at(code: str, command: Command) -> None:
    strike_withdrawn(act(code, None, command, clock.now()))

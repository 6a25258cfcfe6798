"""Signing in on a guest's phone, which may be one's own or a friend's."""

from django.conf import settings
from django.contrib.auth import get_user, login
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from accounts import signals
from accounts.lifecycle import merge
from accounts.models import Player

# The session's key for the id of the guest who has lent this browser.
LENDER = "lender"


def is_borrowed(request: HttpRequest) -> bool:
    """Every form that signs in or registers asks a guest whether that guest is them."""
    return request.POST.get("guest") == "another"


def have_played_each_other(guest: Player, player: Player) -> bool:
    answers = signals.comparing.send(Player, guest=guest, player=player)
    return any(are_two_people for _receiver, are_two_people in answers)


@receiver(user_logged_in)
def merge_or_set_aside(request: HttpRequest, user: Player, **signal: object) -> None:
    """On every way of signing in, the admin's too, so that none loses a seat."""
    guest, lender = getattr(request, "guest", None), getattr(request, "lender", None)
    if guest and guest.pk != user.pk:
        if is_borrowed(request) or have_played_each_other(guest, user):
            lender = guest.pk
        else:
            merge(guest, user)
    if lender and not user.is_guest:
        request.session[LENDER] = lender


def lender_of(request: HttpRequest) -> Player | None:
    lender = getattr(request, "lender", None)
    return Player.objects.filter(pk=lender, is_guest=True).first() if lender else None


def give_back(request: HttpRequest) -> None:
    """A guest has no password, so the browser returns to them when the borrower's session ends."""
    # The session is asked, because the API sets `request.user` by the token, good or bad.
    if not get_user(request).is_authenticated and (guest := lender_of(request)):
        login(request, guest, backend=settings.AUTHENTICATION_BACKENDS[0])

"""A guest types a name and nothing else."""

from django import forms
from django.conf import settings
from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.names import clean_name
from accounts.rates import NEW_GUESTS


class NameForm(forms.Form):
    name = forms.CharField(label=_("Your name"), required=False)

    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.known = request.user if isinstance(request.user, Player) else None
        data = request.POST if request.method == "POST" else None
        super().__init__(data, initial={"name": self.known.name if self.known else ""})

    @property
    def is_needed(self) -> bool:
        """Registered players change their name on their profile."""
        return self.known is None or self.known.is_guest

    def clean_name(self) -> str:
        return clean_name(self.cleaned_data["name"]) if self.is_needed else str(self.known)

    def player(self) -> Player:
        name = self.cleaned_data["name"]
        if self.known is None:
            return sign_in_guest(self.request, name)
        if name != str(self.known):
            self.known.name = name
            self.known.save(update_fields=["name"])
        return self.known


def sign_in_guest(request: HttpRequest, name: str) -> Player:
    NEW_GUESTS.spend_on(request)
    with transaction.atomic():  # One flush for the player and the session.
        guest = Player.new_guest(name)
        login(request, guest, backend=settings.AUTHENTICATION_BACKENDS[0])
    return guest

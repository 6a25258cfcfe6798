from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.models import Player
from accounts.passwords import reset_path


class Command(BaseCommand):
    help = "Print a link with which a player can choose a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, username: str, **options: Any) -> None:
        player = Player.objects.filter(username=username, is_guest=False, is_active=True).first()
        if player is None:
            raise CommandError(f"No active, registered player has the username “{username}”.")
        self.stdout.write(settings.PUBLIC_URL + reset_path(player))

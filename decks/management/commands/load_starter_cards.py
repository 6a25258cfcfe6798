from typing import Any

from django.core.management.base import BaseCommand

from decks.starter import load_starter_cards


class Command(BaseCommand):
    help = "Add the starter cards that this install has not seen yet."

    def handle(self, *args: Any, **options: Any) -> None:
        load_starter_cards()

from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from decks.exporting import FORMATS, export
from decks.models import Pack


class Command(BaseCommand):
    help = "Print a pack's cards, drafts included."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--pack", help="the pack's name; every pack if left out")
        parser.add_argument("--format", choices=list(FORMATS), default="json")

    def handle(self, *args: Any, **options: Any) -> None:
        packs = Pack.objects.all()
        if options["pack"] is not None:
            packs = packs.filter(name=options["pack"].strip())
            if not packs:
                raise CommandError(_("No pack is named “%(name)s”.") % {"name": options["pack"]})
        # Bytes where possible, so that the terminal's encoding cannot alter the file.
        binary = getattr(self.stdout, "buffer", None)
        if options["format"] == "xlsx" and (binary is None or self.stdout.isatty()):
            raise CommandError(_("XLSX is not text. Send it to a file: add > cards.xlsx"))
        content = export(packs, options["format"])
        if binary is None:
            self.stdout.write(content.decode(), ending="")
        else:
            binary.write(content)

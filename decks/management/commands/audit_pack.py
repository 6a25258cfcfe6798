from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from decks.audit import Audit, audit_pack
from decks.audit.packs import THOROUGH_SAMPLE
from decks.models import Pack


class Command(BaseCommand):
    help = "Check packs for lopsided answers, repetition, missing notes and telltale wording."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--pack", help="the pack's name; every pack if left out")

    def handle(self, *args: Any, **options: Any) -> None:
        packs = Pack.objects.all()
        if options["pack"] is not None:
            packs = packs.filter(name=options["pack"].strip())
            if not packs:
                raise CommandError(_("No pack is named “%(name)s”.") % {"name": options["pack"]})
        if not packs:
            raise CommandError(_("There are no packs to audit. Run load_starter_cards first."))
        failed = []
        for pack in packs:
            audit = audit_pack(pack, THOROUGH_SAMPLE)
            self.report(pack, audit)
            if audit.failed:
                failed.append(pack.name)
        if failed:
            raise CommandError(_("Failed the audit: %(names)s.") % {"names": ", ".join(failed)})

    def report(self, pack: Pack, audit: Audit) -> None:
        self.stdout.write(f"{pack.name}\n  {audit.scope}")
        for finding in audit.findings:
            self.stdout.write(f"  [{finding.verdict.label}] {finding.title}: {finding.summary}")
            for example in finding.examples:
                parts = [*(card.text for card in example.cards), example.remark]
                self.stdout.write("      " + " | ".join(filter(None, parts)))
        self.stdout.write("")

from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from decks.audit import Audit, audit_pack
from decks.audit.packs import THOROUGH_SAMPLE
from decks.management.packs import add_pack_option, chosen_packs
from decks.models import Pack


class Command(BaseCommand):
    help = "Check packs for lopsided answers, repetition, missing notes and telltale wording."

    def add_arguments(self, parser: CommandParser) -> None:
        add_pack_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        packs = chosen_packs(options["pack"])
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

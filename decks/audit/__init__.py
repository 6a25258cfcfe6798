"""Checks a whole pack for what would spoil a game. It only reads, and never blocks a card."""

from decks.audit.findings import Audit, Finding, Verdict
from decks.audit.packs import audit_pack

__all__ = ["Audit", "Finding", "Verdict", "audit_pack"]

"""What a grid would do to a pack. Planning only reads, and fills a batch that can be committed."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any

from django.utils.translation import gettext as _

from decks import rights
from decks.importing.fingerprints import cells_of
from decks.importing.grid import Grid, Remark
from decks.importing.plan.arriving import Match, statuses
from decks.importing.plan.choices import Arrival, Choices, find_pack, fit_pack
from decks.importing.plan.matching import Matcher
from decks.importing.questions import Question
from decks.importing.understand import understand
from decks.importing.understand.options import multiple_choice_only
from decks.importing.understand.reading import Reading
from decks.models import Change, Fact, Pack, card_model
from decks.printing.layout import card_name, lay_out
from decks.review import copies
from decks.text import digest
from decks.vocabulary import FACES, OUTDATED, CardKind, Status, language_name
from decks.writing import limits
from decks.writing.batch import Batch, write
from guards.refusals import Refusal


@dataclass
class Plan:
    reading: Reading
    pack: Pack
    choices: Choices
    batch: Batch
    # Each row that goes in, with its card as it will be stored.
    results: list[tuple[Match, Any]] = field(default_factory=list)
    is_from_a_translator: bool = False
    clashes: list[Remark] = field(default_factory=list)
    # Rows that go in, but not with all that they ask for.
    unapplied: list[Remark] = field(default_factory=list)
    # New cards that another public pack has too, contradictions first.
    copies: list[Remark] = field(default_factory=list)
    new_printed_cards: int = 0
    leftovers: list[Fact] = field(default_factory=list)
    # Which limit of a private pack it would pass.
    over_limit: Refusal | None = None

    @cached_property
    def added(self) -> list[tuple[Match, Any]]:
        return [(m, card) for m, card in self.results if not m.card.pk or m.card.discarded_at]

    @cached_property
    def changed(self) -> list[tuple[Match, Any]]:
        edits = ((m, card) for m, card in self.results if m.card.pk and not m.card.discarded_at)
        return [(match, card) for match, card in edits if card is not match.card]

    def counts(self) -> dict[str, int]:
        added, changed = len(self.added), len(self.changed)
        return {
            "added": added,
            "changed": changed,
            "unchanged": len(self.results) - added - changed,
        }

    def refusals(self, spell: Callable[[str], str] | None = None) -> list[str]:
        """`spell` writes the name of a reply as a command or a query takes it."""
        reading, question = self.reading, self.reading.question
        found = list(map(reading.grid.tell, reading.problems))
        if question:
            found += map(reading.grid.tell, self.clashes)
            found.append(question.with_hint(spell(question.name)) if spell else question.text)
        found += [self.over_limit.detail] if self.over_limit else []
        if found or self.results:
            return found
        return [multiple_choice_only(reading) or _("The file holds no cards.")]

    def refuse_if_need_be(
        self, spell: Callable[[str], str] | None = None, most: int | None = None
    ) -> None:
        if causes := self.refusals(spell):
            shown = causes if most is None else [*causes[:-1][:most], causes[-1]]
            code = "too_large" if self.over_limit else "invalid"
            raise Refusal(code, "\n".join([_("Nothing was imported."), *shown]))

    def basis(self) -> str:
        """Differs between two plans of one file if they would do anything else, statuses aside."""
        cards = [
            (m.card.pk, m.card.version, cells_of(c) if m.card.pk else getattr(c, c.TELLING), c.text)
            for m, c in self.results
        ]
        return digest([self.pack.pk, vars(self.choices.told), cards])[:16]

    def statuses(self, match: Match, arrival: Arrival) -> dict[str, str]:
        return statuses(
            match, arrival, self.choices.user, is_from_a_translator=self.is_from_a_translator
        )


def run_import(grid: Grid, choices: Choices, source: str, check: Callable[[Plan], None]) -> Plan:
    """All of it or none, in one transaction. `check` raises a refusal if it must not go in."""
    plans: list[Plan] = []

    def fill(batch: Batch) -> None:
        plans[:] = [plan := plan_import(grid, choices, batch)]
        batch.change.subject = f"{source} → {plan.pack}"
        check(plan)

    write(choices.user, Change.Action.IMPORT, fill)
    return plans[0]


def check_start(grid: Grid, choices: Choices) -> None:
    """Refuses at once a file that no reply could make fit its pack."""
    batch = Batch(choices.user)
    pack = find_pack(batch, choices)
    fit_pack(batch, pack, understand(grid, choices.told, pack, only_a_sample=True), choices)


def plan_import(grid: Grid, choices: Choices, batch: Batch | None = None) -> Plan:
    batch = Batch(choices.user) if batch is None else batch
    pack = find_pack(batch, choices)
    reading = understand(grid, choices.told, pack)
    plan = Plan(reading, fit_pack(batch, pack, reading, choices), choices, batch)
    if plan.pack.is_private and len(reading.rows) > limits.MAX_CARDS_IN_A_PACK:
        plan.over_limit = limits.pack_is_full()
        return plan
    matcher = Matcher(reading, plan.pack, choices)
    matches = list(matcher.matches())
    known = [match for match in matches if match.card.pk]
    plan.is_from_a_translator = not any(m.changes_original() for m in known) and any(
        match.changes(language) for match in known for language in match.translations
    )
    for match in matches:
        try:
            plan.results.append((match, put(plan, match)))
        except Refusal as refusal:
            reading.problems.append(Remark(match.row.line, refusal.detail))
    plan.clashes, plan.unapplied = matcher.clashes, matcher.kept
    note_still_outdated(plan)
    if plan.clashes and not choices.told.clashes:
        text = _(
            "Cells that were edited in the pack, and differ in the file: %(count)d. "
            "Which should win?"
        )
        replies = [("file", _("The file's")), ("pack", _("The pack's"))]
        reading.ask(Question("clashes", text % {"count": len(plan.clashes)}, replies))
    try:
        batch.require_room()
    except Refusal as refusal:
        plan.over_limit = refusal
    if not plan.pack.is_private:
        note_copies(plan)
    if plan.pack.kind == CardKind.FACT and not plan.pack.is_private:
        plan_printed_cards(plan, matcher.stored)
    for remarks in (reading.problems, reading.skipped, plan.unapplied):
        remarks.sort(key=lambda remark: remark.line)
    return plan


def put(plan: Plan, match: Match) -> Any:
    arriving, card, row = plan.statuses(match, plan.choices.arrival), match.card, match.row
    values = match.values | {"status": arriving[""]}
    sent = {code: words | {"status": arriving[code]} for code, words in match.translations.items()}
    if isinstance(card, Fact) and not card.pk and row.uid and not plan.pack.is_private:
        place: Any = tuple(row.bookkeeping.get(name) for name in Fact.PLACE)
        is_free = all(place) and place not in plan.batch.open(plan.pack.pk).places
        values |= dict(zip(Fact.PLACE, place, strict=True)) if is_free and place[2] <= FACES else {}
    # An export may hold the same text twice, from before that was refused.
    return plan.batch.put(card, values, sent, may_repeat=bool(row.uid) and not card.pk)


def note_still_outdated(plan: Plan) -> None:
    """A new gap or list does not by itself bring an outdated translation back into play."""
    for match, card in plan.changed:
        for code, sent in match.translations.items():
            is_behind = OUTDATED in sent.get("behind", ())
            if card.state_of(code) == OUTDATED and match.changes(code) and not is_behind:
                cause = _(
                    "%(language)s stays outdated until its text is corrected. "
                    "If the text is still right, put “no” under outdated_%(code)s."
                )
                names = {"language": language_name(code), "code": code}
                plan.unapplied.append(Remark(match.row.line, cause % names))


def note_copies(plan: Plan) -> None:
    model, lines = card_model(plan.pack.kind), {card.uid: m.row.line for m, card in plan.added}
    others = model.objects.filter(rights.readable(plan.choices.user, model)).exclude(
        pack=plan.pack.pk
    )
    found = copies.copies_of([card for _match, card in plan.added], others)
    for card, pack, disagrees in sorted(found, key=lambda copy: not copy[2]):
        plan.copies.append(Remark(lines[card.uid], copies.in_words(pack, disagrees=disagrees)))


def plan_printed_cards(plan: Plan, stored: list[Fact]) -> None:
    """New facts are laid out with the pack's loose ones, and no other fact is moved."""
    facts = {f.uid: f for f in stored} | {
        f.uid: f for _m, f in plan.results if f.pack_id == plan.pack.pk
    }
    loose = [
        fact
        for fact in facts.values()
        if not fact.face
        and fact.status != Status.RETIRED
        and rights.is_theirs(plan.choices.user, fact)
    ]
    plan.leftovers = loose
    # An export comes back as it was, with its loose facts still loose.
    if any(not m.row.uid or "card_number" not in m.row.bookkeeping for m, _fact in plan.added):
        # Seeded by the facts, so that the same file always makes the same cards.
        chance, places = Random("".join(f.text for f in loose)), {f.place for f in facts.values()}
        plan.new_printed_cards, plan.leftovers = lay_out(plan.batch, loose, places, chance)
    for match, fact in plan.results:
        asked = match.row.bookkeeping
        if unmet := [
            name for name in Fact.PLACE if asked.get(name) not in (None, "", getattr(fact, name))
        ]:
            cause = _(
                "An import moves no fact, so %(columns)s is not applied. Its place: %(card)s."
            )
            names = {"columns": ", ".join(unmet), "card": card_name(fact.deck, fact.card_number)}
            plan.unapplied.append(Remark(match.row.line, cause % names))

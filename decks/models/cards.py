"""The two kinds of card: facts and dares."""

import time
from random import Random
from typing import Any, ClassVar, Self, TypeVar

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models.base import ModelState
from django.db.models.functions import Coalesce
from django.utils.translation import gettext_lazy as _

from decks import validation
from decks.models.packs import Pack, Versioned
from decks.models.wordings import Worded
from decks.text import is_worded_alike, text_key
from decks.vocabulary import (
    FACES,
    MAX_TEXT_LENGTH,
    Answer,
    CardKind,
    Colour,
    DareKind,
    Difficulty,
    Status,
)

STORABLE = [validation.validate_storable]
UID_PREFIX = "sahra-"
# Not `secrets`: a system call for each imported row keeps every other thread from the GIL.
ID_SOURCE = Random()


def new_uid() -> str:
    """Prefixed, so that it is never mistaken for somebody else's row number."""
    # The time comes first, so that an import adds to the end of each index, which is quicker.
    return f"{UID_PREFIX}{time.time_ns() // 1_000_000 % 16**10:010x}{ID_SOURCE.randbytes(5).hex()}"


THUMBS = ("thumbs_up", "thumbs_down")
OWNERS_ORDER = Coalesce("position", "pk", output_field=models.BigIntegerField())


def counter(name: Any) -> "models.PositiveIntegerField[int, int]":
    return models.PositiveIntegerField(name, default=0, editable=False)


def between(lowest: int, highest: int) -> list[Any]:
    return [MinValueValidator(lowest), MaxValueValidator(highest)]


def phrases(name: Any) -> "models.JSONField[Any, Any]":
    validators = [validation.validate_choices]
    return models.JSONField(name, default=list, blank=True, validators=validators)


AnyCard = TypeVar("AnyCard", bound="Card")


class PublicCards(models.Manager[AnyCard]):
    def get_queryset(self) -> models.QuerySet[AnyCard]:
        # Not a join, which would lead SQLite to sort a whole list for the sake of one page.
        private = Pack.everything.filter(owner__isnull=False).values("pk")
        return super().get_queryset().exclude(pack__in=private)


class Card(Worded, Versioned):
    """In a private pack its author is its writer, who is never asked to call it."""

    KIND: ClassVar[CardKind]
    # What people write, in the order of a file's columns.
    FIELDS: ClassVar[tuple[str, ...]]
    # The field of fixed words that every card of this kind has.
    TELLING: ClassVar[str]
    # The figures that measure a field, and so start afresh when it changes.
    FIGURES_OF: ClassVar[dict[str, tuple[str, ...]]] = {}
    DERIVED = ("translation_states", "text_key", "size")

    pack = models.ForeignKey(Pack, models.CASCADE, verbose_name=_("pack"))
    uid = models.CharField(max_length=26, default=new_uid, editable=False)
    text = models.CharField(_("text"), max_length=MAX_TEXT_LENGTH, validators=STORABLE)
    language = models.CharField(
        _("language"), max_length=12, blank=True, validators=[validation.validate_language]
    )
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.DRAFT)
    children = models.BooleanField(
        _("for children"),
        default=False,
        help_text=_("A child of eight can read it, and it is about things that they know."),
    )
    adults = models.BooleanField(
        _("for adults"),
        default=True,
        help_text=_("Turn it off for a card that is too plain for a table of adults."),
    )
    check_by = models.DateField(
        _("check by"),
        null=True,
        blank=True,
        help_text=_("For a card that may go out of date. From that day it is on the to-do list."),
    )
    times_dealt = counter(_("times dealt"))
    thumbs_up = counter(_("thumbs up"))
    thumbs_down = counter(_("thumbs down"))
    last_dealt = models.DateField(_("last dealt"), null=True, editable=False)
    # A private pack's owner has changed its text, so it outlives its author's account.
    rewritten = models.BooleanField(default=False, editable=False)
    text_key = models.CharField(max_length=16, default="", editable=False)
    # The bytes in all its wordings.
    size = models.PositiveIntegerField(default=0, editable=False)

    # Where it comes in a private pack, once the owner has changed the order. Until then, its id.
    position = models.BigIntegerField(null=True, editable=False)

    # As for packs, the default sees only what is public.
    objects: ClassVar[PublicCards[Self]] = PublicCards()
    everything: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.text

    def __copy__(self) -> Self:
        """As Django's own, which goes by way of pickling, and so slows an import down."""
        twin, state = object.__new__(type(self)), ModelState()
        vars(state).update(vars(self._state), fields_cache=dict(self._state.fields_cache))
        vars(twin).update(vars(self), _state=state)
        return twin

    def figures_outdated_since(self, earlier: Any, is_a_correction: bool = False) -> set[str]:
        """`earlier` is this card as it was stored or dealt. A corrected text keeps its figures,
        but a text that was rewritten into another card keeps none."""
        if not (is_a_correction or is_worded_alike(earlier.text, self.text)):
            return {*self.COUNTERS, "last_dealt"}
        ours = vars(self)  # A game that has no use for the gap does not keep it.
        changed = (
            name for name in self.FIGURES_OF if getattr(earlier, name, ours[name]) != ours[name]
        )
        return {figure for name in changed for figure in self.FIGURES_OF[name]}

    def derive(self) -> None:
        """Fills in the `DERIVED` fields."""
        values = [getattr(self, name) for name in self.WORDED]
        values += [
            each.get(name, "") for each in self.translations.values() for name in self.WORDED
        ]
        words = "".join(value if isinstance(value, str) else "".join(value) for value in values)
        self.size, self.text_key = len(words.encode(errors="replace")), text_key(self.text)
        self.translation_states = self.summary_of_states()


class Fact(Card):
    KIND, TELLING = CardKind.FACT, "answer"
    FIELDS = (
        *("text", "answer", "note", "topic", "difficulty", "language", "source"),
        *("children", "adults", "gap", "decoys"),
    )
    WORDED, MEANING = ("text", "note", "gap", "decoys"), ("text", "answer", "gap", "decoys")
    CALL_FIGURES = ("times_dealt", "times_called", "times_right", "total_bet")
    HUNT_FIGURES = ("times_hunted", "times_found")
    FIGURES_OF = {"answer": CALL_FIGURES, "gap": HUNT_FIGURES}
    COUNTERS = (*CALL_FIGURES, *HUNT_FIGURES, *THUMBS)
    # Where it lies on the printed cards of six. Play takes no notice of that.
    PLACE = ("deck", "card_number", "face")

    answer = models.CharField(_("answer"), max_length=8, choices=Answer)
    note = models.CharField(
        _("note"),
        max_length=MAX_TEXT_LENGTH,
        blank=True,
        validators=STORABLE,
        help_text=_("The true version of a false fact, or a detail that tops a true one."),
    )
    topic = models.CharField(_("topic"), max_length=100, blank=True, validators=STORABLE)
    difficulty = models.CharField(_("difficulty"), max_length=8, choices=Difficulty, blank=True)
    source = models.CharField(_("source"), max_length=500, blank=True, validators=STORABLE)
    gap = models.CharField(
        _("gap"),
        max_length=MAX_TEXT_LENGTH,
        blank=True,
        validators=STORABLE,
        help_text=_("The surprising words of a true fact, exactly as its text has them."),
    )
    decoys = phrases(_("decoys"))
    deck = models.CharField(_("deck"), max_length=5, choices=Colour, blank=True)
    card_number = models.PositiveIntegerField(
        _("card number"), null=True, blank=True, validators=between(1, 999_999_999)
    )
    face = models.PositiveSmallIntegerField(
        _("face of the die"), null=True, blank=True, validators=between(1, FACES)
    )
    times_called = counter(_("calls"))
    times_right = counter(_("right calls"))
    total_bet = counter(_("cards bet"))
    times_hunted = counter(_("picks among lies"))
    times_found = counter(_("picks of the truth"))

    class Meta:
        verbose_name = _("fact")
        verbose_name_plural = _("facts")
        constraints = [
            models.UniqueConstraint(fields=["pack", "uid"], name="one_fact_an_id"),
            models.UniqueConstraint(
                fields=["pack", "deck", "card_number", "face"], name="one_fact_a_face"
            ),
        ]
        indexes = [
            # All that `decks.supply.stock` asks, so that it reads no row.
            models.Index(
                fields=[
                    *("pack", "status", "language", "translation_states", "adults"),
                    *("topic", "difficulty", "children", "text_key"),
                ],
                name="shelved_facts",
            ),
            models.Index(fields=["text_key"], name="facts_by_text"),
        ]

    @property
    def place(self) -> tuple[str, int | None, int | None]:
        return self.deck, self.card_number, self.face

    def meaning(self) -> list[Any]:
        # Stored translations hold a digest of this, so an empty gap must add nothing to it.
        return [value for value in super().meaning() if value]


NO_PLACE: dict[str, Any] = {"deck": "", "card_number": None, "face": None}


class Dare(Card):
    KIND, TELLING = CardKind.DARE, "kind"
    FIELDS = (
        *("text", "kind", "points", "timer", "tags", "answers", "decoys"),
        *("language", "children", "adults"),
    )
    WORDED = MEANING = ("text", "answers", "decoys")
    COUNTERS = (
        "times_dealt",
        "times_done",
        "times_failed",
        "times_refused",
        "times_skipped",
        *THUMBS,
    )

    kind = models.CharField(_("kind"), max_length=10, choices=DareKind)
    points = models.PositiveSmallIntegerField(_("points"), default=1, validators=between(1, 5))
    timer = models.PositiveSmallIntegerField(
        _("timer"),
        null=True,
        blank=True,
        validators=between(1, 3600),
        help_text=_("In seconds. Leave it empty for no timer."),
    )
    tags = models.JSONField(
        _("needs"), default=list, blank=True, validators=[validation.validate_needs]
    )
    answers = phrases(_("right answers"))
    decoys = phrases(_("decoys"))
    times_done = counter(_("done"))
    times_failed = counter(_("failed"))
    times_refused = counter(_("refused"))
    times_skipped = counter(_("skipped"))

    class Meta:
        verbose_name = _("dare")
        verbose_name_plural = _("dares")
        constraints = [models.UniqueConstraint(fields=["pack", "uid"], name="one_dare_an_id")]
        indexes = [models.Index(fields=["text_key"], name="dares_by_text")]


CARD_MODELS = (Fact, Dare)


def card_model(kind: str) -> type[Fact] | type[Dare]:
    return Fact if kind == CardKind.FACT else Dare

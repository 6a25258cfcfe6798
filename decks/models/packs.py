"""A pack is what a host chooses: cards of one kind, in one language or several."""

from collections.abc import Container
from functools import cache
from typing import ClassVar, Self

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _
from simple_history.models import HistoricalRecords

from decks.models.changes import PartOfChange
from decks.text import fold
from decks.validation import validate_language, validate_storable
from decks.vocabulary import CardKind


class Versioned(models.Model):
    """Saved through `decks.writing`, which raises the version and records the history."""

    # Counters are only ever added to in SQL, so a save never writes them back.
    COUNTERS: ClassVar[tuple[str, ...]] = ()

    version = models.PositiveIntegerField(default=1, editable=False)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        editable=False,
        related_name="+",
        verbose_name=_("author"),
    )
    # When it was deleted from My packs, where it can be brought back for a week.
    discarded_at = models.DateTimeField(null=True, blank=True, editable=False)
    history = HistoricalRecords(
        inherit=True,
        bases=[PartOfChange],
        # Every index is paid for while an import holds the write lock.
        no_db_index=["pack", "author", "owner"],
    )

    class Meta:
        abstract = True

    def differs_from(self, other: Self, aside: Container[str] = ()) -> bool:
        ours, theirs = vars(self), vars(other)
        return any(ours[n] != theirs[n] for n in self.written_fields() if n not in aside)

    @classmethod
    @cache
    def written_fields(cls) -> list[str]:
        fields = [field for field in cls._meta.fields if not field.primary_key]
        set_apart = (*cls.COUNTERS, "last_dealt", "position")
        return [field.attname for field in fields if field.name not in set_apart]


class PackQuerySet(models.QuerySet["Pack"]):
    def named(self, name: str) -> "Pack | None":
        """Whatever the case and accents. Of two such from before that rule, the exact one."""
        alike = [pack for pack in self.all() if fold(pack.name) == fold(name)]
        return max(alike, key=lambda pack: pack.name == name, default=None)

    def free_name(self, name: str) -> str:
        taken = set(map(fold, self.values_list("name", flat=True)))
        numbered = (f"{name[:90]} ({number})" for number in range(2, len(taken) + 2))
        return next(each for each in (name, *numbered) if fold(each) not in taken)


class PublicPacks(models.Manager["Pack"]):
    def get_queryset(self) -> PackQuerySet:
        return PackQuerySet(self.model, using=self._db).filter(owner=None)


class Pack(Versioned):
    COUNTERS = ("revision",)

    name = models.CharField(_("name"), max_length=100, validators=[validate_storable])
    kind = models.CharField(_("kind of card"), max_length=10, choices=CardKind)
    language = models.CharField(
        _("language"), max_length=12, default="en", validators=[validate_language]
    )
    description = models.TextField(_("description"), blank=True, validators=[validate_storable])
    starter = models.BooleanField(_("starter pack"), default=False, editable=False)
    listed = models.BooleanField(
        _("offered in the lobby"),
        default=True,
        help_text=_("Programs can deal it by its id either way."),
    )
    # Rises whenever a card in the pack changes, so that a plan can tell it is out of date.
    revision = models.PositiveIntegerField(default=0, editable=False)
    # A pack with an owner is private. It never becomes public: the editors are offered a copy.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        blank=True,
        editable=False,
        related_name="+",
        verbose_name=_("owner"),
    )
    keeps_lobby_cards = models.BooleanField(default=False, editable=False)

    # The default sees only what is public, so code has to ask in order to meet a private pack.
    objects: ClassVar[PublicPacks] = PublicPacks()
    everything = PackQuerySet.as_manager()

    class Meta:
        verbose_name = _("pack")
        verbose_name_plural = _("packs")
        ordering = ["-starter", "name"]
        permissions = [("publish_cards", "Can review, publish and retire anybody's cards")]
        constraints = [
            models.UniqueConstraint(
                fields=["name"], condition=models.Q(owner=None), name="one_public_pack_a_name"
            ),
            models.UniqueConstraint(
                fields=["owner", "name"],
                condition=models.Q(discarded_at=None),
                name="one_own_pack_a_name",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_private(self) -> bool:
        return self.owner_id is not None

    def neighbours(self) -> PackQuerySet:
        """The other packs whose names this one's must differ from."""
        return Pack.everything.filter(owner=self.owner_id, discarded_at=None).exclude(pk=self.pk)

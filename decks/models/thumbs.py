"""What players thought of a card."""

from django.db import models

from decks.vocabulary import CardKind


class Thumb(models.Model):
    """One for each player and card, so that tapping again changes it and never adds to it."""

    # Plain ids, as on a flag, so that a card's figures outlive its players.
    kind = models.CharField(max_length=10, choices=CardKind)
    source_id = models.BigIntegerField()
    player_id = models.BigIntegerField(db_index=True)
    up = models.BooleanField()
    # 0 while it counts. After a rewrite, a hash of the old text, so that an undo can bring it back.
    set_aside_for = models.BigIntegerField(default=0)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["kind", "source_id", "player_id", "set_aside_for"], name="one_thumb_each"
            )
        ]

    def __str__(self) -> str:
        return f"thumb {self.pk}"

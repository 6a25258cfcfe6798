"""Evenings and clubs. A table's row holds the present of both, and these rows find them."""

from django.conf import settings
from django.db import models

from games.models.play import Table


class Club(models.Model):
    """Its name, its owner and the order of its members are in its table's `club`."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="+")
    members = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="clubs")
    # A cache of what its evenings add up to, as JSON. `revision` rises whenever it changes.
    totals = models.TextField(default="{}")
    revision = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"club {self.pk}"


class Evening(models.Model):
    """Its points and its highlights are worked out from its matches."""

    table = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="evenings")
    club = models.ForeignKey(Club, models.SET_NULL, null=True, related_name="evenings")
    season = models.PositiveSmallIntegerField(default=1)
    started_at = models.BigIntegerField()
    ended_at = models.BigIntegerField(null=True)
    # Whoever has this may see the recap, without what is private. Empty when there is no link.
    share_key = models.CharField(max_length=32, blank=True)

    def __str__(self) -> str:
        return f"evening {self.pk}"


class ShownHighlight(models.Model):
    """A highlight with a private card or answer, which its writer has let out."""

    evening = models.ForeignKey(Evening, models.CASCADE, related_name="shown", db_index=False)
    highlight = models.CharField(max_length=64)
    writer = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        unique_together = [("evening", "highlight")]

    def __str__(self) -> str:
        return self.highlight

"""Running totals, so that a stats page never reads a log."""

from django.conf import settings
from django.db import models

from games.models.play import Match

# Rises when stats or ratings are worked out differently. An upgrade then rebuilds them.
METHOD = 3


def lasting_player(db_index: bool = False) -> "models.ForeignKey":
    """The number outlives the account, because other people's records were built on it."""
    return models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.DO_NOTHING,
        db_constraint=False,
        db_index=db_index,
        related_name="+",
    )


class RatedMatch(models.Model):
    """Part of the log: who began the match, and so is rated on it whoever finishes their seat."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="rated")
    players = models.JSONField()
    # The seats of hosts who tilted the match. If there are any, only they are rated, and only down.
    meddlers = models.JSONField(default=list)
    # The seat of a host who ended it on the others, and so comes last.
    forfeited_by = models.PositiveSmallIntegerField(null=True)
    # The seats that were not connected when it began. They are left out of the rating.
    absent = models.JSONField(default=list)
    # The seats that can lose rating and cannot gain: leavers, and whoever gave extra time.
    capped = models.JSONField(default=list)
    # Worked out with the ratings: each seat's gain or loss in points, or null if it was not rated.
    changes = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"rated match {self.pk}"

    def counts_for(self, seat: int | None) -> bool:
        """Whether it can move this seat's rating or, with no seat, that of everyone present."""
        if seat in self.absent or (seat or 0) >= len(self.players):  # Or they joined late.
            return False
        return not self.meddlers or (
            seat is not None and seat in (*self.meddlers, self.forfeited_by)
        )


class CountedMatch(models.Model):
    """One to a match, so none counts twice. The ids give the order that they were counted in."""

    match = models.OneToOneField(Match, models.CASCADE, related_name="counted")
    figures = models.JSONField()
    method = models.PositiveSmallIntegerField(default=METHOD)

    def __str__(self) -> str:
        return f"counted match {self.match_id}"


class Record(models.Model):
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    game = models.CharField(max_length=32)
    played = models.PositiveIntegerField(default=0)
    won = models.PositiveIntegerField(default=0)
    streak = models.PositiveIntegerField(default=0)
    best_streak = models.PositiveIntegerField(default=0)
    figures = models.JSONField(default=dict)

    class Meta:
        unique_together = [("player", "game")]

    def __str__(self) -> str:
        return f"{self.game} record of player {self.player_id}"


class Rivalry(models.Model):
    """How a player has fared against one opponent."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    game = models.CharField(max_length=32)
    opponent = lasting_player(db_index=True)
    played = models.PositiveIntegerField(default=0)
    ahead = models.PositiveIntegerField(default=0)
    behind = models.PositiveIntegerField(default=0)
    figures = models.JSONField(default=dict)

    class Meta:
        unique_together = [("player", "game", "opponent")]

    def __str__(self) -> str:
        return f"{self.game}: player {self.player_id} against {self.opponent_id}"


class Rating(models.Model):
    player = lasting_player()
    game = models.CharField(max_length=32)
    mu = models.FloatField()
    sigma = models.FloatField()
    points = models.IntegerField(default=0)
    matches = models.PositiveIntegerField(default=0)

    class Meta:
        unique_together = [("player", "game")]
        indexes = [models.Index(fields=["game", "-points"], name="leaderboard")]

    def __str__(self) -> str:
        return str(self.points)


class RatingPoint(models.Model):
    """A rating as it stood after one match."""

    player = lasting_player()
    game = models.CharField(max_length=32)
    number = models.PositiveIntegerField()
    points = models.IntegerField()
    at = models.BigIntegerField()

    class Meta:
        unique_together = [("player", "game", "number")]

    def __str__(self) -> str:
        return str(self.points)

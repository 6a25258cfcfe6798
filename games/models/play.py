"""Tables, their seats, and the log of every match. Times are milliseconds since 1970."""

from django.conf import settings
from django.db import models

from accounts.names import MAX_NAME_LENGTH


class Status(models.TextChoices):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    ABANDONED = "abandoned"


class Presence(models.TextChoices):
    HERE = "here"
    AWAY = "away"
    GONE = "gone"  # Long enough for someone else to take over as host.


def player_key(related_name: str) -> "models.ForeignKey":
    return models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name=related_name
    )


class Table(models.Model):
    """Written only by `games.storage.store`, which guards every change with `version`."""

    code = models.CharField(max_length=12, unique=True)
    version = models.BigIntegerField(default=1)
    prompt = models.BigIntegerField(default=0)
    seq = models.BigIntegerField(default=0)
    status = models.CharField(max_length=10, choices=Status, default=Status.LOBBY)
    host = player_key("hosted_tables")
    match = models.ForeignKey("Match", models.SET_NULL, null=True, related_name="+")

    game = models.CharField(max_length=32)
    preset = models.CharField(max_length=32)
    options = models.JSONField()
    packs = models.JSONField(default=list)
    leave_out = models.JSONField(default=list)
    topics = models.JSONField(default=list)
    first_seat_id = models.BigIntegerField(null=True)

    locked = models.BooleanField(default=False)
    one_phone = models.BooleanField(default=False)
    hide_code = models.BooleanField(default=False)
    turn_seconds = models.PositiveSmallIntegerField(default=0)
    paused = models.BooleanField(default=False)
    arrivals = models.JSONField(default=list)
    notes = models.JSONField(default=list)
    tallies = models.JSONField(default=list)
    private_packs = models.JSONField(default=list)
    choices = models.JSONField(default=list)
    family = models.BooleanField(default=False)
    writing = models.BooleanField(default=True)
    written = models.JSONField(default=list)
    taught = models.JSONField(default=list)
    teaching_until = models.BigIntegerField(null=True)
    has_pages = models.BooleanField(default=False)
    clean_names = models.BooleanField(default=False)
    teams = models.JSONField(default=list)
    deputy_seat_id = models.BigIntegerField(null=True)
    standings_prompt = models.BigIntegerField(null=True)

    evening = models.JSONField(default=dict)
    plan = models.JSONField(default=list)
    club = models.JSONField(default=dict)

    asked_at = models.BigIntegerField(default=0)
    changed_at = models.BigIntegerField()
    due_at = models.BigIntegerField(null=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["due_at"], condition=models.Q(due_at__isnull=False), name="table_due"
            )
        ]

    def __str__(self) -> str:
        return f"{self.game} table {self.pk}"


class Seat(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    colour = models.PositiveSmallIntegerField()
    player = player_key("seats")
    # Whose phone plays the seat: the player's own, or a friend's.
    holder = player_key("held_seats")
    bot = models.BooleanField(default=False)
    left = models.BooleanField(default=False)
    wins = models.PositiveIntegerField(default=0)
    presence = models.CharField(max_length=4, choices=Presence, default=Presence.GONE)
    # What its cards are read in. Empty if unknown or, for a friend, the same as the phone.
    language = models.CharField(max_length=12, blank=True)
    avatar = models.CharField(max_length=8, blank=True)
    typing = models.BooleanField(default=False)
    pace = models.PositiveSmallIntegerField(default=1)
    extra_grace = models.PositiveSmallIntegerField(default=0)
    watching = models.BooleanField(default=False)
    place = models.PositiveSmallIntegerField(default=0)
    sits_out = models.BooleanField(default=False)
    team = models.PositiveSmallIntegerField(null=True)
    simple = models.BooleanField(default=False)
    seen_at = models.BigIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["presence", "seen_at"])]

    def __str__(self) -> str:
        return self.name


class Onlooker(models.Model):
    """A program that has looked at a table without a seat, and so may go on once it is locked."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        unique_together = [("table", "player")]

    def __str__(self) -> str:
        return f"player {self.player_id} at table {self.table_id}"


class Match(models.Model):
    """JSON is kept as text: it is written on every move, and never queried."""

    table = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="matches")
    evening = models.ForeignKey("Evening", models.SET_NULL, null=True, related_name="matches")
    game = models.CharField(max_length=32)
    preset = models.CharField(max_length=32)
    options = models.JSONField()
    status = models.CharField(max_length=10, choices=Status, default=Status.PLAYING)
    # It went by clean names.
    family = models.BooleanField(default=False)
    teams = models.JSONField(default=list)
    # Whoever hosted it without playing, or with their packs in order.
    hosts = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="hosted_matches")
    state = models.TextField()
    move_count = models.PositiveIntegerField()
    # Set at the end: the source ids of the revealed cards, and who got which award.
    revealed = models.JSONField(default=list)
    awards = models.JSONField(default=list)
    ended_by_host = models.BooleanField(default=False)
    # It has ended, and is not yet in the stats and the cards' play counts.
    to_count = models.BooleanField(default=False)
    started_at = models.BigIntegerField()
    moved_at = models.BigIntegerField()

    # Never stored. `open_match` sets it, and `records.replay` then leaves out what is private.
    is_opened_by_link = False

    class Meta:
        verbose_name_plural = "matches"
        indexes = [models.Index(fields=["id"], condition=models.Q(to_count=True), name="to_count")]

    def __str__(self) -> str:
        return f"{self.game} match {self.pk}"

    @property
    def cards(self) -> str:
        return self.frozen.cards if hasattr(self, "frozen") else "[]"


class FrozenCards(models.Model):
    """The cards that a match was dealt, if it has any.

    They are apart from its state, because SQLite writes the whole of a row again at each move.
    """

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="frozen")
    cards = models.TextField()

    def __str__(self) -> str:
        return f"The cards of match {self.pk}"


class Participant(models.Model):
    """A seat as it was in one match."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="participants", db_index=False)
    seat = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    colour = models.PositiveSmallIntegerField()
    character = models.CharField(max_length=16, blank=True)  # If empty, that of its colour.
    player = player_key("participations")
    # What `player` was until the account was deleted. Opponents keep a record against it.
    deleted_player = models.BigIntegerField(null=True)
    # For a seat with no `player`, the id of the player whose phone it was played on.
    holder = models.BigIntegerField(null=True)
    # Who has this seat's points for the evening, where that is not its `player`.
    # The number outlives the account, as `deleted_player` does.
    credited_to = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.DO_NOTHING,
        null=True,
        db_constraint=False,
        db_index=False,
        related_name="credits",
    )
    bot = models.BooleanField(default=False)
    left = models.BooleanField(default=False)
    team = models.PositiveSmallIntegerField(null=True)
    # By the game's own rules. In teams it is the team's place.
    place = models.PositiveSmallIntegerField(null=True)
    won = models.BooleanField(default=False)

    class Meta:
        ordering = ["seat"]
        constraints = [models.UniqueConstraint(fields=["match", "seat"], name="one_per_seat")]
        indexes = [
            models.Index(fields=["player", "match"], name="matches_of_a_player"),
            models.Index(
                fields=["credited_to"],
                condition=models.Q(credited_to__isnull=False),
                name="credits",
            ),
        ]

    def __str__(self) -> str:
        return self.name


class Move(models.Model):
    """Move 0 is the deal. `seat` is null for what the table did."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()
    prompt = models.BigIntegerField()
    seat = models.PositiveSmallIntegerField(null=True)
    move = models.TextField()
    events = models.TextField()
    changes = models.TextField()
    at = models.BigIntegerField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_per_number")]

    def __str__(self) -> str:
        return self.move

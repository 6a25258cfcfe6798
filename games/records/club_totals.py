"""What a club's evenings add up to. Each is added once, so a club's page never reads them all."""

from typing import Any

import msgspec
from django.dispatch import receiver
from msgspec import Struct

from games import models, signals
from games.rules.evening import Entrant, Score, champions, places_of
from games.storage.evenings import scores_of

# Everyone against everyone grows with the square, so a larger evening keeps its places instead.
MOST_FOR_RIVALRIES = 30
# Members, former members and friends on shared phones. Later ones are in no season's table.
MOST_PEOPLE = 1000
EVENINGS_AT_ONCE = 100

# For each other person, the evenings on which one person finished ahead of them, and behind.
Rivals = dict[str, tuple[int, int]]


class Line(Struct, array_like=True):
    """One person's season."""

    evenings_won: int = 0
    points: int = 0
    evenings: int = 0


class Regular(Struct):
    who: Entrant
    streak: int = 0
    evenings_won: int = 0
    rivals: Rivals = {}


class Record(Struct):
    count: int
    evening: int
    holder: str | None = None


class Totals(Struct):
    """People go by their `Entrant.key`."""

    last: int = 0  # The latest evening that is in them.
    evenings: int = 0
    people: dict[str, Regular] = {}
    seasons: dict[int, dict[str, Line]] = {}
    records: dict[str, Record] = {}
    crowds: list[dict[str, int]] = []  # Everyone's place, at each of the larger evenings.

    def add(self, evening: int, season: int, scores: list[Score], *, is_over: bool) -> None:
        """An evening that is still going on has points, and as yet no winner."""
        if not scores:
            return
        self.evenings += 1
        places = dict(zip((score.who.key for score in scores), places_of(scores), strict=True))
        is_a_crowd = len(places) > MOST_FOR_RIVALRIES
        winners = {score.who.key for score in champions(scores) if is_over}
        for score in scores:
            key = score.who.key
            if key not in self.people and len(self.people) >= MOST_PEOPLE:
                continue
            regular = self.people.setdefault(key, Regular(score.who))
            regular.who = score.who
            line = self.seasons.setdefault(season, {}).setdefault(key, Line())
            line.evenings_won += key in winners
            line.points += score.points
            line.evenings += 1
            if is_over:
                regular.streak = regular.streak + 1 if key in winners else 0
                regular.evenings_won += key in winners
                add_rivalries(regular.rivals, key, {} if is_a_crowd else places)
                self.note("points", Record(score.points, evening, key))
                self.note("games_won", Record(score.wins, evening, key))
                self.note("streak", Record(regular.streak, evening, key))
                self.note("evenings_won", Record(regular.evenings_won, evening, key))
        if is_over:
            self.note("turnout", Record(len(scores), evening))
            self.crowds += [places] if is_a_crowd else []

    def rivals_of(self, key: str) -> Rivals:
        rivals = dict(self.people[key].rivals)
        for places in self.crowds:
            if key in places:
                add_rivalries(rivals, key, places)
        return rivals

    def note(self, name: str, record: Record) -> None:
        """One of anything is no record."""
        if record.count > max(1, self.records[name].count if name in self.records else 0):
            self.records[name] = record


def add_rivalries(rivals: Rivals, own: str, places: dict[str, int]) -> None:
    for key, theirs in places.items():
        if key != own:
            ahead, behind = rivals.get(key, (0, 0))
            rivals[key] = ahead + (places[own] < theirs), behind + (places[own] > theirs)


def totals_of(club_id: int) -> Totals:
    """Of the evenings that are over. Any that are missing are added, and kept for next time."""
    club = models.Club.objects.filter(pk=club_id)
    stored, revision = club.values_list("totals", "revision").first() or ("{}", 0)
    totals = msgspec.json.decode(stored, type=Totals)
    ended = models.Evening.objects.filter(club=club_id, ended_at__isnull=False).order_by("pk")
    before = totals.last
    while seasons := dict(
        ended.filter(pk__gt=totals.last).values_list("pk", "season")[:EVENINGS_AT_ONCE]
    ):
        scores = scores_of(seasons)
        for evening, season in seasons.items():
            totals.add(evening, season, scores[evening], is_over=True)
            totals.last = evening
    if totals.last != before:
        text = msgspec.json.encode(totals).decode()
        club.filter(revision=revision).update(totals=text, revision=revision + 1)
    return totals


@receiver(signals.club_gathered)
def keep_up(club_id: int, **signal: Any) -> None:
    totals_of(club_id)

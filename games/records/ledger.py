"""Adding matches to running totals, in memory. Counting and rebuilding both go through this."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from games.models import RatedMatch, Rating, RatingPoint, Record, Rivalry
from games.records.ratings import Skill, after_a_match
from games.registry import GAMES
from games.rules.base import Millis, Seat
from games.rules.standings import Standings
from games.storage import rows

# A larger match makes nobody rivals: every pair in it would be a row.
MOST_RIVALS = 30


class Finisher(NamedTuple):
    player: int | None
    place: int | None  # By the game's own rules. None if the match was abandoned.
    left: bool
    deleted_player: int | None = None
    team: int | None = None
    won: bool = False


class Entry(NamedTuple):
    """A match that has ended. Its lists are in seat order."""

    game: str
    ended_at: Millis
    seats: Sequence[Finisher]
    figures: Sequence[Mapping[str, int]]
    rated: RatedMatch | None

    @property
    def is_finished(self) -> bool:
        return self.seats[0].place is not None

    @property
    def standings(self) -> Standings:
        places, left = [seat.place or 1 for seat in self.seats], [seat.left for seat in self.seats]
        winners = [seat for seat, finisher in enumerate(self.seats) if finisher.won]
        return Standings.of(places, left, None if self.seats[0].team is None else winners)

    @property
    def rivals(self) -> Sequence[Finisher]:
        return self.seats if len(self.seats) <= MOST_RIVALS else ()


class Ledger:
    def __init__(self) -> None:
        self.records: dict[tuple[int, str], Record] = {}
        self.rivalries: dict[tuple[int, str, int], Rivalry] = {}
        self.ratings: dict[tuple[int, str], Rating] = {}
        self.points: list[RatingPoint] = []
        self.rated: list[RatedMatch] = []

    def load(self, entry: Entry) -> None:
        """The totals that this match will add to."""
        game, players = entry.game, [seat.player for seat in entry.seats if seat.player]
        records = rows.select(Record, game=game, player_id=players)
        self.records = {(r.player_id, game): r for r in records}
        opponents = [seat.player or seat.deleted_player for seat in entry.rivals]
        rivalries = rows.select(Rivalry, game=game, player_id=players, opponent_id=opponents)
        self.rivalries = {(r.player_id, game, r.opponent_id): r for r in rivalries}
        if entry.rated:
            ratings = rows.select(Rating, game=game, player_id=entry.rated.players)
            self.ratings = {(r.player_id, game): r for r in ratings}

    def enter(self, entry: Entry) -> None:
        if entry.is_finished:
            standings = entry.standings
            for seat, finisher in enumerate(entry.seats):
                if finisher.player:
                    self.add_to_record(entry, seat, finisher.player, seat in standings.winners)
                    self.add_to_rivalries(entry, seat, finisher.player, standings.places)
        if entry.rated:
            self.rate(entry, entry.rated)

    def add_to_rivalries(self, entry: Entry, seat: Seat, player: int, places: list[int]) -> None:
        for other, finisher in enumerate(entry.rivals):
            if other == seat or not (opponent := finisher.player or finisher.deleted_player):
                continue
            rivalry = self.rivalry(player, entry.game, opponent)
            rivalry.played += 1
            rivalry.ahead += places[seat] < places[other]
            rivalry.behind += places[seat] > places[other]
            for name in GAMES[entry.game].opponent_figures:
                count = entry.figures[seat].get(f"{name}:{other}", 0)
                rivalry.figures[name] = rivalry.figures.get(name, 0) + count

    def rivalry(self, player: int, game: str, opponent: int) -> Rivalry:
        if (key := (player, game, opponent)) not in self.rivalries:
            self.rivalries[key] = Rivalry(player_id=player, game=game, opponent_id=opponent)
        return self.rivalries[key]

    def add_to_record(self, entry: Entry, seat: Seat, player: int, won: bool) -> None:
        if (key := (player, entry.game)) not in self.records:
            self.records[key] = Record(player_id=player, game=entry.game)
        record, rules = self.records[key], GAMES[entry.game]
        record.played += 1
        record.won += won
        record.streak = record.streak + 1 if won else 0
        record.best_streak = max(record.best_streak, record.streak)
        for name, count in entry.figures[seat].items():
            if name in rules.lowest_figures:
                record.figures[name] = min(record.figures.get(name, count), count)
            elif name.partition(":")[0] not in rules.opponent_figures:
                record.figures[name] = record.figures.get(name, 0) + count

    def rate(self, entry: Entry, rated: RatedMatch) -> None:
        """An abandoned match says only that its leavers did worse than those who stayed."""
        known = [self.ratings.get((player, entry.game)) for player in rated.players]
        before = [Skill(rating.mu, rating.sigma) if rating else Skill() for rating in known]
        left = [each.left for each in entry.seats]
        places = entry.standings.places
        if rated.forfeited_by is not None:
            # Level with any leavers, unless the host has thrown them out.
            places[rated.forfeited_by] = max(places) + (bool(rated.meddlers) or not any(left))
        present = [seat for seat in range(len(rated.players)) if seat not in rated.absent]
        rated.changes = [None] * len(places)
        after = after_a_match(before, places, present, ties_count=entry.is_finished)
        for seat, skill in after.items():
            change = skill.points - before[seat].points
            if not rated.counts_for(seat):
                continue
            if change < 0 or seat not in (*rated.meddlers, *rated.capped, rated.forfeited_by):
                self.set_rating(entry, rated.players[seat], skill)
                rated.changes[seat] = change
        self.rated.append(rated)

    def set_rating(self, entry: Entry, player: int, skill: Skill) -> None:
        theirs = {"player_id": player, "game": entry.game}
        rating = self.ratings.setdefault((player, entry.game), Rating(**theirs))
        rating.mu, rating.sigma, rating.points = skill.mu, skill.sigma, skill.points
        rating.matches += 1
        point = RatingPoint(**theirs, number=rating.matches, points=skill.points, at=entry.ended_at)
        self.points.append(point)

    def save(self) -> None:
        rows.upsert(Record, self.records.values())
        rows.upsert(Rivalry, self.rivalries.values())
        rows.upsert(Rating, self.ratings.values())
        rows.upsert(RatingPoint, self.points)
        for rated in self.rated:
            rows.update(
                RatedMatch, {"match_id": rated.pk}, capped=rated.capped, changes=rated.changes
            )

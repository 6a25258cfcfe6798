"""What a table's screens show of its evening, between games."""

from msgspec import Struct

from games.models import Status
from games.rules.base import MOST_LISTED
from games.rules.evening import Score, champions, places_of
from games.rules.programme import Course
from games.storage.occasions import Finale
from games.storage.snapshot import Snapshot
from games.tables import planning


class EveningScene(Struct, frozen=True):
    id: int | None
    is_open: bool
    # The leaders, each with their place.
    race: list[tuple[int, Score]]
    champions: list[Score]
    has_just_scored: bool
    suggestion: str | None
    plan: list[Course]
    has_run_its_plan: bool
    finale: Finale | None
    club_id: int | None
    club_name: str

    @classmethod
    def at(cls, table: Snapshot) -> "EveningScene | None":
        """None during a game, when no screen shows it."""
        if table.running:
            return None
        evening = table.evening
        scores = (evening.scores or []) if evening.is_open or evening.finale else []
        is_a_quiz = table.is_crowded or table.is_in_order or table.teams_in_play
        # A quiz is a night in itself, and its final keeps the screen until another game is played.
        stands_alone = is_a_quiz and len(evening.games) < 2 and not evening.finale
        scores = [] if stands_alone else scores
        return cls(
            id=evening.id,
            is_open=evening.is_open,
            race=list(zip(places_of(scores), scores, strict=True))[:MOST_LISTED],
            champions=champions(scores),
            has_just_scored=table.status == Status.FINISHED,
            suggestion=None if stands_alone else planning.suggestion(table),
            plan=table.plan,
            has_run_its_plan=evening.is_open and evening.has_run_its_plan and not table.plan,
            finale=evening.finale,
            club_id=table.id if table.club else None,
            club_name=table.club.name,
        )

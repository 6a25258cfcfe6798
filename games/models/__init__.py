from games.models.bookmarks import Bookmark
from games.models.daily import DailyAttempt, DailyTen
from games.models.evenings import Club, Evening, ShownHighlight
from games.models.names import BorrowedName
from games.models.play import (
    FrozenCards,
    Match,
    Move,
    Onlooker,
    Participant,
    Presence,
    Seat,
    Status,
    Table,
)
from games.models.sharing import Share
from games.models.stats import (
    METHOD,
    CountedMatch,
    RatedMatch,
    Rating,
    RatingPoint,
    Record,
    Rivalry,
)

__all__ = [
    "METHOD",
    "Bookmark",
    "BorrowedName",
    "Club",
    "CountedMatch",
    "DailyAttempt",
    "DailyTen",
    "Evening",
    "FrozenCards",
    "Match",
    "Move",
    "Onlooker",
    "Participant",
    "Presence",
    "RatedMatch",
    "Rating",
    "RatingPoint",
    "Record",
    "Rivalry",
    "Seat",
    "Share",
    "ShownHighlight",
    "Status",
    "Table",
]

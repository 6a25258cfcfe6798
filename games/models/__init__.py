from games.models.play import FORMAT, Match, Move, Participant, Presence, Seat, Status, Table
from games.models.sharing import Share
from games.models.stats import CountedMatch, RatedMatch, Rating, RatingPoint, Record, Rivalry

__all__ = [
    "FORMAT",
    "CountedMatch",
    "Match",
    "Move",
    "Participant",
    "Presence",
    "RatedMatch",
    "Rating",
    "RatingPoint",
    "Record",
    "Rivalry",
    "Seat",
    "Share",
    "Status",
    "Table",
]

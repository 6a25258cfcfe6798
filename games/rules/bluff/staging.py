"""The order and the pace of a reveal, which stays under 30 seconds with its time for reading."""

from games.rules.base import Millis
from games.rules.bluff.state import Choice

# For a lie, who fell for it and who wrote it. Many lies share the time for all.
ONE_LIE, ALL_LIES = 4500, 18_000
THE_TRUTH = 3500
WHOLE_REVEAL, MOST_TO_READ = 29_500, 12_000


def lies_that_caught(choices: list[Choice]) -> list[Choice]:
    """The least picked first."""
    caught = (choice for choice in choices if choice.picked_by and not choice.true)
    return sorted(caught, key=lambda choice: len(choice.picked_by))


def time_for_a_lie(choices: list[Choice]) -> Millis:
    return min(ONE_LIE, ALL_LIES // max(1, len(lies_that_caught(choices))))


def staged_time(choices: list[Choice]) -> Millis:
    return time_for_a_lie(choices) * len(lies_that_caught(choices)) + THE_TRUTH


def reading_seconds(choices: list[Choice]) -> float:
    return min(MOST_TO_READ, WHOLE_REVEAL - staged_time(choices)) / 1000

"""How each player and each team did on each card, for a match's page and for a spreadsheet."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import msgspec
from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from decks.exporting.files import attachment, csv_of
from decks.exporting.workbooks import workbook
from games import models
from games.records.replay import Frames
from games.records.summaries import MatchSeat, open_match, summarise
from games.registry import GAMES
from games.rules.base import SecretEvent
from games.rules.game import Marks
from games.storage.matches import events_to_sum_up

FORMATS = ("csv", "xlsx")


class Share(NamedTuple):
    right: int
    answers: int


def marks_of(match: models.Match) -> list[Marks]:
    rules = GAMES[match.game]
    events = events_to_sum_up(rules, match.pk)
    return rules.marks([event for event in events if not isinstance(event, SecretEvent)])


def shares_by_team(marks: Marks, seats: Sequence[MatchSeat]) -> dict[int | None, Share]:
    answers = Counter(seats[seat].team for seat in marks.right)
    right = Counter(seats[seat].team for seat, is_right in marks.right.items() if is_right)
    return {team: Share(right[team], count) for team, count in answers.items()}


def ranking(
    match: models.Match, seats: Sequence[MatchSeat], view: Any
) -> list[tuple[int | None, MatchSeat]]:
    """From first to last, each with their own place. Where there are none, the score decides."""
    rules = GAMES[match.game]
    places = rules.own_places(view) if match.teams else [seat.place for seat in seats]
    placed = zip(places, seats, strict=False)
    return sorted(placed, key=lambda each: each[0] or -(rules.score(view, each[1].id) or 0))


def rows_of(match: models.Match, languages: Sequence[str]) -> Iterator[list[Any]]:
    """The headings, and then the players from first to last."""
    rules, seats, marks = GAMES[match.game], summarise(match, None).seats, marks_of(match)
    frames = Frames(match, None, languages)
    last = len(frames) - 1
    view = msgspec.convert(frames[last : last + 1][0].view, rules.view_type)
    team_places = rules.team_places(view)
    yield [
        _("Name"),
        *[_("Team"), _("Team's place")] * bool(match.teams),
        _("Place"),
        _("Score"),
        *[_("Right calls")] * bool(marks),
        *(f"{n}. {frames.viewer.wording(each.card)[1].text}" for n, each in enumerate(marks, 1)),
    ]
    words = {True: pgettext("a mark", "Right"), False: pgettext("a mark", "Wrong"), None: None}
    for place, seat in ranking(match, seats, view):
        marked = [each.right.get(seat.id) for each in marks]
        yield [
            seat.name,
            *([] if seat.team is None else [match.teams[seat.team], team_places[seat.team]]),
            place,
            rules.score(view, seat.id),
            *[marked.count(True)] * bool(marks),
            *(words[mark] for mark in marked),
        ]


def download(
    match_id: int, player_id: int | None, file_format: str, languages: Sequence[str]
) -> HttpResponse:
    """For the match's players and its host. A shared link is not enough."""
    match = open_match(match_id, player_id).match
    if file_format not in FORMATS:
        raise Http404
    rows = rows_of(match, languages)
    content = csv_of(rows) if file_format == "csv" else workbook("results", rows, lambda _: 20)
    return attachment(content, f"results-{match.pk}", file_format)

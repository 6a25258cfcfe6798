"""A match's results: its teams, how the room did on each card, and the downloads."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language

from accounts.models import Player
from accounts.pages import for_players
from games import models
from games.records import results
from games.records.replay import frozen_cards, hidden_cards
from games.records.summaries import MatchSummary
from games.registry import GAMES
from games.rules.wordings import Viewer
from games.screen.templates import macros
from guards import rates


def of_teams_and_cards(
    match: models.Match, summary: MatchSummary, game: Any, view: Any
) -> dict[str, Any]:
    names = list(map(macros("parts", get_language()).team_name, match.teams))
    places, with_members = GAMES[match.game].team_places(view), {s.team for s in summary.seats}
    ranked = sorted((n for n in range(len(names)) if n in with_members), key=places.__getitem__)
    viewer, marked = Viewer(frozen_cards(match), [get_language()]), []
    every, hidden = results.marks_of(match) if hasattr(game, "answer") else (), hidden_cards(match)
    for marks in (each for each in every if each.card not in hidden):
        shares = results.shares_by_team(marks, summary.seats)
        language, words = viewer.wording(marks.card)
        marked.append(
            {
                "text": words.text,
                "language": language,
                "answer": game.answer(viewer.cards[marks.card]),
                "room": results.Share(sum(marks.right.values()), len(marks.right)),
                "teams": [(names[team], shares.get(team)) for team in ranked],
            }
        )
    return {
        "team_names": names,
        "teams": [(places[team], names[team], game.team_score(view, team)) for team in ranked],
        "marked": marked,
    }


@rates.limited(rates.RESULTS, reads=True)
@for_players
def download(request: HttpRequest, player: Player, pk: int, file_format: str) -> HttpResponse:
    return results.download(pk, player.pk, file_format, [get_language()])

"""Narrowing a player's matches, for the page and the API alike."""

from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext_lazy as _
from django_filters import rest_framework as filters

from decks.api.filters import IdFilter
from games import models
from games.models import Status
from games.records.summaries import matches_of, seats_of
from games.registry import GAMES

WON = Q(won=True, left=False)
RESULTS = {
    "won": (_("Won"), WON),
    "lost": (_("Lost"), Q(match__status=Status.FINISHED) & ~WON),
    "abandoned": (_("Ended early"), Q(match__status=Status.ABANDONED)),
    "playing": (_("Being played"), Q(match__status=Status.PLAYING)),
}


class MatchFilter(filters.FilterSet):
    game = filters.ChoiceFilter("match__game", choices=lambda: [(slug, slug) for slug in GAMES])
    opponent = IdFilter(method="against", help_text="A player's id.")
    result = filters.ChoiceFilter(
        method="ending_in", choices=[(name, label) for name, (label, _test) in RESULTS.items()]
    )

    class Meta:
        model = models.Participant
        fields: list[str] = []

    def __init__(self, query: Any, player_id: int | None) -> None:
        super().__init__(query, seats_of(player_id))
        self.player_id = player_id

    def matches(self) -> QuerySet[Any]:
        """A host who sat out had no opponent and no result, so those filters omit the match."""
        seats, chosen = self.qs, self.form.cleaned_data
        asks_about_play = chosen.get("result") or chosen.get("opponent") is not None
        found = matches_of(self.player_id, seats if asks_about_play else None)
        return found.filter(game=chosen["game"]) if chosen.get("game") else found

    def against(self, seats: QuerySet[Any], name: str, player: int) -> QuerySet[Any]:
        theirs = models.Participant.objects.filter(match=OuterRef("match"), player=player)
        return seats.filter(Exists(theirs)).exclude(player=player)

    def ending_in(self, seats: QuerySet[Any], name: str, result: str) -> QuerySet[Any]:
        return seats.filter(RESULTS[result][1])

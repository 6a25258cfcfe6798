"""A club's page, and running it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django_stubs_ext import StrOrPromise

from accounts.models import Player
from accounts.pages import for_players
from games import clock
from games.records.clubs import Standing, evenings_played, open_club
from games.rules.evening import champions
from games.screen.highlights import name_of
from games.screen.replies import invitation_to
from games.screen.templates import macros
from games.storage.evenings import scores_of
from games.storage.people import Person
from games.tables import clubs
from games.tables.act import act
from games.tables.commands import Command
from guards import rates
from guards.middleware import page_with
from guards.paging import number_in, page_of
from guards.refusals import Refusal

EVENINGS_PER_PAGE = 5
MILESTONE = 10
RECORDS = {
    "evenings_won": _("Most evenings won"),
    "streak": _("Most evenings won in a row"),
    "points": _("Most points in an evening"),
    "games_won": _("Most games won in an evening"),
    "turnout": _("Most people at an evening"),
}


@never_cache
@for_players
def club_page(request: HttpRequest, player: Player, pk: int) -> HttpResponse:
    table = open_club(pk, player.pk)
    standing, latest = Standing.of(table), table.club.season
    played, is_tonight = standing.totals.evenings, table.evening.is_open
    number = played + (not (is_tonight and table.evening.games))
    season = number_in(request, "season", latest, 1, latest)
    rival = number_in(request, "member", player.pk, 0, 2**53)
    page = page_of(request, evenings_played(pk), EVENINGS_PER_PAGE)
    records = {record.kind: record for record in standing.records()}
    context = {
        "table": table,
        "is_owner": player.pk == table.club.owner_id,
        "is_tonight": is_tonight,
        "number": number,
        # A tenth evening is marked while it is played, and until the next one.
        "milestone": marked if (marked := number if is_tonight else played) % MILESTONE == 0 else 0,
        "present": standing.present,
        "link": invitation_to(table.code, request.scheme, request.get_host())
        or request.build_absolute_uri(reverse("table", args=[table.code])),
        "season_number": season,
        "seasons": range(1, latest + 1),
        "season": standing.season(season),
        "daily": standing.daily(clock.local_date()),
        "page": page,
        "evenings": listed(page.items, played - page.offset),
        "records": [(label, records[kind]) for kind, label in RECORDS.items() if kind in records],
        "members": standing.members(),
        "rival": rival,
        "head_to_head": standing.head_to_head(rival),
    }
    return render(request, "evenings/club.html", context)


def listed(evenings: list[Any], first_number: int) -> list[dict[str, Any]]:
    scores, words = scores_of([each.pk for each in evenings]), macros("evening", get_language())
    return [
        {
            "id": evening.pk,
            "number": first_number - n,
            "when": clock.as_datetime(evening.started_at),
            "champions": evening.ended_at
            and words.listed([name_of(s.who) for s in champions(scores[evening.pk])]),
        }
        for n, evening in enumerate(evenings)
    ]


class Action(NamedTuple):
    """What cannot be undone, and so is asked about first."""

    command: Callable[[int], Command]  # Of the member whom it concerns, if any.
    question: StrOrPromise


ACTIONS = {
    "hand-over": Action(clubs.HandOverClub, _("Make %(name)s the club's owner?")),
    "remove": Action(
        clubs.RemoveMember,
        _("Remove %(name)s from the club? To keep them out, lock the table or replace its link."),
    ),
    "new-season": Action(
        lambda _member: clubs.NewSeason(), _("Begin a new season? This one keeps its table.")
    ),
    "replace-link": Action(
        lambda _member: clubs.ReplaceLink(),
        _("Replace the link? The old one stops working for everyone."),
    ),
    "delete": Action(
        lambda _member: clubs.DeleteClub(),
        _("Delete the club, with its seasons? Everyone keeps their matches and recaps."),
    ),
    "leave": Action(
        lambda _member: clubs.LeaveClub(), _("Leave the club? You keep your matches and recaps.")
    ),
}


@never_cache
@for_players
def club_settings(request: HttpRequest, player: Player, pk: int) -> HttpResponse:
    table, refusal = open_club(pk, player.pk), None
    members = Standing.of(table).members()
    sent = request.POST if request.method == "POST" else request.GET
    member = next((each for each in members if str(each.player) == sent.get("player")), None)
    action = ACTIONS.get(sent.get("do", ""))
    if request.method == "POST":
        rates.COMMANDS.spend(str(player.pk))
        command = (
            action.command(member.player if member else 0)
            if action
            else clubs.NameClub(sent.get("name", ""))
        )
        try:
            table = act(table.code, Person.of(player, get_language()), command, clock.now())
            return redirect("club", pk) if player.pk in table.club.members else redirect("home")
        except Refusal as error:
            refusal, action = error, None
    context = {
        "table": table,
        "is_owner": player.pk == table.club.owner_id,
        "members": members,
        "name": request.POST.get("name", table.club.name),
        "action": sent.get("do"),
        "player_id": member and member.player,
        "question": action
        and action.question % {"name": f"\u2068{member.name if member else ''}\u2069"},
    }
    return page_with(refusal, request, "evenings/club_settings.html", context)

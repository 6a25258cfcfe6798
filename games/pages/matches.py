"""The list of my matches, a match's page and its replay."""

from typing import Any

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import strip_tags
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_stubs_ext import StrOrPromise

from accounts.models import Player
from accounts.pages import for_players
from accounts.twins import Twins
from games import clock, models
from games.models import Status
from games.pages import results
from games.pages.home import blurb, blurbs
from games.records import sharing
from games.records.filters import RESULTS, MatchFilter
from games.records.replay import Frames, frames_of, hidden_cards, neighbours
from games.records.results import ranking
from games.records.scores import scores_at, scores_of
from games.records.summaries import MatchSummary, has_hosted, open_match, summarise
from games.registry import GAMES
from games.rules.base import MOST_LISTED
from games.screen.board import BoardPainter
from games.screen.charts import Series, line_chart
from games.screen.cookies import wants_clean_names
from games.screen.regions import for_a_page, mark_own_seat, region
from games.screen.replay_scene import cards_played, labels_of, scene_at
from games.screen.scene import SeatScene
from games.screen.templates import game_macros, layout_of, macros
from games.tables.codes import tidy_code
from guards.paging import number_in, page_of
from guards.refusals import Refusal

MATCHES_PER_PAGE = 20


def names_in(match: models.Match) -> list[tuple[int | None, str]]:
    return [(row.player_id, row.name) for row in match.participants.all()]


def outcome_of(summary: MatchSummary) -> StrOrPromise | None:
    """Whoever did not win is given their place."""
    if summary.result != "lost" or summary.seat is None:
        return RESULTS[summary.result][0] if summary.result else None
    own, sides = summary.seats[summary.seat], len(summary.teams or summary.seats)
    place = strip_tags(ordinal(min(own.place or sides, sides)) or "")
    return _("%(place)s of %(total)d") % {"place": place, "total": sides}


def heading(
    request: HttpRequest, match: models.Match, seat: int | None, twins: Twins | None = None
) -> dict[str, Any]:
    summary, family = summarise(match, seat), match.family or wants_clean_names(request)
    twins = twins or Twins(names_in(match))
    for each in summary.seats:
        each.name = twins.label(each.player, each.name)
    return {
        "summary": summary,
        "game": blurb(match.game, family),
        "family": family,
        "when": clock.as_datetime(match.started_at),
        "evening": match.evening_id,
        "outcome": outcome_of(summary),
        "labels": labels_of(summary),
    }


@for_players
def my_matches(request: HttpRequest, player: Player) -> HttpResponse:
    chosen = MatchFilter(request.GET, player.pk)
    page = page_of(request, chosen.matches().filter(game__in=GAMES), MATCHES_PER_PAGE)
    met = models.Rivalry.objects.filter(player=player).values("opponent")
    opponents = [
        (p.pk, str(p)) for p in Player.objects.filter(pk__in=met).order_by("name", "username")
    ]
    twins = Twins([*opponents, *(name for match in page.items for name in names_in(match))])
    context = {
        "page": page,
        "matches": [heading(request, match, match.seat, twins) for match in page.items],
        "form": chosen.form,
        "games": blurbs(request),
        "opponents": [(pk, twins.label(pk, name)) for pk, name in opponents],
        "results": [(name, label) for name, (label, _test) in RESULTS.items()],
    }
    return render(request, "history/matches.html", context, status=400 if chosen.errors else 200)


@never_cache
def match_page(request: HttpRequest, pk: int) -> HttpResponse:
    match, seat = open_match(pk, request.user.pk, request.GET.get("share"))
    context, frames = heading(request, match, seat), frames_of(match, None)
    summary, labels = context["summary"], context["labels"]
    end = scene_at(match, summary, frames, len(frames) - 1)
    game = game_macros(match.game, get_language(), context["family"])
    parts = macros("table", get_language(), context["family"])
    scores = scores_of(GAMES[match.game], frames)
    ranked = ranking(match, summary.seats, end.view)
    best = [row for n, row in enumerate(ranked) if n < MOST_LISTED or row[1].id == seat]
    listed, charted = ranked if "all" in request.GET else best, sorted(row[1].id for row in best)
    series = [
        Series(labels[n].name, labels[n].sitter.colour, scores_at(scores, n)) for n in charted
    ]
    context |= results.of_teams_and_cards(match, summary, game, end.view)
    teams, is_theirs = context["team_names"], seat is not None
    is_theirs |= not match.is_opened_by_link and has_hosted(match, request.user.pk)
    context |= {
        "standings": [
            (
                each,
                place,
                labels[each.id],
                teams and teams[each.team],
                game.score(end.view, each.id),
            )
            for place, each in listed
        ],
        "unlisted": len(ranked) - len(listed),
        "is_theirs": is_theirs,
        "moved_ratings": any(each.rating_change is not None for each in summary.seats),
        "host_was_last": hasattr(match, "rated") and match.rated.forfeited_by is not None,
        "verdict": end.result and parts.winning(end, summary.winners),
        "why": end.result and parts.why(end),
        "awards": [(labels[a.seat], game.award(a.name, a.count)) for a in summary.awards],
        "cards_played": cards_played(match, labels, frames, game, get_language()),
        "chart": line_chart(range(len(scores)), series),
        "chart_title": layout_of(match.game, get_language(), context["family"]).score_name(),
        "hides_cards": bool(hidden_cards(match)),
        "link": sharing.shared_link(request, match) if is_theirs else None,
    }
    return render(request, "history/match.html", context)


@never_cache
def replay_page(request: HttpRequest, pk: int) -> HttpResponse:
    match, seat = open_match(pk, request.user.pk, request.GET.get("share"))
    context, frames = heading(request, match, seat), Frames(match, seat, None)
    last = len(frames) - 1
    step = number_in(request, "step", 0, 0, last)
    back, forward = neighbours(match, step, last)
    painter = BoardPainter(get_language(), family=context["family"])
    scene = scene_at(match, context["summary"], frames, step, painter.language)
    regions = painter.board(match.game, scene)
    if seat is not None and seat >= len(scene.labels):
        seat = None  # They had yet to join.
    if seat is not None:
        mark_own_seat(regions, seat)
    if seat is not None and not scene.labels[seat].sitter.left and not scene.result:
        # The board was drawn from this view too, but its templates read only what is public.
        regions["dock"] = region("dock", painter.dock(scene, [SeatScene(seat, scene.view)]))
    context |= {
        "regions": for_a_page(regions),
        "status": Status.FINISHED if scene.result else Status.PLAYING,
        "step": step,
        "last": last,
        "back": back,
        "forward": forward,
        "hides_cards": bool(hidden_cards(match)),
    }
    return render(request, "history/replay.html", context)


@require_POST
@for_players
def share(request: HttpRequest, player: Player, pk: int) -> HttpResponse:
    match, _seat = open_match(pk, player.pk)
    if "stop" in request.POST:
        sharing.unshare(match)
    else:
        sharing.share(match)
    return redirect("match", pk)


@for_players
def latest_match(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    """A table's page is drawn before its match exists, so it links here."""
    theirs = Q(participants__player=player) | Q(hosts=player)
    at_the_table = models.Match.objects.filter(theirs, table__code=tidy_code(code))
    if (latest := at_the_table.order_by("pk").values_list("pk", flat=True).last()) is None:
        raise Refusal("not_found", _("There is no such match, or it has not been shared with you."))
    return redirect("match", latest)

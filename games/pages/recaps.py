"""An evening's recap: its page, its picture and its link."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.models import Player
from accounts.pages import for_players
from decks.vocabulary import direction_of
from games import clock, models
from games.models import Status
from games.pages.home import blurb
from games.pages.invitations import link_preview
from games.records import recaps, sharing
from games.registry import GAMES
from games.rules.evening import champions
from games.screen.cookies import wants_clean_names
from games.screen.highlights import as_text, told
from games.screen.templates import macros
from games.storage.evenings import scores_of

STANDINGS_IN_THE_PICTURE = 8


@never_cache
def recap_page(request: HttpRequest, pk: int) -> HttpResponse:
    recap = recaps.open_recap(pk, request.user.pk, request.GET.get("share"))
    evening, outline = recap.evening, recaps.outline(recap.evening)
    family = wants_clean_names(request) or evening.matches.filter(family=True).exists()
    words = macros("evening", get_language(), family)
    crowning = words.crowning(champions(scores_of([pk])[pk]))
    found = [
        (each, told(each, get_language(), family), is_shown)
        for each, is_shown in recap.highlights()
    ]
    club_name = club_name_for(request, evening)
    pictured = outline.standings[:STANDINGS_IN_THE_PICTURE]
    drawn = ["done", "delighted", *(row.character for row in pictured)]
    picture = {
        "brand": _("Sahra"),
        "characters": {name: static(f"art/characters/{name}.svg") for name in drawn},
        "title": club_name or _("An evening with friends"),
        "started": outline.started_at,
        "crowning": as_text(crowning) if outline.ended else _("The evening so far"),
        "standings": [
            {name: getattr(row, name) for name in ("place", "name", "points", "character")}
            for row in pictured
        ],
        "highlights": [
            {name: as_text(getattr(telling, name)) for name in ("title", "card", "line")}
            | {"direction": "rtl" if direction_of(telling.language) == "rtl" else "ltr"}
            for _highlight, telling, is_shown in found
            if is_shown
        ],
    }
    context = {
        "recap": recap,
        "outline": outline,
        "when": clock.as_datetime(evening.started_at),
        "crowning": crowning,
        "club_name": club_name,
        "moments": [
            {
                "id": highlight.id,
                "html": words.highlight(telling),
                "is_shown": is_shown,
                "is_mine": recap.was_there and recap.reader in highlight.writers,
            }
            for highlight, telling, is_shown in found
        ],
        "games": games_of(recap, family),
        "picture": picture,
        "preview": link_preview(
            request,
            _("An evening with friends"),
            _("See the champion, the standings and the best moments."),
        ),
        "link": sharing.recap_link(request, evening),
    }
    return render(request, "evenings/recap.html", context)


def club_name_for(request: HttpRequest, evening: models.Evening) -> str:
    """Only a member is told which club it was."""
    table = evening.table if evening.club_id else None
    return table.club["name"] if table and request.user.pk in table.club["members"] else ""


def games_of(recap: recaps.Recap, family: bool) -> list[tuple[int, dict[str, Any], bool]]:
    """Each finished match, and whether the reader may open it."""
    finished = recap.evening.matches.filter(status=Status.FINISHED, game__in=GAMES).order_by("pk")
    reader = recap.reader if recap.was_there else 0
    theirs = finished.filter(participants__player=reader) | finished.filter(hosts=reader)
    open_to_them = set(theirs.values_list("pk", flat=True))
    return [
        (pk, blurb(game, family), pk in open_to_them)
        for pk, game in finished.values_list("pk", "game")
    ]


@require_POST
@for_players
def share(request: HttpRequest, player: Player, pk: int) -> HttpResponse:
    recap = recaps.open_recap(pk, player.pk)
    (recap.unshare if "stop" in request.POST else recap.share)()
    return redirect(reverse("recap", args=[pk], fragment="share"))


@require_POST
@for_players
def tick(request: HttpRequest, player: Player, pk: int) -> HttpResponse:
    highlight = request.POST.get("highlight", "")
    recaps.open_recap(pk, player.pk).tick(highlight, shown=request.POST.get("shown") == "yes")
    return redirect(reverse("recap", args=[pk], fragment=f"moment-{highlight}"))

"""The home page and the rules."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import NameForm
from games import clock, models
from games.records.clubs import at_a_glance
from games.registry import GAMES
from games.screen import ideas
from games.screen.cookies import set_clean_names, wants_clean_names
from games.screen.languages import Screen
from games.screen.templates import game_macros, macros
from games.storage import store
from games.storage.people import Person
from games.tables import lobby
from games.tables.act import open_table
from games.tables.codes import find_code
from games.tables.presence import tables_to_go_back_to
from games.tables.writing import all_by
from guards.middleware import page_with
from guards.rates import NEW_TABLES, limited
from guards.refusals import Refusal

TABLES_OFFERED = 3
CLUBS_OFFERED = 30


@limited(NEW_TABLES)
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    form, typed_code, refusal = NameForm(request), request.GET.get("code", ""), None
    try:
        if typed_code:
            return redirect("table", store.current(find_code(typed_code)).code)
        if request.POST.get("game") in GAMES and form.is_valid():
            host = Person.of(form.player(), get_language())
            choice = lobby.Configure(game=request.POST["game"], length="normal")
            return redirect("table", open_table(host, choice, clock.now()).code)
    except Refusal as error:
        refusal = error
    player_id, is_clean = request.user.pk, wants_clean_names(request)
    tables = tables_to_go_back_to(player_id)[:TABLES_OFFERED] if player_id else []
    context = {
        "form": form,
        "games": blurbs(request),
        "tables": [
            (table, blurb(table.game, table.family or table.clean_names or is_clean))
            for table in tables
            if player_id not in table.club.get("members", ())
        ],
        "clubs": at_a_glance(player_id)[:CLUBS_OFFERED] if player_id else [],
        "to_keep": [table for table in tables if has_cards_to_keep(request, table)],
        "typed_code": typed_code,
        "must_choose": request.method == "POST" and request.POST.get("game") not in GAMES,
    }
    return page_with(refusal, request, "home.html", context)


def has_cards_to_keep(request: HttpRequest, table: models.Table) -> bool:
    if not table.written or getattr(request.user, "is_guest", True):
        return False
    return not all(card.kept for card in all_by(store.current(table.code), request.user.pk))


def blurb(slug: str, family: bool = False) -> dict[str, Any]:
    game = game_macros(slug, get_language(), family)
    return {
        "slug": slug,
        "rules": GAMES[slug],
        "title": game.title(),
        "tagline": game.tagline(),
        "emblem": game.emblem(),
        "suits": game.suits() if hasattr(game, "suits") else "",
    }


def blurbs(request: HttpRequest) -> list[dict[str, Any]]:
    return [blurb(slug, wants_clean_names(request)) for slug in GAMES]


@require_POST
def clean_names(request: HttpRequest) -> HttpResponse:
    back = request.POST.get("next", "")
    page = redirect(
        back if url_has_allowed_host_and_scheme(back, None) and back[0] == "/" else "home"
    )
    set_clean_names(request, page, is_on=request.POST.get("clean") == "on")
    return page


def rules(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in GAMES:
        raise Http404
    is_clean = wants_clean_names(request)
    text = macros(f"rules/{slug}", get_language(), is_clean).rules()
    if getattr(request, "htmx", False):
        return HttpResponse(text, headers={"Vary": "HX-Request"})
    return render(request, "rules.html", {"game": blurb(slug, is_clean), "text": text})


def writing_ideas(request: HttpRequest) -> HttpResponse:
    with translation.override(Screen.asked_for(request.GET, get_language()).language):
        return JsonResponse(ideas.translated(), json_dumps_params={"ensure_ascii": False})

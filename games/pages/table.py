"""A table's pages. Fetching one never takes a seat or makes a guest."""

import io
from collections.abc import Callable
from functools import wraps
from inspect import signature
from urllib.parse import urljoin

import segno
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from jinja2.runtime import Macro

from accounts.addresses import is_loopback
from accounts.guests import NameForm
from accounts.models import Player
from games import clock, models
from games.models import Status
from games.pages import joining
from games.pages.invitations import LAN_COMMAND, preview
from games.screen import cookies
from games.screen.languages import Screen
from games.screen.markers import facts_for_the_page
from games.screen.painter import paint_afresh
from games.screen.regions import for_a_page
from games.screen.replies import invitation_to
from games.screen.templates import macros
from games.storage import store
from games.storage.people import Person
from games.storage.snapshot import Snapshot
from games.tables import notes, reactions, staging, teams, writing
from games.tables.act import act, enter, visit
from games.tables.codes import tidy_code
from guards.refusals import Refusal

TablePage = Callable[[HttpRequest, Snapshot], HttpResponse]


def at_table(page: TablePage) -> Callable[[HttpRequest, str], HttpResponse]:
    """Whoever a locked table does not know gets its door, whichever page they asked for."""

    @never_cache
    @wraps(page)
    def view(request: HttpRequest, code: str) -> HttpResponse:
        player, code = request.user, tidy_code(code)
        visitor = Person.of(player, get_language()) if isinstance(player, Player) else None
        try:
            table = visit(code, visitor, clock.now(), joining.pass_of(request, code))
        except Refusal as refusal:
            if refusal.code != "forbidden":
                raise
            return joining.door_page(request, store.current(code), NameForm(request), refusal)
        return page(request, table)

    return view


@never_cache
def without_its_code(request: HttpRequest, pk: int, *, is_big_screen: bool = False) -> HttpResponse:
    """The address of a table whose code is hidden. It opens only for those who know the code."""
    known = Q(code__in=cookies.tables_watched(request.COOKIES))
    if request.user.is_authenticated:
        known |= Q(seats__holder=request.user)
    if (table := models.Table.objects.filter(known, pk=pk).only("code").first()) is None:
        raise Http404
    return (big_screen if is_big_screen else table_page)(request, table.code)


@at_table
def table_page(request: HttpRequest, table: Snapshot) -> HttpResponse:
    player_id = request.user.pk
    is_known = table.seat_of(player_id) is not None or table.arrival_of(player_id) is not None
    is_known |= notes.news_for(table, player_id) not in (None, "admitted")
    is_new = table.status == Status.LOBBY or (
        table.takes_latecomers and not table.seats_left_by(player_id)
    )
    if (is_new and not is_known and "watch" not in request.GET) or joining.is_changing_team(
        request, table
    ):
        return joining.join_form(request, table, NameForm(request))
    if isinstance(request.user, Player):
        person, shown = (
            Person.of(request.user, get_language()),
            joining.pass_of(request, table.code),
        )
        table = enter(table.code, person, clock.now(), shown)
    return show(request, table, player_id, Screen.asked_for({}, get_language()))


@at_table
def big_screen(request: HttpRequest, table: Snapshot) -> HttpResponse:
    """Its languages are in its address, since the host's own page may be in the same browser."""
    screen = Screen.asked_for(request.GET, get_language())
    with translation.override(screen.language):
        page = show(request, table, None, screen, is_big_screen=True)
    page["Content-Language"] = screen.language
    return page


def show(
    request: HttpRequest,
    table: Snapshot,
    player_id: int | None,
    screen: Screen,
    *,
    is_big_screen: bool = False,
) -> HttpResponse:
    second, now = "".join(screen.cards[1:]), clock.now()
    context = {
        **invitation_of(request, table),
        "preview": preview(request, table),
        "regions": for_a_page(paint_afresh(table, player_id, screen)),
        "facts": facts_for_the_page(table, player_id, now),
        "is_big_screen": is_big_screen,
        "is_revealing": staging.revealed_at(table.staging, now) > now,
        "second": second,
        "query": f"language={screen.language}" + f"&screen&second={second}" * is_big_screen,
        "table_id": table.id,
        "emoji": reactions.EMOJI,
    }
    page = render(request, "table/page.html", context)
    cookies.note_watching(request, page, table)
    if table.is_clean:
        cookies.set_clean_names(request, page)
    return page


def invitation_of(request: HttpRequest, table: Snapshot) -> dict[str, object]:
    link = invitation_to(table.code, request.scheme, request.get_host())
    return {
        "code": table.code,
        "link": link,
        "site": link and urljoin(link, reverse("home")).removesuffix("/").removeprefix("https://"),
        "lan_command": LAN_COMMAND,
        # Only the laptop's own pages outlive its move to another network.
        "may_move": is_loopback(split_domain_port(request.get_host())[0]),
    }


@at_table
def invitation(request: HttpRequest, table: Snapshot) -> HttpResponse:
    """A new one for an open page, if the address in it is no longer right."""
    context = {**invitation_of(request, table), "is_big_screen": "screen" in request.GET}
    if request.GET.get("shown") == (context["link"] or ""):
        return HttpResponse(status=204)
    with translation.override(Screen.asked_for(request.GET, get_language()).language):
        return render(request, "table/invite.html", context)


@at_table
def rules(request: HttpRequest, table: Snapshot) -> HttpResponse:
    """As this table plays them. A game from outside may have only the one text."""
    language = Screen.asked_for(request.GET, get_language()).language
    text = macros(f"rules/{table.game}", language, table.is_clean).rules
    takes_options = text.arguments if isinstance(text, Macro) else signature(text).parameters
    return HttpResponse(text(table.options) if takes_options else text())


@require_POST
@at_table
def keep(request: HttpRequest, table: Snapshot) -> HttpResponse:
    if not isinstance(request.user, Player):
        raise Http404
    act(table.code, Person.of(request.user, get_language()), writing.Keep(), clock.now())
    return redirect("my-packs")


@at_table
def qr_code(request: HttpRequest, table: Snapshot) -> HttpResponse:
    link = invitation_to(table.code, request.scheme, request.get_host())
    if link is None:
        raise Http404
    if (team := joining.team_asked_for(request, table)) is not None:
        link += f"?team={team}&tag={teams.tag_of(table.teams[team])}"
    image = io.BytesIO()
    segno.make_qr(link).save(image, kind="svg", omitsize=True, light="#fff", border=3)
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")

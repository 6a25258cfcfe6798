"""Getting in: sitting down, asking for a seat back, knocking, and setting up a TV."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.guests import NameForm, sign_in_guest
from accounts.models import Player
from decks.text import fold
from games import clock
from games.models import Status
from games.pages.home import blurb
from games.pages.invitations import preview
from games.rules.base import Seat
from games.screen import cookies
from games.screen.scene import labels_for
from games.screen.templates import macros
from games.storage import store
from games.storage.people import Person
from games.storage.snapshot import Snapshot
from games.tables import door, family, hosting, name_claims, seating, teams
from games.tables.act import act, up_to_date
from games.tables.codes import find_code, tidy_code
from games.tables.commands import Command
from guards.middleware import page_with
from guards.refusals import Refusal

# At a larger club, a guest on a new phone types their name.
MOST_NAMES_TO_PICK = 30


def pass_of(request: HttpRequest, code: str) -> door.Pass:
    return cookies.pass_for(code, request.user.pk, request.COOKIES)


@never_cache
def tv(request: HttpRequest) -> HttpResponse:
    typed_code, refusal = request.GET.get("code", ""), None
    try:
        if typed_code:
            return redirect("big_screen", store.current(find_code(typed_code)).code)
    except Refusal as error:
        refusal = error
    return page_with(refusal, request, "table/tv.html", {"typed_code": typed_code})


@never_cache
def join(request: HttpRequest, code: str) -> HttpResponse:
    table, form, refusal = up_to_date(tidy_code(code), clock.now()), NameForm(request), None
    is_inside = door.may_see(table, pass_of(request, table.code))
    try:
        if "screen" in request.POST:
            send(table, visitor(request, _("TV")), door.Knock())
            return redirect("big_screen", table.code)
        if "claim" in request.POST and is_inside:
            seat = seat_with_id(table, request.POST["claim"])
            send(table, visitor(request, table.seats[seat].name), claim(table, seat))
            return redirect("table", table.code)
        if "member" in request.POST and is_inside:
            guest = name_picked(request, table)
            send(table, visitor(request, guest.name), name_claims.ClaimName(guest.name, guest.id))
            return redirect("table", table.code)
        if form.is_valid():
            name, is_new = form.cleaned_data["name"], request.user.pk not in table.club.members
            namesakes = seats_named(table, name, request.user.pk) if is_new else []
            guests = name_claims.named(table, name, request.user.pk) if is_new else []
            if is_inside and (namesakes or guests) and "someone_else" not in request.POST:
                return join_form(request, table, form, namesakes=namesakes, guests=guests)
            if namesakes and "had_a_seat" in request.POST:
                command: Command = claim(table, namesakes[0])
            elif guests and "had_a_seat" in request.POST:
                command = name_claims.ClaimName(name, guests[0].id)
            else:
                is_open = seating.is_open_to(table, request.user.pk)
                command = (
                    seating.Queue(team=team_asked_for(request, table)) if is_open else door.Knock()
                )
                family.require_clean_name(table, form.cleaned_data["name"])  # Before it is saved.
            send(table, form.player(), command)
            # Whoever knocks is shown the form again once let in, so the address keeps their team.
            team = team_asked_for(request, table) if isinstance(command, door.Knock) else None
            query = {} if team is None else {"team": team}
            return redirect(reverse("table", args=[table.code], query=query))
    except Refusal as error:
        refusal = error
    if table.seat_of(request.user.pk) is not None:
        return redirect("table", table.code)
    return (join_form if is_inside else door_page)(request, table, form, refusal)


def team_asked_for(request: HttpRequest, table: Snapshot) -> int | None:
    """The team that had this name when its QR code was printed or, failing that, this number."""
    tags = [teams.tag_of(name) for name in table.teams] if "tag" in request.GET else []
    if "team" not in request.POST and (tag := request.GET.get("tag")) in tags:
        return tags.index(tag)
    asked = request.POST.get("team", request.GET.get("team"))
    return next((team for team in range(len(table.teams)) if str(team) == asked), None)


def is_changing_team(request: HttpRequest, table: Snapshot) -> bool:
    """Someone who is seated has scanned another team's QR code."""
    team, seat = team_asked_for(request, table), table.seat_of(request.user.pk)
    if table.status != Status.LOBBY or team is None or seat is None:
        return False
    return table.seats[seat].team not in (None, team)


def visitor(request: HttpRequest, name: str) -> Player:
    return request.user if isinstance(request.user, Player) else sign_in_guest(request, name)


def send(table: Snapshot, player: Player, command: Command) -> None:
    act(table.code, Person.of(player, get_language()), command, clock.now())


def claim(table: Snapshot, seat: Seat) -> hosting.Claim:
    return hosting.Claim(seat=seat, seat_id=table.seats[seat].id)


def seat_with_id(table: Snapshot, sent: str) -> Seat:
    for seat, sitter in enumerate(table.seats):
        if str(sitter.id) == sent:
            return seat
    raise Http404


def names_to_pick(request: HttpRequest, table: Snapshot) -> list[Person]:
    return name_claims.on_offer(table, request.user.pk, str(request.user))


def name_picked(request: HttpRequest, table: Snapshot) -> Person:
    for each in names_to_pick(request, table):
        if f"{each.id} {each.name}" == request.POST["member"]:
            return each
    raise Refusal("invalid", _("No guest of this club who is away has that name."))


def seats_named(table: Snapshot, name: str, player_id: int | None) -> list[Seat]:
    """The seats that someone of this name, who is new to the table, may have had before."""
    if door.belongs(table, player_id):
        return []
    return [n for n, s in enumerate(table.seats) if s.holder_id and fold(s.name) == fold(name)]


def join_form(
    request: HttpRequest,
    table: Snapshot,
    form: NameForm,
    refusal: Refusal | None = None,
    namesakes: list[Seat] | None = None,
    guests: list[Person] | None = None,
) -> HttpResponse:
    labels = labels_for(table.seats, table.host)
    absent = names_to_pick(request, table)
    context = {
        "code": table.code,
        "preview": preview(request, table),
        "game": blurb(table.game, table.is_clean),
        "is_open": seating.is_open_to(table, request.user.pk),
        "sits_now": seating.seats_at_once(table) or table.seat_of(request.user.pk) is not None,
        "labels": [] if table.is_crowded else labels,
        "teams": list(map(macros("parts", get_language()).team_title, table.teams_in_play)),
        "team": team_asked_for(request, table),
        "namesakes": [labels[seat] for seat in namesakes or ()],
        "club": table.club,
        "guests_of_that_name": guests,
        "absent_guests": absent if len(absent) <= MOST_NAMES_TO_PICK else [],
        "form": form,
    }
    page = page_with(refusal, request, "table/join.html", context)
    if table.is_clean:
        cookies.set_clean_names(request, page)
    return page


def door_page(
    request: HttpRequest, table: Snapshot, form: NameForm, refusal: Refusal | None = None
) -> HttpResponse:
    """It shows nothing of the table."""
    route = request.resolver_match.url_name if request.resolver_match else ""
    context = {
        "code": table.code,
        "is_waiting": table.arrival_of(request.user.pk) is not None,
        "team": team_asked_for(request, table),
        "is_big_screen": route == "big_screen" or "screen" in request.POST,
        "form": form,
    }
    refusal = refusal or door.refusal_for(table, request.user.pk)
    return page_with(refusal, request, "table/door.html", context)


@never_cache
def still_waiting(request: HttpRequest, code: str) -> HttpResponse:
    """Reloads the door once it has been answered or unlocked."""
    table = store.current(tidy_code(code))
    is_waiting = table.locked and table.arrival_of(request.user.pk)
    return HttpResponse(status=204, headers={} if is_waiting else {"HX-Refresh": "true"})

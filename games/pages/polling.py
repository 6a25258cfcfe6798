"""Playing over HTTP, where sockets are blocked. A GET is a heartbeat and a POST is a command, and
each is answered with what the socket would have sent."""

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import Player
from games import clock
from games.rules.base import Millis
from games.screen import cookies
from games.screen.languages import Screen
from games.screen.markers import pulse_marker, sync_marker
from games.screen.painter import paint_afresh
from games.screen.templates import macros
from games.storage.people import Person
from games.storage.snapshot import Snapshot
from games.tables import commands, pacing, play, reactions
from games.tables.act import act, act_live, note_page, visit
from games.tables.codes import tidy_code
from guards import rates
from guards.refusals import Refusal

# A reaction is dated a little before it can be read, so the newest wait for the next poll.
REACTION_LAG = 100


@never_cache
@require_http_methods(["GET", "POST"])
def poll(request: HttpRequest, code: str) -> HttpResponse:
    network = rates.network_of(request.META.get("REMOTE_ADDR", ""))
    try:
        rates.POLLS.spend(network)
    except Refusal as refusal:
        return HttpResponse(status=refusal.status, headers=refusal.headers)
    screen = Screen.asked_for(request.GET, translation.get_language())
    language, now, player = screen.language, clock.now(), request.user
    # A big screen shows no secrets, even in a player's own browser.
    is_screen = "screen" in request.GET
    person = Person.of(player, language) if isinstance(player, Player) and not is_screen else None
    code = tidy_code(code)
    shown = cookies.pass_for(code, player.pk, request.COOKIES)
    table, notes = note_page(visit(code, person, now, shown), now), []
    if person and pacing.is_news(
        table, link := pacing.NoteLink(person.id, pacing.POLLING_ROUND_TRIP)
    ):
        table = act(table.code, None, link, now)
    if request.method == "POST":
        try:
            table = act_live(table.code, person, read_command(request, person, network), now)
        except Refusal as refusal:
            with translation.override(language):
                notes.append(macros("table", language).refusal(refusal.code, refusal.detail))
    notes += reactions_since(request.GET.get("since", ""), table, language, now)
    if request.GET.get("version") == str(table.version):
        news = pulse_marker(clock.now())
    else:
        player_id = person.id if person else None
        regions = paint_afresh(table, player_id, screen).values()
        marker = sync_marker(table, table.seats_held_by(player_id), clock.now(), after=0)
        news = "".join([*regions, marker])
    headers = {"Table-Version": table.version, "Table-Time": now - REACTION_LAG}
    # As text, so that opening this address runs and shows nothing.
    return HttpResponse("".join([news, *notes]), "text/plain; charset=utf-8", headers=headers)


def read_command(request: HttpRequest, person: Person | None, network: str) -> commands.Command:
    command = commands.read_message(commands.parse(request.body))
    rate = rates.MOVES if type(command) is play.Move else rates.COMMANDS
    rate.spend(str(person.id) if person else network)
    return command


def reactions_since(since: str, table: Snapshot, language: str, now: Millis) -> list[str]:
    if not since.isdecimal() or len(since) > len(str(now)):
        return []
    sitters = dict(enumerate(table.seats))
    return [
        macros("table", language).reaction(emoji, None if seat is None else sitters.get(seat))
        for _at, emoji, seat in reactions.between(table.code, int(since), now - REACTION_LAG)
    ]

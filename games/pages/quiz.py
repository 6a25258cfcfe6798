"""Quiz night: opening one from a pack, rehearsing it, the teams' sheet and the list of guests."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.pages import for_players
from decks import access
from decks.text import fold
from games import clock
from games.pages.table import at_table, invitation_of
from games.screen.languages import Screen
from games.screen.regions import for_a_page
from games.screen.rehearsal import Rehearsal
from games.screen.scene import labels_for
from games.screen.templates import macros
from games.storage.people import Person
from games.storage.snapshot import Snapshot
from games.tables import quiz
from games.tables.act import open_table
from guards.paging import number_in
from guards.rates import NEW_TABLES, limited
from guards.refusals import Refusal

GUESTS_SHOWN = 20


def quiz_pack(packs: Any, pk: int) -> Any:
    return get_object_or_404(packs.exclude(owner=None), pk=pk, kind=quiz.rules().card_kind)


@limited(NEW_TABLES)
@for_players
def open_quiz(request: HttpRequest, player: Player, pk: int) -> HttpResponse:
    """A host who has a table for the pack is asked first, since its QR codes may be printed."""
    pack, host = quiz_pack(access.playable_by(player.pk), pk), Person.of(player, get_language())
    waiting = None if "another" in request.POST else quiz.table_for(pack.pk, player.pk)
    if request.method == "POST" and not waiting:
        table = open_table(host, quiz.choice_for(pack.pk), clock.now(), *quiz.FIRST_STEPS)
        return redirect("table", table.code)
    if request.method == "POST" or not waiting:
        return redirect("quiz_night" if waiting else "my-pack", pk)
    return render(request, "packs/quiz_table.html", {"pack": pack, "table": waiting})


@for_players
def rehearse(request: HttpRequest, player: Player, pk: int) -> HttpResponse:
    pack = quiz_pack(access.owned_by(player.pk), pk)
    rehearsal, language = Rehearsal(pack.pk), Screen.asked_for(request.GET, get_language()).language
    step = number_in(request, "step", 0, 0, 2**53)
    if not rehearsal.steps:
        return redirect("my-pack", pk)
    last = rehearsal.steps - 1
    step = min(step, last)  # The pack may have shrunk since the link was made.
    regions, card = rehearsal.at(step, language)
    context = {
        "pack": pack,
        "game": quiz.rules().slug,
        "regions": for_a_page(regions),
        "card": card,
        "language": language,
        "lacking": rehearsal.languages_lacking(card, language),
        "step": step,
        "is_reveal": step % 2,
        "back": step - 1 if step else None,
        "forward": step + 1 if step < last else None,
    }
    return render(request, "table/rehearsal.html", context)


@at_table
def team_sheet(request: HttpRequest, table: Snapshot) -> HttpResponse:
    parts, languages = macros("parts", get_language()), dict(settings.LANGUAGES)
    context = {"teams": list(map(parts.team_name, table.teams)), "languages": languages}
    return render(request, "table/team_sheet.html", invitation_of(request, table) | context)


@at_table
def guests(request: HttpRequest, table: Snapshot) -> HttpResponse:
    """For the host: the latest to arrive first, of those whose name or team has these words."""
    if request.user.pk is None or request.user.pk != table.host_id:
        raise Refusal("forbidden", _("Only the host can do that."))
    labels, words = labels_for(table.seats, table.host), fold(request.GET.get("q", "")).split()
    teams: dict[int | None, str] = dict(enumerate(table.teams))

    def fits(sitter: Any) -> bool:
        known_as = fold(f"{sitter.name} {teams.get(sitter.team, '')}")
        return all(word in known_as for word in words)

    found = sorted((x for x in labels if fits(x.sitter)), key=lambda x: -(x.sitter.id or 0))
    shown, more = found[:GUESTS_SHOWN], len(found[GUESTS_SHOWN:])
    return HttpResponse(macros("quiz", get_language()).guests(table, labels, shown, more))

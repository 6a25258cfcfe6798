"""A player's packs, the page of one, and its settings."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import Player
from accounts.pages import for_players, posted
from decks import access
from decks.exporting.files import download
from decks.forms.fields import asked_language, number_in
from decks.forms.refusals import refusals_shown
from decks.models import Flag, Pack, Right, card_model
from decks.models.wordings import states_in
from decks.pages.finding import own_pack, writable_pack
from decks.pages.forms import PackForm, card_form
from decks.printing.sheets import print_page
from decks.rates import WHOLE_PACKS, WRITING
from decks.review.copies import contradictions_for
from decks.review.flags import cards_flagged
from decks.searching import matching
from decks.sharing import links
from decks.vocabulary import CardKind, DareKind
from decks.writing import discarded
from decks.writing.cards import save_card
from decks.writing.packs import bring_back_pack, delete_pack, save_pack
from guards.rates import limited

CARDS_PER_PAGE = 30
MOST_FLAGS = 20


@limited(WRITING)
@for_players
def my_packs(request: HttpRequest, player: Player) -> HttpResponse:
    blank = Pack(owner=player, kind=CardKind.FACT, language=get_language())
    form = PackForm(posted(request), instance=blank)
    if form.is_valid():
        with refusals_shown(form):
            return redirect("my-pack", save_pack(player, blank, form.changes()).pk)
    packs = list(access.with_sizes(access.known_to(player.pk)).select_related("owner"))
    flagged = Flag.everything.filter(private_pack__owner=player, closed=False)
    context = {
        "form": form,
        "own": [pack for pack in packs if pack.owner == player],
        "given": [pack for pack in packs if pack.owner != player],
        "flagged": set(flagged.values_list("private_pack", flat=True)),
        "deleted": discarded.recent(Pack.everything.filter(owner=player)),
    }
    return render(request, "packs/packs.html", context)


@limited(WRITING)
@for_players
def my_pack(request: HttpRequest, player: Player, pk: int) -> HttpResponse:
    pack = get_object_or_404(access.with_sizes(access.known_to(player.pk)), pk=pk)
    rights, cards = access.rights_of(player.pk, pack), access.readable_cards(pack, player)
    cards = cards if Right.ADD in rights else cards.none()
    blank = card_model(pack.kind)(pack=pack)
    if pack.kind == CardKind.DARE:  # As the last one, since they tend to come in runs.
        vars(blank)["kind"] = (
            cards.values_list("kind", flat=True).last() or DareKind.CHALLENGE.value
        )
    if pack.owner_id != player.pk and get_language() != pack.language:
        blank.language = cards.values_list("language", flat=True).last() or get_language()
    form = card_form(posted(request) if Right.ADD in rights else None, blank)
    if form.is_valid():
        with refusals_shown(form):
            saved, _change = save_card(player, blank, form.changes())
            messages.success(request, _("Added: “%(card)s”") % {"card": saved})
            return redirect(reverse("my-pack", args=[pk], query={"more": 1}))
    form.fields["text"].widget.attrs["autofocus"] = "more" in request.GET or form.is_bound
    found = cards.filter(matching(request.GET.get("q", ""), ["text"])).select_related("author")
    page = Paginator(found, CARDS_PER_PAGE).get_page(request.GET.get("page"))
    worded = cards.order_by().values_list("translation_states", flat=True).distinct()
    flags = Flag.everything.filter(private_pack=pack, private_pack__owner=player, closed=False)
    waiting = list(flags.order_by("-raised_at")[:MOST_FLAGS])
    flagged = cards_flagged(waiting)
    context = {
        "pack": pack,
        "is_owner": pack.owner_id == player.pk,
        "may_add": Right.ADD in rights,
        "may_play": Right.PLAY in rights,
        "form": form,
        "page": page,
        "flags": [(flag, flagged.get((flag.kind, flag.source_id))) for flag in waiting],
        "deleted": discarded.recent(access.cards_met(pack, player))[:CARDS_PER_PAGE],
        "contradictions": contradictions_for(player, pack)[:MOST_FLAGS],
        "has_adult_cards": cards.filter(children=False).exists(),
        "languages": sorted({pack.language}.union(*map(states_in, worded))),
    }
    return render(request, "packs/pack.html", context)


@limited(WRITING)
@for_players
def pack_settings(request: HttpRequest, player: Player, pk: int) -> HttpResponse:
    pack = own_pack(player, pk)
    if "delete" in request.POST:
        delete_pack(player, pack)
        done = _(
            "Deleted: “%(name)s”. You can bring it back for a week, from the foot of this page."
        )
        messages.success(request, done % {"name": pack})
        return redirect("my-packs")
    form = PackForm(posted(request), instance=pack)
    if form.is_valid():
        with refusals_shown(form):
            save_pack(player, pack, form.changes())
            messages.success(request, _("Saved."))
            return redirect("my-pack", pk)
    return render(request, "packs/settings.html", {"pack": pack, "form": form})


@limited(WRITING)
@require_POST
@for_players
def bring_back(request: HttpRequest, player: Player, pk: int) -> HttpResponse:
    for pack in discarded.recent(Pack.everything.filter(owner=player, pk=pk)):
        with refusals_shown(request):
            bring_back_pack(player, pack)
            messages.success(request, _("Brought back: “%(name)s”") % {"name": pack})
    return redirect("my-packs")


@limited(WRITING)
@require_POST
@for_players
def close_flag(request: HttpRequest, player: Player, pk: int) -> HttpResponse:
    flags = Flag.everything.filter(private_pack=own_pack(player, pk))
    count = flags.filter(pk=number_in(request.POST, "flag"), closed=False).update(closed=True)
    messages.success(request, _("Flags dealt with: %(count)d.") % {"count": count})
    return redirect("my-pack", pk)


@limited(WRITING)
@require_POST
@for_players
def leave(request: HttpRequest, player: Player, pk: int) -> HttpResponse:
    pack = get_object_or_404(access.known_to(player.pk).exclude(owner=player), pk=pk)
    links.leave(player, pack)
    messages.success(request, _("“%(name)s” is no longer among your packs.") % {"name": pack})
    return redirect("my-packs")


@limited(WHOLE_PACKS, reads=True)
@for_players
def export(request: HttpRequest, player: Player, pk: int, file_format: str) -> HttpResponse:
    pack = writable_pack(player, pk)
    return download(pack, file_format, player, asked_language(request))


@limited(WHOLE_PACKS, reads=True)
@for_players
def print_pack(request: HttpRequest, player: Player, pk: int, paper: str) -> HttpResponse:
    pack, back = writable_pack(player, pk), reverse("my-pack", args=[pk])
    return print_page(request, pack, paper, asked_language(request), back)

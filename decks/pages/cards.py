"""Editing, translating and deleting one card of a private pack, and doing one thing to all."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import Player
from accounts.pages import for_players, posted
from decks import access
from decks.forms.fields import number_in
from decks.forms.refusals import refusals_shown
from decks.forms.wordings import columns_for, typed_in
from decks.models.cards import OWNERS_ORDER
from decks.pages.finding import own_pack, writable_pack
from decks.pages.forms import card_form
from decks.rates import WHOLE_PACKS, WRITING
from decks.review.flags import flags_on
from decks.vocabulary import OUTDATED
from decks.writing import discarded
from decks.writing.cards import change_all, delete_cards, save_card
from guards.rates import limited

MOST_FLAGS = 20


@limited(WRITING)
@for_players
def edit(request: HttpRequest, player: Player, pk: int, card_id: int) -> HttpResponse:
    pack = writable_pack(player, pk)
    cards = access.readable_cards(pack, player)
    card = get_object_or_404(cards, pk=card_id)
    if "delete" in request.POST:
        delete_cards(player, cards.filter(pk=card_id))
        done = _(
            "Deleted: “%(name)s”. You can bring it back for a week, from the foot of this page."
        )
        messages.success(request, done % {"name": card})
        return redirect("my-pack", pk)
    later = cards.alias(order=OWNERS_ORDER).filter(order__gt=card.position or card.pk)
    form, following = card_form(posted(request), card), later.first()
    columns = columns_for(player, card, posted(request))
    if form.is_valid():
        with refusals_shown(form):
            in_play = set(card.published_translations())
            saved, _change = save_card(player, card, form.changes(), typed_in(columns)[1])
            messages.success(request, _("Saved: “%(card)s”") % {"card": saved})
            if any(saved.state_of(language) == OUTDATED for language in in_play):
                messages.warning(
                    request,
                    _("Now correct or confirm its translations, or they will not be played."),
                )
                return redirect(request.get_full_path())
            if following and "next" in request.POST:
                return redirect("my-pack-card", pk, following.pk)
            if "rehearsing" in request.GET:
                place = {"step": number_in(request.GET, "rehearsing")}
                language = {"language": code} if (code := request.GET.get("language")) else {}
                return redirect(reverse("rehearsal", args=[pk], query=place | language))
            return redirect("my-pack", pk)
    flags = flags_on(card).filter(closed=False)[:MOST_FLAGS] if pack.owner_id == player.pk else []
    context = {
        "pack": pack,
        "form": form,
        "columns": columns,
        "has_next": bool(following),
        "flags": flags,
    }
    return render(request, "packs/card.html", context)


@limited(WRITING)
@require_POST
@for_players
def bring_back(request: HttpRequest, player: Player, pk: int, card_id: int) -> HttpResponse:
    deleted = discarded.recent(access.cards_met(writable_pack(player, pk), player))
    for card in deleted.filter(pk=card_id):
        with refusals_shown(request):
            save_card(player, card, {})
            messages.success(request, _("Brought back: “%(name)s”") % {"name": card})
    return redirect("my-pack", pk)


@limited(WRITING, WHOLE_PACKS)
@require_POST
@for_players
def mark_for_children(request: HttpRequest, player: Player, pk: int) -> HttpResponse:
    count = change_all(player, access.readable_cards(own_pack(player, pk), player), children=True)
    messages.success(request, _("Cards marked for children: %(count)d.") % {"count": count})
    return redirect("my-pack", pk)

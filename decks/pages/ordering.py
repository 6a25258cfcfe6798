"""Changing the order of a private pack's cards."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.models import Player
from accounts.pages import for_players
from decks import access
from decks.forms.fields import number_in
from decks.forms.refusals import refusals_shown
from decks.pages.finding import own_pack
from decks.rates import WRITING
from decks.writing.ordering import move_card
from guards.rates import limited

# As many as a quiz night plays.
CARDS_PER_PAGE = 120


@limited(WRITING)
@for_players
def order(request: HttpRequest, player: Player, pk: int) -> HttpResponse:
    pack = own_pack(player, pk)
    if request.method == "POST":
        way = next((name for name in ("up", "down") if name in request.POST), "number")
        card, to = (number_in(request.POST, name) for name in ("card", way))
        with refusals_shown(request):
            move_card(player, pack, card, to)
        query = {"page": (max(to, 1) - 1) // CARDS_PER_PAGE + 1, "moved": card, "way": way}
        return redirect(reverse("my-pack-order", args=[pk], query=query))
    cards = Paginator(access.readable_cards(pack, player), CARDS_PER_PAGE)
    page = cards.get_page(request.GET.get("page"))
    context = {
        "pack": pack,
        "page": page,
        "cards": enumerate(page, page.start_index()),
        "moved": number_in(request.GET, "moved"),
        "way": request.GET.get("way"),
    }
    return render(request, "packs/order.html", context)

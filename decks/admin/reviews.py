"""The review queue, a card in it, and publishing all that is waiting in a pack."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from decks import rights
from decks.admin.base import StudioAdmin, review_url, tell_done, url_of
from decks.forms.fields import asked_language
from decks.forms.garbage import collector_paused
from decks.models import CARD_MODELS, Card, Dare, Fact, card_model
from decks.models.reviews import MAX_NOTE_LENGTH
from decks.review import queue
from decks.review.advice import advice_on
from decks.rights import User
from decks.vocabulary import CardKind, Status, language_name
from guards.refusals import Refusal

PER_PAGE = 100
MOST_LISTED = 2000


def queue_of(user: User, model: Any) -> QuerySet[Any]:
    """All that is in review for an editor, and their own for an author."""
    cards = model.objects.filter(status=Status.IN_REVIEW).select_related("pack", "author")
    if not rights.has_right(user, "view", model):
        return cards.none()
    return (cards if rights.is_editor(user) else cards.filter(author=user)).order_by("pk")


def next_after(user: User, card: Card) -> Card | None:
    facts, dares = queue_of(user, Fact), queue_of(user, Dare)
    if isinstance(card, Fact):
        return facts.filter(pk__gt=card.pk).first() or dares.first()
    return dares.filter(pk__gt=card.pk).first()


def with_ages(cards: list[Card]) -> list[tuple[Card, str, Any]]:
    since = queue.waiting_since(cards)
    return [(card, review_url(card), since.get(card)) for card in cards]


class ReviewPages:
    def __init__(self, packs: StudioAdmin) -> None:
        self.packs = packs

    def waiting(self, request: HttpRequest) -> HttpResponse:
        user, models = request.user, CARD_MODELS
        rights.require(any(rights.has_right(user, "view", model) for model in models))
        lists = [Paginator(queue_of(user, model), PER_PAGE) for model in models]
        page = max(lists, key=lambda each: each.num_pages).get_page(request.GET.get("p"))
        waiting = [
            c for each in lists if page.number <= each.num_pages for c in each.page(page.number)
        ]
        returned = [
            c
            for m in models
            for c in queue.sent_back_to(user, m).select_related("pack", "author")[:PER_PAGE]
        ]
        translations = [
            (card, code, url_of(card, "wordings", language=code, review=""))
            for card, code in queue.translations_in_review(user)
        ]
        return self.packs.page(
            request,
            "admin/decks/review_queue.html",
            title=_("Review queue"),
            waiting=with_ages(waiting),
            translations=translations[:PER_PAGE],
            translation_count=len(translations),
            returned=with_ages(returned),
            total=sum(each.count for each in lists),
            page=page,
            is_editor=rights.is_editor(user),
        )

    def card(self, request: HttpRequest, kind: str, pk: int) -> HttpResponse:
        if kind not in CardKind.values or not rights.has_right(
            request.user, "view", card_model(kind)
        ):
            raise Http404
        card: Any = get_object_or_404(card_model(kind).objects.all(), pk=pk)
        if not queue.may_discuss(request.user, card):
            raise Http404
        error = ""
        if request.method == "POST":
            try:
                return self.rule(request, card)
            except Refusal as refusal:
                error = refusal.detail
        following = next_after(request.user, card)
        return self.packs.page(
            request,
            "admin/decks/review_card.html",
            title=_("Review"),
            card=card,
            since=queue.waiting_since([card]).get(card),
            edit_url=url_of(card, review=1),
            next_url=following and review_url(following),
            notes=queue.notes_on(card),
            advice=advice_on(card, request.user),
            error=error,
            longest=MAX_NOTE_LENGTH,
            is_editor=rights.is_editor(request.user),
        )

    def rule(self, request: HttpRequest, card: Card) -> HttpResponse:
        status, note = request.POST.get("status", ""), request.POST.get("note", "").strip()
        status = status if status in Status.values else ""
        if status and request.POST.get("seen_version") != str(card.version):
            raise Refusal("invalid", _("The card changed after you opened it. Read it again."))
        if status in ("", Status.DRAFT) and not note:
            raise Refusal("invalid", _("Write a note first."))
        queue.rule_on(request.user, card, status, note)
        if status in ("", card.status):
            messages.success(request, _("Your note is added."))
            return redirect(request.path)
        done = _("“%(card)s” is now: %(status)s.")
        tell_done(request, done % {"card": card, "status": Status(status).label})
        following = next_after(request.user, card) if rights.is_editor(request.user) else None
        return redirect(review_url(following) if following else "admin:decks_pack_review")

    @collector_paused()
    def publish(self, request: HttpRequest, pk: int) -> HttpResponse:
        pack, language = self.packs.visible_object(request, pk), asked_language(request)
        rights.require(rights.is_editor(request.user))
        if request.method == "POST":
            if request.POST.get("revision") != str(pack.revision):
                messages.warning(request, _("The pack has changed. Check this list again."))
                return redirect(request.get_full_path())
            count = queue.publish_waiting(request.user, pack, language)
            tell_done(request, _("Published: %(count)d.") % {"count": count}, count)
            return redirect("admin:decks_pack_change", pk)
        waiting = queue.waiting_in(pack, language).select_related("author")
        drafts = f"translation={language}:draft" if language else "status__exact=draft"
        listed = reverse(f"admin:decks_{waiting.model._meta.model_name}_changelist")
        return self.packs.page(
            request,
            "admin/decks/publish.html",
            title=_("Publish all that is waiting"),
            item=pack,
            language=language and language_name(language),
            waiting=[
                card.reworded(language) if language else card for card in waiting[:MOST_LISTED]
            ],
            count=waiting.count(),
            drafts=queue.cards_with(Status.DRAFT, pack, language).count(),
            drafts_url=f"{listed}?pack__id__exact={pk}&{drafts}",
        )

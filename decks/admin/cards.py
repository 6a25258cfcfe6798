"""What the lists and pages of facts and of dares share."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.views.main import ChangeList
from django.db.models import F, OrderBy, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.clickjacking import xframe_options_sameorigin

from decks import rights
from decks.admin.base import VersionedAdmin, badge, link_to, review_url, tell_done
from decks.forms.fields import number_in
from decks.models import Change, Fact, Flag, Pack
from decks.review import attention, queue
from decks.review.advice import advice_on
from decks.review.flags import close_as_fixed, flags_on
from decks.supply.cards import as_dealt
from decks.supply.registry import printed_game
from decks.vocabulary import Colour, DareKind, Status
from decks.writing import cards

ACTION_FIELDS = ("action", "index", "select_across", "_selected_action")
MOST_FLAGS = 20


class PackFilter(admin.RelatedFieldListFilter):
    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> Any:
        return list(model_admin.packs().values_list("pk", "name"))

    def has_output(self) -> bool:
        return True  # Django would otherwise ignore the filter while there is one pack.


class AttentionFilter(admin.SimpleListFilter):
    title = _("what needs a look")
    parameter_name = "look"

    def looks(self) -> dict[str, tuple[Any, Q]]:
        return {
            "disliked": (_("Disliked"), attention.disliked()),
            "due": (_("Due for checking"), attention.due_for_checking(timezone.localdate())),
            "mine": (_("Written by me"), Q(author=self.request.user)),
        }

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return [(name, title) for name, (title, _which) in self.looks().items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(self.looks().get(self.value() or "", ("", Q()))[1])


class UnplayedLast(ChangeList):
    def get_ordering(self, request: HttpRequest, queryset: Any) -> Any:
        return [
            OrderBy(by.expression, by.descending, nulls_last=True)
            if isinstance(by, OrderBy)
            else by
            for by in super().get_ordering(request, queryset)
        ]


def flags_shown(request: HttpRequest, card: Any) -> list[Flag]:
    if not rights.has_right(request.user, "view", Flag):
        return []
    return list(flags_on(card).order_by("closed", "-raised_at")[:MOST_FLAGS])


def previewed(request: HttpRequest, card: Any) -> HttpResponse:
    """The card as players see it."""
    deck = card.deck or Colour.RED if isinstance(card, Fact) else card.kind or DareKind.CHALLENGE
    game = printed_game(card.KIND)
    drawn = card.text and mark_safe(game.preview({"deck": str(deck)} | as_dealt(card)))
    context = {"card": card, "drawn": drawn, "stylesheets": game.stylesheets}
    return render(request, "decks/preview.html", context)


class CardAdmin(VersionedAdmin):
    change_form_template = "admin/decks/card_form.html"
    actions = [
        "publish",
        "send_for_review",
        "back_to_draft",
        "retire",
        "move_to_pack",
        "delete_chosen",
    ]
    ordering = ["-pk"]
    list_select_related = ["pack"]

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return UnplayedLast

    def get_urls(self) -> list[Any]:
        preview = xframe_options_sameorigin(self.preview_view)
        return [self.route("<int:pk>/preview/", preview, "preview"), *super().get_urls()]

    def packs(self) -> QuerySet[Pack]:
        return Pack.objects.filter(kind=self.model.KIND)

    def formfield_for_foreignkey(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        return super().formfield_for_foreignkey(db_field, request, queryset=self.packs(), **kwargs)

    def formfield_for_choice_field(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        if db_field.name == "status":
            kwargs["choices"] = [
                c for c in Status.choices if c[0] in rights.statuses_for(request.user)
            ]
        return super().formfield_for_choice_field(db_field, request, **kwargs)

    def render_change_form(self, request: Any, context: Any, *args: Any, **kwargs: Any) -> Any:
        if (card := context["original"]) and queue.may_discuss(request.user, card):
            context |= {"notes": queue.notes_on(card), "review_url": review_url(card)}
        context["flags"] = card and flags_shown(request, card)
        return super().render_change_form(request, context, *args, **kwargs)

    def preview_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        """The saved card or, when the form is posted here, what has been typed. 0 is a new card."""
        rights.require(self.has_view_permission(request))
        card = self.visible_object(request, pk) if pk else self.model()
        if request.POST:
            (form := self.get_form(request)(request.POST)).is_valid()
            vars(card).update(form.changes())
        return previewed(request, card)

    def save_model(self, request: Any, obj: Any, form: Any, change: bool) -> None:
        saved, request.change = cards.save_card(request.user, obj, form.changes())
        vars(obj).update(vars(saved))
        request.saved = saved

    def changeform_view(self, request: Any, *args: Any, **kwargs: Any) -> HttpResponse:
        response = super().changeform_view(request, *args, **kwargs)
        if not hasattr(request, "saved"):
            return response
        for advice in advice_on(request.saved, request.user) if request.change.pk else []:
            where = advice.other and format_html(
                "{} ({})", link_to(advice.other), advice.other.pack
            )
            messages.warning(
                request,
                format_html("“{}” {} {}", link_to(request.saved), advice.message, where or ""),
            )
        back = self.way_back(request, request.saved, request.change)
        return back if back and "_continue" not in request.POST else response

    def way_back(self, request: HttpRequest, card: Any, change: Change) -> HttpResponse | None:
        """A card that was opened from a review, or from the queue of flags, leads back there."""
        if "review" in request.GET:
            return redirect(
                review_url(card) if request.GET["review"] else "admin:decks_pack_review"
            )
        flag = flags_on(card).filter(pk=number_in(request.GET, "flag")).first()
        if not (flag and rights.has_right(request.user, "change", Flag)):
            return None
        if change.pk:
            count = close_as_fixed(change, flag)
            tell_done(request, gettext("Flags dealt with: %(count)d.") % {"count": count}, count)
        return redirect("admin:decks_flag_changelist")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        return [str(card) for card in objs], {self.opts.verbose_name_plural: len(objs)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        cards.delete_cards(request.user, self.model.objects.filter(pk=obj.pk))

    @admin.display(description=_("status"), ordering="status")
    def status_badge(self, card: Any) -> str:
        return badge(card.status, card.get_status_display())

    @admin.display(description=_("thumbs"), ordering=F("thumbs_up") - F("thumbs_down"))
    def thumbs(self, card: Any) -> str | None:
        has_any = card.thumbs_up or card.thumbs_down
        return f"👍\xa0{card.thumbs_up} 👎\xa0{card.thumbs_down}" if has_any else None

    def give_status(self, request: HttpRequest, chosen: QuerySet[Any], status: Status) -> None:
        moved = cards.set_status(request.user, chosen, status)
        names = {"status": status.label, "count": moved}
        tell_done(request, gettext("Moved to “%(status)s”: %(count)d.") % names, moved)
        if kept := chosen.exclude(status=status).count():
            warning = gettext("Left alone, because only an editor can change them: %(count)d.")
            messages.warning(request, warning % {"count": kept})

    @admin.action(description=_("Publish"), permissions=["publish"])
    def publish(self, request: HttpRequest, chosen: QuerySet[Any]) -> None:
        self.give_status(request, chosen, Status.PUBLISHED)

    @admin.action(description=_("Send for review"), permissions=["change"])
    def send_for_review(self, request: HttpRequest, chosen: QuerySet[Any]) -> None:
        self.give_status(request, chosen, Status.IN_REVIEW)

    @admin.action(description=_("Send back to draft"), permissions=["change"])
    def back_to_draft(self, request: HttpRequest, chosen: QuerySet[Any]) -> None:
        self.give_status(request, chosen, Status.DRAFT)

    @admin.action(description=_("Retire"), permissions=["publish"])
    def retire(self, request: HttpRequest, chosen: QuerySet[Any]) -> None:
        self.give_status(request, chosen, Status.RETIRED)

    @admin.action(description=_("Move to another pack"), permissions=["change"])
    def move_to_pack(self, request: HttpRequest, chosen: QuerySet[Any]) -> HttpResponse | None:
        if (pack := self.packs().filter(pk=number_in(request.POST, "destination")).first()) is None:
            sent = [(n, v) for n in ACTION_FIELDS for v in request.POST.getlist(n)]
            context = {"packs": self.packs(), "count": chosen.count(), "sent": sent}
            return self.page(
                request, "admin/decks/move.html", title=gettext("Move to another pack"), **context
            )
        count = cards.move_cards(request.user, chosen, pack)
        tell_done(
            request,
            gettext("Moved to “%(pack)s”: %(count)d.") % {"pack": pack, "count": count},
            count,
        )
        return None

    @admin.action(description=_("Delete (can be undone)"), permissions=["delete"])
    def delete_chosen(self, request: HttpRequest, chosen: QuerySet[Any]) -> None:
        count = cards.delete_cards(request.user, chosen)
        tell_done(request, gettext("Deleted: %(count)d.") % {"count": count})

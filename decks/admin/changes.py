"""Changes, each with a way to undo it. An editor sees everybody's."""

from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from decks import rights
from decks.admin.base import StudioAdmin
from decks.forms.differences import differences
from decks.forms.garbage import collector_paused
from decks.forms.refusals import refusals_shown
from decks.models import Change
from decks.writing.history import TRACKED_MODELS, alterations_in
from decks.writing.undo import may_undo, obstacle_to_undoing, undo

MOST_SHOWN = 50


@admin.register(Change)
class ChangeAdmin(StudioAdmin):
    list_display = ["subject", "action", "author", "made_at", "state"]
    list_select_related = ["author"]
    list_filter = ["action"]
    search_fields = ["subject"]
    ordering = ["-pk"]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display(description=gettext_lazy("state"))
    def state(self, change: Change) -> str:
        return _("Undone") if change.undone_by_id else ""

    @collector_paused()
    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        change = self.visible_object(request, object_id)
        if request.method == "POST":
            rights.require(may_undo(request.user, change))
            with refusals_shown(request):
                undo(request.user, change)
                messages.success(request, _("Undone: %(change)s") % {"change": change})
                return redirect("admin:decks_change_changelist")
            return redirect(request.path)
        shown = alterations_in(change, MOST_SHOWN, request.user)
        entries = [(alteration.after, differences(alteration)) for alteration in shown]
        total = sum(model.history.filter(change=change).count() for model in TRACKED_MODELS)
        return self.page(
            request,
            "admin/decks/change_detail.html",
            title=str(change),
            change=change,
            entries=entries,
            unshown=total - len(entries),
            may_undo=may_undo(request.user, change),
            obstacle=obstacle_to_undoing(request.user, change, MOST_SHOWN),
            flag_count=sum(map(len, change.flags.values())),
        )

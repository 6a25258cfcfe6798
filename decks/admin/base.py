"""What every page of the studio shares: ownership, history, and saves that can be undone."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.forms import Script
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from decks import rights
from decks.forms.differences import differences
from decks.forms.garbage import collector_paused
from decks.forms.refusals import refusals_shown
from decks.forms.versioned import VersionedForm
from decks.models import Card, Dare, Fact, Pack
from decks.searching import matching
from decks.writing.history import alterations_of
from guards.refusals import Refusal

ENTRIES_PER_PAGE = 50
TYPED_FIELDS = (
    "text",
    "note",
    "topic",
    "source",
    "gap",
    "answers",
    "decoys",
    "name",
    "description",
)


def url_of(item: Any, page: str = "change", **query: Any) -> str:
    return reverse(f"admin:decks_{item._meta.model_name}_{page}", args=[item.pk], query=query)


def review_url(card: Card) -> str:
    return reverse("admin:decks_pack_review_card", args=[card.KIND, card.pk])


def link_to(item: Any) -> str:
    return format_html('<a href="{}" dir="auto">{}</a>', url_of(item), item)


def badge(state: str, label: Any) -> str:
    return format_html('<span class="badge {}">{}</span>', state, label)


def tell_done(request: HttpRequest, message: str, changed: object = True) -> None:
    """Report what was just done, with the way back if it `changed` anything."""
    if not changed:
        messages.info(request, message)
        return
    changes = reverse("admin:decks_change_changelist")
    messages.success(
        request, format_html('{} <a href="{}">{}</a>', message, changes, _("Review or undo"))
    )


class StudioAdmin(admin.ModelAdmin):
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 50

    class Media:
        css = {"all": ["decks/studio.css"]}
        js = [Script("decks/unsaved.js", defer=True), Script("decks/one-tap.js", defer=True)]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return isinstance(self, VersionedAdmin) and super().has_add_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Only what has a history can be deleted, since that can be undone."""
        may_delete = isinstance(self, VersionedAdmin) and super().has_delete_permission(request)
        return may_delete and (obj is None or rights.is_theirs(request.user, obj))

    def has_publish_permission(self, request: HttpRequest) -> bool:
        return rights.is_editor(request.user)

    @collector_paused()
    def response_action(self, request: HttpRequest, queryset: Any) -> Any:
        with refusals_shown(request):
            return super().response_action(request, queryset)
        return HttpResponseRedirect(request.get_full_path())

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        # Cut down before any filter or look-up, so that none of them can tell an answer.
        return super().get_queryset(request).filter(rights.readable(request.user, self.model))

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        return queryset.filter(matching(search_term, self.get_search_fields(request))), False

    def _get_obj_does_not_exist_redirect(self, request: Any, opts: Any, object_id: Any) -> Any:
        """Django would say that it was perhaps deleted."""
        messages.warning(request, self.why_unreachable(request, object_id))
        return HttpResponseRedirect(reverse(f"admin:decks_{opts.model_name}_changelist"))

    def why_unreachable(self, request: HttpRequest, object_id: Any) -> str:
        is_number = str(object_id).isdecimal() and len(str(object_id)) < 18
        if is_number and self.model.objects.filter(pk=object_id).exists():
            return _("It holds somebody else's work, so only an editor can open it.")
        return _("There is nothing with that number here. It may have been deleted.")

    def route(self, pattern: str, view: Callable[..., HttpResponse], name: str) -> URLPattern:
        name = f"decks_{self.opts.model_name}_{name}"
        return path(pattern, self.admin_site.admin_view(view), name=name)

    def page(self, request: HttpRequest, template: str, **context: Any) -> TemplateResponse:
        shared = self.admin_site.each_context(request) | {"opts": self.opts, "media": self.media}
        return TemplateResponse(request, template, shared | context)

    def visible_object(self, request: HttpRequest, object_id: Any) -> Any:
        item = self.get_object(request, str(object_id))
        if item is None or not self.has_view_permission(request, item):
            raise Http404
        return item


class VersionedAdmin(StudioAdmin):
    form = VersionedForm
    # Each title with its fields. The read-only fields follow them, once there is something to show.
    sections: list[tuple[Any, list[Any]]]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        if obj is None:
            return super().has_change_permission(request)
        return rights.may(request.user, "change", obj)

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        shown = [name for name in self.readonly_fields if obj]
        sections = [*self.sections, *([(None, shown)] if shown else [])]
        fieldsets: list[Any] = [(title, {"fields": fields}) for title, fields in sections]
        if obj is None or self.has_change_permission(request, obj):
            fieldsets.append((None, {"fields": ["seen_version"], "classes": ["hidden"]}))
        return fieldsets

    def get_actions(self, request: HttpRequest) -> Any:
        actions = super().get_actions(request)
        actions.pop("delete_selected", None)  # It would bypass the history.
        return actions

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        if request.method == "POST" and self.has_change_permission(request):
            item = self.get_object(request, object_id)
            if item is None:
                return self.hand_back(request, self.why_unreachable(request, object_id), None)
            if not self.has_change_permission(request, item):
                return self.hand_back(request, rights.why_not_theirs(request.user, item), item)
        return super().change_view(request, object_id, *args, **kwargs)

    def hand_back(self, request: HttpRequest, reason: str, item: Any) -> HttpResponse:
        """Why a form was not saved, with what was typed in it."""
        typed = [
            (name, value) for name, value in request.POST.items() if value and name in TYPED_FIELDS
        ]
        fields = {f.name: f for model in (Fact, Dare, Pack) for f in model._meta.fields}
        page = self.page(
            request,
            "admin/decks/not_saved.html",
            title=_("Not saved"),
            reason=reason,
            item=item,
            typed=[(capfirst(fields[name].verbose_name), value) for name, value in typed],
        )
        # With a version, the page was opened while it could still be saved.
        page.status_code = 200 if "seen_version" in request.POST else 403 if item else 404
        return page

    def changeform_view(self, request: Any, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except Refusal as refusal:
            request.refusal = refusal.detail  # Django then draws the form again, text intact.
            return super().changeform_view(request, *args, **kwargs)

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        form: Any = super().get_form(request, *args, **kwargs)
        form.refusal = getattr(request, "refusal", "")
        return form

    @collector_paused()
    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        # Without Django's transaction around it, which would hold the write lock throughout.
        with refusals_shown(request):
            return self._delete_view(request, object_id, extra_context)  # type: ignore[attr-defined]
        return HttpResponseRedirect(request.path)

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        item = self.visible_object(request, object_id)
        found = alterations_of(self.model, item.history.select_related("change", "history_user"))
        page = Paginator(found, ENTRIES_PER_PAGE).get_page(request.GET.get("p"))
        return self.page(
            request,
            "admin/decks/history.html",
            title=_("History"),
            subtitle=capfirst(str(item)),
            item=item,
            is_editor=rights.is_editor(request.user),
            page=page,
            entries=[(alteration.after, differences(alteration)) for alteration in page],
        )

"""A pack's page: what it can deal, how it is balanced, and what can be done to all of it."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from decks import access, rights
from decks.admin.base import VersionedAdmin, tell_done
from decks.admin.imports import ImportPages
from decks.admin.private_packs import PrivatePackPages
from decks.admin.reviews import ReviewPages
from decks.admin.wordings import next_to_translate
from decks.audit import overview
from decks.audit.charts import charts
from decks.audit.progress import progress_of
from decks.exporting.files import download
from decks.forms.fields import asked_language
from decks.forms.garbage import collector_paused
from decks.forms.refusals import refusals_shown
from decks.models import Pack, card_model
from decks.printing.layout import card_name, lay_out_afresh
from decks.printing.sheets import print_page
from decks.rates import STUDIO_WORK
from decks.vocabulary import FACES, CardKind, Status
from decks.writing.packs import delete_pack, save_pack
from guards.rates import limited

MOST_LISTED = 30


@admin.register(Pack)
class PackAdmin(VersionedAdmin):
    list_display = ["name", "kind", "language", "published", "in_review", "drafts"]
    list_filter = ["kind", "language"]
    search_fields = ["name"]
    sections = [(None, ["name", "kind", "language", "description", "listed"])]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Pack]:
        statuses = {"published": "published", "in_review": "in_review", "drafts": "draft"}
        counts = {name: access.over_cards(Count("*"), status=s) for name, s in statuses.items()}
        return super().get_queryset(request).annotate(**counts)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return ["kind"] if obj else []

    def get_urls(self) -> list[Any]:
        imports, reviews, private = ImportPages(self), ReviewPages(self), PrivatePackPages(self)
        return [
            self.route("review/", reviews.waiting, "review"),
            self.route("review/<slug:kind>/<int:pk>/", reviews.card, "review_card"),
            self.route("<int:pk>/publish/", reviews.publish, "publish"),
            self.route("private/", private.owners, "private"),
            self.route("private/<int:pk>/delete/", private.delete, "private_delete"),
            self.route("import/", imports.upload, "import"),
            self.route("import/<int:job_id>/", imports.preview, "import_preview"),
            self.route("<int:pk>/export/<slug:file_format>/", self.export_view, "export"),
            self.route("<int:pk>/print/<slug:paper>/", self.print_view, "print"),
            self.route("<int:pk>/translate/", self.translate_view, "translate"),
            self.route("<int:pk>/deal/", self.deal_view, "deal"),
            *super().get_urls(),
        ]

    change_view = limited(STUDIO_WORK, reads=True)(VersionedAdmin.change_view)

    def render_change_form(self, request: Any, context: Any, *args: Any, **kwargs: Any) -> Any:
        if pack := context["original"]:
            context.update(title=pack.name, subtitle=None, is_editor=rights.is_editor(request.user))
            # Lazy, so that a form with errors is not counted up inside its transaction.
            context["overview"] = lambda: self.overview_of(pack, request.user)
        return super().render_change_form(request, context, *args, **kwargs)

    def overview_of(self, pack: Pack, user: rights.User) -> dict[str, Any]:
        decks, statuses = overview.deck_sizes(pack), overview.status_counts(pack)
        cards = access.readable_cards(pack, user)
        figures: dict[str, Any] = {
            "decks": decks,
            "game_size": overview.game_size(pack, decks),
            "statuses": statuses,
            "waiting": cards.filter(status=Status.IN_REVIEW).exists(),
            "languages": progress_of(cards),
            "content_list": f"admin:decks_{pack.kind}_changelist",
        }
        # A count of true and false by topic can be as good as the answers.
        reads_all = not rights.hidden_facts(user, pack).exists()
        if reads_all:
            figures["charts"] = charts(pack).items()
        if pack.kind == CardKind.FACT:
            odd = overview.odd_cards([pack]) if reads_all else []
            incomplete = [(deck, number) for deck, number, faces in odd if faces < FACES]
            figures["incomplete"] = [(*card, card_name(*card)) for card in incomplete[:MOST_LISTED]]
            figures["incomplete_count"] = len(incomplete)
            figures["loose_count"] = cards.exclude(status=Status.RETIRED).filter(face=None).count()
        return figures

    def readable_pack(self, request: HttpRequest, pk: int) -> Pack:
        pack = self.visible_object(request, pk)
        rights.require(rights.has_right(request.user, "view", card_model(pack.kind)))
        return pack

    @limited(STUDIO_WORK, reads=True)
    def export_view(self, request: HttpRequest, pk: int, file_format: str) -> HttpResponse:
        pack = self.readable_pack(request, pk)
        return download(pack, file_format, request.user, asked_language(request))

    @limited(STUDIO_WORK, reads=True)
    def print_view(self, request: HttpRequest, pk: int, paper: str) -> HttpResponse:
        pack, back = self.readable_pack(request, pk), reverse("admin:decks_pack_change", args=[pk])
        return print_page(request, pack, paper, asked_language(request), back)

    def translate_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not asked_language(request):
            raise Http404
        cards = access.readable_cards(self.readable_pack(request, pk), request.user)
        return next_to_translate(request, cards, pk, after=0)

    @limited(STUDIO_WORK, reads=True)
    @collector_paused()
    def deal_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        if request.method != "POST":
            return HttpResponseNotAllowed(["POST"])
        pack = self.readable_pack(request, pk)
        rights.require(rights.is_editor(request.user))
        with refusals_shown(request):
            cards, left = lay_out_afresh(request.user, pack)
            done = gettext("Cards dealt: %(cards)d. Facts left over: %(left)d.")
            tell_done(request, done % {"cards": cards, "left": left}, cards)
        return redirect("admin:decks_pack_change", pk)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        vars(obj).update(vars(save_pack(request.user, obj, form.changes())))

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        [pack] = objs
        model = card_model(pack.kind)
        counts = {model._meta.verbose_name_plural: model.objects.filter(pack=pack).count()}
        return [pack.name], {self.opts.verbose_name_plural: 1} | counts, set(), []

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        delete_pack(request.user, obj)

    @admin.display(description=_("published"), ordering="published")
    def published(self, pack: Any) -> int:
        return pack.published

    @admin.display(description=_("in review"), ordering="in_review")
    def in_review(self, pack: Any) -> int:
        return pack.in_review

    @admin.display(description=_("drafts"), ordering="drafts")
    def drafts(self, pack: Any) -> int:
        return pack.drafts

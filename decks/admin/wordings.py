"""A card's wordings side by side, and the way from one missing translation to the next."""

from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.clickjacking import xframe_options_sameorigin

from decks.admin.base import badge, tell_done, url_of
from decks.admin.cards import CardAdmin, flags_shown, previewed
from decks.forms.fields import asked_language, language_choices
from decks.forms.wordings import WordingForm, columns_for, typed_in
from decks.models import Card
from decks.models.wordings import in_state, states_in
from decks.validation import LANGUAGE_CODE
from decks.vocabulary import (
    MISSING,
    NOTE_OUTDATED,
    OUTDATED,
    TRANSLATION_STATES,
    UNREVIEWED,
    Status,
    language_name,
)
from decks.writing.cards import save_card, set_translations_status, with_values
from guards.refusals import Refusal

# The parameters that say which queue a card was opened from.
WAYS_BACK = ("flag", "review")


def next_to_translate(request: HttpRequest, cards: QuerySet[Any], pack_id: int, after: int) -> Any:
    language = asked_language(request)
    wanting = (
        in_state(language, MISSING)
        | in_state(language, OUTDATED)
        | in_state(language, NOTE_OUTDATED)
    )
    waiting = cards.filter(wanting, pack=pack_id).exclude(status=Status.RETIRED).order_by("pk")
    if card := waiting.filter(pk__gt=after).first():
        return redirect(url_of(card, "wordings", language=language))
    done = gettext("That was the last card to translate into %(language)s. Still to do: %(count)d.")
    messages.info(request, done % {"language": language_name(language), "count": waiting.count()})
    return redirect("admin:decks_pack_change", pack_id)


class TranslationFilter(admin.SimpleListFilter):
    title = _("translations")
    parameter_name = "translation"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        states = (MISSING, OUTDATED, NOTE_OUTDATED, *UNREVIEWED)
        return [
            (f"{code}:{state}", f"{name}: {TRANSLATION_STATES[state]}")
            for code, name in settings.LANGUAGES
            for state in states
        ]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        language, _colon, state = (self.value() or "").partition(":")
        if LANGUAGE_CODE.fullmatch(language) and state in TRANSLATION_STATES:
            return queryset.filter(in_state(language, state))
        return queryset


class WordedAdmin(CardAdmin):
    actions = [*CardAdmin.actions, "send_translations", "publish_translations"]

    def get_urls(self) -> list[Any]:
        preview = xframe_options_sameorigin(self.wording_preview)
        return [
            self.route("<int:pk>/wordings/", self.wordings_view, "wordings"),
            self.route("<int:pk>/wordings/preview/", preview, "wording_preview"),
            *super().get_urls(),
        ]

    def wording_preview(self, request: HttpRequest, pk: int) -> HttpResponse:
        card = self.visible_object(request, pk)
        language = asked_language(request) or card.language
        typed = WordingForm(request.user, card, language, request.POST or None).words()
        return previewed(request, with_values(card.reworded(language), **typed))

    def wordings_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        card, language, error = self.visible_object(request, pk), asked_language(request), ""
        columns = columns_for(request.user, card, request.POST, first=[card.language, language])
        if request.method == "POST":
            try:
                return self.save_wordings(request, card, columns)
            except Refusal as refusal:
                error = refusal.detail
        languages = [column.language for column in columns]
        if language:
            columns[languages.index(language)].fields["text"].widget.attrs["autofocus"] = True
        return self.page(
            request,
            "admin/decks/wordings.html",
            title=gettext("Wordings"),
            item=card,
            error=error,
            flags=flags_shown(request, card),
            card_url=url_of(card, **{n: request.GET[n] for n in WAYS_BACK if n in request.GET}),
            columns=columns,
            language=language,
            more_languages=[each for each in language_choices() if each[0] not in languages],
        )

    def save_wordings(
        self, request: HttpRequest, card: Any, columns: list[WordingForm]
    ) -> HttpResponse:
        saved, change = save_card(request.user, card, *typed_in(columns))
        if change.pk:
            tell_done(request, gettext("Saved: “%(card)s”") % {"card": saved})
        if back := self.way_back(request, saved, change):
            return back
        if "next" in request.POST and asked_language(request):
            return next_to_translate(request, self.get_queryset(request), card.pack_id, card.pk)
        return redirect(request.get_full_path())

    @admin.display(description=_("translations"))
    def wordings(self, card: Card) -> str:
        badges = (
            [badge(state, f"{language_name(code)}: {TRANSLATION_STATES[state]}")]
            for code, state in states_in(card.translation_states).items()
        )
        link = format_html('<a href="{}">{}</a>', url_of(card, "wordings"), _("Edit side by side"))
        return format_html("{} {}", format_html_join(" ", "{}", badges), link)

    @admin.action(description=_("Send their draft translations for review"), permissions=["change"])
    def send_translations(self, request: HttpRequest, chosen: QuerySet[Any]) -> None:
        language = request.GET.get("translation", "").partition(":")[0]
        count = set_translations_status(
            request.user, chosen, language, [Status.DRAFT], Status.IN_REVIEW
        )
        tell_done(
            request, gettext("Translations sent for review: %(count)d.") % {"count": count}, count
        )

    @admin.action(description=_("Publish their waiting translations"), permissions=["publish"])
    def publish_translations(self, request: HttpRequest, chosen: QuerySet[Any]) -> None:
        """Drafts go only when they are chosen from the list of one language's drafts."""
        language, _colon, state = request.GET.get("translation", "").partition(":")
        waiting = [state if state in UNREVIEWED else Status.IN_REVIEW]
        count = set_translations_status(request.user, chosen, language, waiting, Status.PUBLISHED)
        tell_done(request, gettext("Translations published: %(count)d.") % {"count": count}, count)

"""The list of facts, and the page of one."""

from typing import Any

from django.contrib import admin
from django.db.models import F, FloatField, Q, QuerySet
from django.db.models.functions import Cast, NullIf
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from decks.admin.cards import AttentionFilter, PackFilter
from decks.admin.wordings import TranslationFilter, WordedAdmin
from decks.forms.cards import FactForm
from decks.models import Fact
from decks.review import attention
from decks.searching import alike
from decks.supply.feedback import mislabelled
from decks.text import fold


def per_call(counter: str) -> Any:
    return Cast(F(counter), FloatField()) / NullIf(F("times_called"), 0, output_field=FloatField())


def play_record(fact: Fact) -> str:
    records = [fact.times_called and call_record(fact), fact.times_hunted and hunt_record(fact)]
    return " ".join(record for record in records if record) or gettext("Not played yet.")


def hunt_record(fact: Fact) -> str:
    return gettext("Picks among lies: %(picks)d. The truth was found in %(found)d%%.") % {
        "picks": fact.times_hunted,
        "found": round(100 * fact.times_found / fact.times_hunted),
    }


def call_record(fact: Fact) -> str:
    return gettext(
        "Times dealt: %(dealt)d. Calls: %(calls)d. Right calls: %(right)d%%. "
        "Average bet: %(bet).1f."
    ) % {
        "dealt": fact.times_dealt,
        "calls": fact.times_called,
        "right": round(100 * fact.times_right / fact.times_called),
        "bet": fact.total_bet / fact.times_called,
    }


class FactAttentionFilter(AttentionFilter):
    def looks(self) -> dict[str, tuple[Any, Q]]:
        return super().looks() | {
            "easy": (_("Too easy"), attention.too_easy()),
            "mislabelled": (_("Difficulty disagrees with play"), mislabelled()),
            "gap": (_("With a gap"), ~Q(gap="")),
            "loose": (_("On no card"), Q(face=None)),
        }


class TopicFilter(admin.SimpleListFilter):
    """Topics that differ only in case or accents are one."""

    title = _("topic")
    parameter_name = "topic"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        topics = model_admin.get_queryset(request).order_by("topic").values_list("topic", flat=True)
        self.known = list(topics.distinct())
        spellings = {fold(topic): topic for topic in self.known}
        return [(topic, topic or _("Not set")) for _key, topic in sorted(spellings.items())]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        topic = self.value()
        return queryset if topic is None else queryset.filter(topic__in=alike(topic, self.known))


@admin.register(Fact)
class FactAdmin(WordedAdmin):
    form = FactForm
    list_display = [
        "text",
        "answer",
        "status_badge",
        "pack",
        "times_dealt",
        "times_called",
        "right_calls",
        "thumbs",
        "last_dealt",
    ]
    list_filter = [
        ("pack", PackFilter),
        "status",
        FactAttentionFilter,
        "answer",
        "difficulty",
        "children",
        "adults",
        TranslationFilter,
        "deck",
        TopicFilter,
    ]
    search_fields = ["text", "note", "topic"]
    radio_fields = {"answer": admin.HORIZONTAL}
    readonly_fields = ["wordings", "author", "in_play", "thumbs", "last_dealt"]
    sections = [
        (
            None,
            [
                "pack",
                "text",
                "answer",
                "note",
                "topic",
                "difficulty",
                "source",
                "children",
                "adults",
                "language",
                "status",
                "check_by",
            ],
        ),
        (_("For Bluff"), ["gap", "decoys"]),
        (_("On a printed card of six"), [Fact.PLACE]),
    ]

    @admin.display(description=_("right calls"), ordering=per_call("times_right"))
    def right_calls(self, fact: Fact) -> str | None:
        return f"{fact.times_right / fact.times_called:.0%}" if fact.times_called else None

    @admin.display(description=_("in play"))
    def in_play(self, fact: Fact) -> str:
        return play_record(fact)

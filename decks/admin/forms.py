"""The forms that cards are written in."""

from copy import copy
from typing import Any

from django import forms
from django.conf import settings
from django.conf.locale import LANG_INFO
from django.core.exceptions import ValidationError
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from decks.importing.cells import as_text
from decks.models import BetshilCard, Fact
from decks.vocabulary import FACES, MAX_TEXT_LENGTH, NEEDS


class SeenVersionField(forms.IntegerField):
    widget = forms.HiddenInput

    def has_changed(self, initial: Any, data: Any) -> bool:
        return False


class ParagraphField(forms.CharField):
    """Typed in a box that wraps, and stored as one line."""

    widget = forms.Textarea(attrs={"rows": 2, "dir": "auto"})

    def to_python(self, value: Any) -> str:
        return as_text(super().to_python(value) or "")


class LinesField(forms.Field):
    widget = forms.Textarea(attrs={"rows": 8, "dir": "auto"})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def to_python(self, value: Any) -> list[str]:
        return [as_text(line.strip()) for line in (value or "").splitlines() if line.strip()]


def language_choices(current: str = "") -> list[tuple[str, str]]:
    names = {code: str(info["name_local"]) for code, info in LANG_INFO.items() if "name" in info}
    first = dict(settings.LANGUAGES) | ({current: names.get(current, current)} if current else {})
    return [*first.items(), *((code, name) for code, name in names.items() if code not in first)]


class VersionedForm(forms.ModelForm):
    """Stops, once, if somebody else saved after the page was opened."""

    seen_version = SeenVersionField(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["seen_version"] = self.instance.version
        if language := self.fields.get("language"):
            blank = [] if language.required else [("", gettext("Same as the pack"))]
            language.widget = forms.Select(choices=blank + language_choices(self.instance.language))

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean() or {}
        stale = self.instance.pk and cleaned.get("seen_version") != self.instance.version
        if stale and self.has_changed():
            # What was typed stays in the form, and saving again is then a choice.
            typed: Any = copy(self.data)
            typed[self.add_prefix("seen_version")] = self.instance.version
            self.data = typed
            raise ValidationError(self.conflict())
        return cleaned

    def conflict(self) -> str:
        latest = self.instance.history.order_by("history_id").last()
        theirs = [
            f"{capfirst(self[name].label)}: “{self.fields[name].prepare_value(self.initial[name])}”"
            for name in self.changed_data
            if name in self.initial
        ]
        return gettext(
            "%(who)s saved this while you were editing, so yours is not saved yet. "
            "It now has %(theirs)s. Save again to replace that with what is below."
        ) % {
            "who": (latest and latest.history_user) or gettext("Somebody"),
            "theirs": "; ".join(theirs),
        }


class FactForm(VersionedForm):
    text = ParagraphField(label=_("Text"), max_length=MAX_TEXT_LENGTH)
    note = ParagraphField(
        label=_("Note"),
        max_length=MAX_TEXT_LENGTH,
        required=False,
        help_text=Fact._meta.get_field("note").help_text,
    )


class SeatedFactForm(FactForm):
    take_off = forms.BooleanField(
        label=_("Take it off this card"), required=False, help_text=_("It stays in the pack.")
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.instance.pk:
            self.fields["take_off"].widget = forms.HiddenInput()


class SixFactsFormSet(forms.BaseInlineFormSet):
    def clean(self) -> None:
        super().clean()
        moved_away = any(form.instance.pk is None for form in self.initial_forms)
        leaving = sum(bool(form["take_off"].data) for form in self.initial_forms)
        arriving = sum(form.has_changed() for form in self.extra_forms)
        if moved_away or len(self.get_queryset()) - leaving + arriving > FACES:
            raise ValidationError(
                gettext(
                    "Somebody moved this card's facts while you were editing, so nothing was "
                    "saved. Copy what you typed, and open the card again."
                )
            )

    def save_existing(self, form: Any, obj: Any, commit: bool = True) -> Any:
        if form.cleaned_data["take_off"]:
            obj.card, obj.face = None, None
        return super().save_existing(form, obj, commit)

    def save_new(self, form: Any, commit: bool = True) -> Any:
        card, fact = self.instance, form.instance
        taken = set(card.facts.values_list("face", flat=True))
        fact.pack, fact.face = card.pack, min(set(range(1, FACES + 1)) - taken)
        return super().save_new(form, commit)


class BetshilCardForm(VersionedForm):
    text = ParagraphField(label=_("Text"), max_length=MAX_TEXT_LENGTH)
    tags = forms.MultipleChoiceField(
        label=_("Needs"),
        choices=list(NEEDS.items()),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("A host can leave out cards by what they need."),
    )
    answers = LinesField(
        label=capfirst(BetshilCard._meta.get_field("answers").verbose_name),
        required=False,
        help_text=_("One per line."),
    )
    decoys = LinesField(label=_("Decoys"), required=False, help_text=_("One per line."))

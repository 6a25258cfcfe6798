"""The forms of My packs."""

from typing import Any

from django import forms
from django.core import signing
from django.utils.translation import gettext_lazy as _

from decks.forms import cards
from decks.forms.fields import ParagraphField
from decks.forms.import_steps import FileForm
from decks.forms.versioned import VersionedForm
from decks.models import Card, Dare, Fact, Pack
from decks.vocabulary import CardKind, DareKind
from decks.writing.limits import MAX_DESCRIPTION

NAME_WIDGET = forms.TextInput({"dir": "auto", "autocomplete": "off"})


class PackForm(VersionedForm):
    kind = forms.ChoiceField(
        label=_("Kind of card"),
        choices=[("fact", _("Facts, true or false")), ("dare", _("Dares"))],
        widget=forms.RadioSelect,
    )
    description = ParagraphField(label=_("Description"), max_length=MAX_DESCRIPTION, required=False)

    class Meta:
        model = Pack
        fields = ["name", "kind", "language", "description"]
        widgets = {"name": NAME_WIDGET}

    def arrange_fields(self) -> None:
        del self.fields["kind" if self.instance.pk else "description"]


class OfferForm(forms.Form):
    name = forms.CharField(
        label=_("A public name for the copy"), max_length=100, widget=NAME_WIDGET
    )
    description = ParagraphField(
        label=_("A public description"), max_length=MAX_DESCRIPTION, required=False
    )
    agreed = forms.BooleanField(label=_("I understand that these cards may become public"))


class CardForm(VersionedForm):
    """Its first three fields are in sight at once, and the rest are under “More”."""

    def shown(self) -> str:
        """The page sends this back, since a private card has no history to say what it showed."""
        return signing.dumps({name: self.initial.get(name) for name in self.fields}, salt=__name__)

    def as_shown(self, version: str) -> dict[str, Any]:
        try:
            return signing.loads(self.data.get("shown", ""), salt=__name__)
        except signing.BadSignature:
            return {}

    def main(self) -> list[Any]:
        """The language comes next, and is in sight where a new card's has been guessed."""
        is_guessed = bool(self.instance.language and not self.instance.pk)
        return self.visible_fields()[: 3 + is_guessed]

    def more(self) -> list[Any]:
        return self.visible_fields()[len(self.main()) :]

    def is_more_open(self) -> bool:
        return any(f.errors or (f.name == "decoys" and f.value()) for f in self.more())


class FactForm(CardForm, cards.FactForm):
    answer = forms.ChoiceField(
        label=_("Answer"),
        choices=[("no_bull", _("It is true")), ("bullshit", _("It is false"))],
        widget=forms.RadioSelect,
    )
    note = ParagraphField(
        label=_("Note"), required=False, help_text=_("Optional. It is shown with the answer.")
    )

    class Meta:
        model = Fact
        fields = ["text", "answer", "note", "language", "topic", "children", "gap", "decoys"]
        widgets = {"topic": forms.TextInput({"dir": "auto"}), "gap": NAME_WIDGET}


class DareForm(CardForm, cards.DareForm):
    kind = forms.ChoiceField(label=_("Kind"), choices=DareKind.choices, widget=forms.RadioSelect)
    points = forms.TypedChoiceField(
        label=_("Points"),
        choices=[(n, n) for n in range(1, 6)],
        coerce=int,
        widget=forms.RadioSelect,
    )

    class Meta:
        model = Dare
        fields = [
            "text",
            "kind",
            "points",
            "language",
            "timer",
            "tags",
            "answers",
            "decoys",
            "children",
        ]


def card_form(data: Any, card: Card) -> CardForm:
    return (FactForm if isinstance(card, Fact) else DareForm)(data, instance=card)


class PasteForm(FileForm):
    field_order = ["pasted", "file", "kind"]

    def __init__(self, pack: Pack, *sent: Any) -> None:
        super().__init__(*sent)
        pasted, file = self.fields["pasted"], self.fields["file"]
        pasted.label, file.label = _("Paste a list"), _("Or choose a file")
        file.help_text = _("A spreadsheet, JSON, YAML or plain text, up to 4 MB.")
        if pack.kind == CardKind.FACT:
            pasted.help_text = _(
                "One fact a line, ending in “- true” or “- false”. Or cells from a spreadsheet."
            )
            del self.fields["kind"]
        else:
            pasted.help_text = _("One dare a line. Or cells from a spreadsheet.")

"""What a display name may be."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

MAX_NAME_LENGTH = 24
# What stands where the name of a deleted player was.
ANONYMOUS = gettext_lazy("Anonymous")

# Embeddings, overrides and isolates would reorder the text around the name.
DIRECTION_CONTROLS = {chr(code) for code in (*range(0x202A, 0x202F), *range(0x2066, 0x206A))}


def clean_name(typed: str) -> str:
    """The name as typed, less stray spaces and direction controls."""
    name = " ".join("".join(c for c in typed if c not in DIRECTION_CONTROLS).split())
    categories = {unicodedata.category(character) for character in name}
    if categories & {"Cc", "Cs"}:
        raise ValidationError(_("A name cannot hold control characters."))
    if not categories - {"Cf", "Zs", "Mn"}:
        raise ValidationError(_("Type a name, so that the others know who you are."))
    if len(name) > MAX_NAME_LENGTH:
        raise ValidationError(
            _("A name can be at most %(limit)d characters long.") % {"limit": MAX_NAME_LENGTH}
        )
    return name

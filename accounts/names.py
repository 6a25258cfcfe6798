"""What a display name may be."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

MAX_NAME_LENGTH = 24
# What stands where the name of a deleted player was.
ANONYMOUS = gettext_lazy("Anonymous")
# A name that is stored is shown to everyone, so it is not put into the deleted player's language.
STORED_ANONYMOUS = "Anonymous"

# Embeddings, overrides and isolates would reorder the text around the name.
DIRECTION_CONTROLS = {chr(code) for code in (*range(0x202A, 0x202F), *range(0x2066, 0x206A))}


# Letters and symbols that draw nothing: Hangul fillers, blank Braille and the like.
BLANKS = set("\u115f\u1160\u3164\uffa0\u2800\ufffc\U00013441\U00013442\U0001d159")
# Unicode has set these aside to be invisible. Other unknown characters may be new emoji.
RESERVED = re.compile("[\u2065\ufdd0-\ufdef\ufff0-\ufff8\ufffe\uffff\U000e0000-\U000e0fff]")


def is_visible(character: str) -> bool:
    category = unicodedata.category(character)
    stands_alone = category[0] not in "MZ" and category not in ("Cc", "Cf", "Cs")
    return stands_alone and character not in BLANKS and not RESERVED.match(character)


def require_visible(name: str) -> None:
    if not any(map(is_visible, name)):
        raise ValidationError(_("A name must have something visible in it."))


def clean_name(typed: str) -> str:
    """The name as typed, less stray spaces and direction controls."""
    name = " ".join("".join(c for c in typed if c not in DIRECTION_CONTROLS).split())
    categories = {unicodedata.category(character) for character in name}
    if categories & {"Cc", "Cs"}:
        raise ValidationError(_("A name cannot hold control characters."))
    if not any(map(is_visible, name)):
        raise ValidationError(_("Type a name, so that the others know who you are."))
    if len(name) > MAX_NAME_LENGTH:
        raise ValidationError(
            _("A name can be at most %(limit)d characters long.") % {"limit": MAX_NAME_LENGTH}
        )
    return name

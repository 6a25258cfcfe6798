"""Keeping rude words off a Family table. The lists are short, model-written, and all apply at once.

They leave out whatever is also a name or an innocent word in one of the languages, such as "bite".
"""

import re

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts.names import clean_name
from decks.text import fold
from games.storage.snapshot import Snapshot
from guards.refusals import Refusal

RUDE_WORDS = {
    "en": r"""\w*fuck\w* (bull|horse|dip)?shit(e|ty|ting|head|hole)? cunt bitch(es|y)? bastard
        wank(er|ing)? (ass|arse)hole arse dickhead cocksucker twat slut whore bollocks
        piss(ed|ing)? tits porno? blowjob dildo nigg(er|a) faggot""",
    "fr": r"""(em)?merd(e|er|eur|eux|ique) putain pute salope salaud connard connasse encul(e|ee|er)
        niqu(e|er) couille chi(er|ant|ante|otte) branl(er|eur|ette) cul foutre batard nichon""",
    # In Arabic letters, with or without the article, and as they are typed in Latin ones.
    "ar": r"""(و|يا)?(ال)?(كس|كسمك|كسختك|زب|زبي|طيز|طيزي|طيزك|اير|ايري|خرا|خراء|عرص|منيك)
        (و|يا)?(ال)?(شرموط|منيوك|قحب|عاهر|متناك)[ةه]?
        (sh|ch)armou?t(a|ah|e)? mani?you?k(e|a)? khara kess?(emm?ak|ekhtak) ayre tiz zebb?i""",
}
RUDE = re.compile(rf"\b({'|'.join(' '.join(RUDE_WORDS.values()).split())})s?\b")


def is_rude(typed: str) -> bool:
    """Whole words count, whatever their case and accents, so Scunthorpe is welcome."""
    return bool(RUDE.search(re.sub(r"[\d_]", " ", fold(typed))))


def allows(table: Snapshot, typed: str) -> bool:
    return not (table.family and is_rude(typed))


def require_clean(table: Snapshot, typed: str) -> None:
    if not allows(table, typed):
        message = _("This is a Family table, and “%(text)s” has a word that is not for children.")
        raise Refusal("invalid", message, text=typed)


def require_clean_name(table: Snapshot, name: str) -> None:
    require_clean(table, name)
    if table.clean_names and is_rude(name):
        message = _("This table keeps its names clean. Choose another than “%(text)s”.")
        raise Refusal("invalid", message, text=name)


def checked_name(table: Snapshot, typed: str) -> str:
    try:
        name = clean_name(typed)
    except ValidationError as error:
        raise Refusal("invalid", error.messages[0]) from None
    require_clean_name(table, name)
    return name

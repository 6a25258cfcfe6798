"""When two pieces of text count as the same."""

import hashlib
import json
import re
import unicodedata

# Arabic vowel marks and tatweel, soft hyphens, zero-width and direction marks.
UNSEEN = re.compile("[\u064b-\u0652\u0640\u00ad\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
LOOKALIKES = str.maketrans("‘’`“”«»–—−أإآ", '\'\'\'""""---ااا')
ACCENTS = re.compile("[\u0300-\u036f\u0653-\u0655\u0670]")
# Letters that Unicode does not take apart.
UNJOINED = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})
# Out of 100, for texts that are worded almost the same. One swapped name scores about 80.
ALIKE = 78


def normalise(text: str) -> str:
    """Case, spacing, quote style and the final stop are ignored. Signs and accents are not."""
    if not text.isascii():
        text = UNSEEN.sub("", unicodedata.normalize("NFKC", text)).translate(LOOKALIKES)
    return " ".join(text.casefold().split()).rstrip(" .!?؟") or text


def fold(text: str) -> str:
    """As `normalise`, and accents are ignored too: for names, topics and searches."""
    letters = unicodedata.normalize("NFD", normalise(text).translate(UNJOINED))
    return unicodedata.normalize("NFC", ACCENTS.sub("", letters))


def bare(text: str) -> str:
    """Letters and digits only, without accents: for looking up a header or a keyword."""
    letters = unicodedata.normalize("NFKD", normalise(text))
    return "".join(letter for letter in letters if letter.isalnum())


def text_key(text: str) -> str:
    """Equal for two cards that read the same."""
    return hashlib.sha256(normalise(text).encode(errors="replace")).hexdigest()[:16]


def is_worded_alike(one: str, other: str) -> bool:
    """Whether one text could be a correction of the other, with its words in any order."""
    if one == other:
        return True
    from rapidfuzz import fuzz, utils

    texts = [utils.default_process(fold(text)) for text in (one, other)]
    return max(fuzz.ratio(*texts), fuzz.token_sort_ratio(*texts)) >= ALIKE


def digest(values: object) -> str:
    """Differs whenever the values, which JSON must be able to hold, differ at all."""
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()

"""When two answers are the same, and how each is shown so that only its meaning stands out."""

import re
import unicodedata
from functools import lru_cache
from itertools import filterfalse

# Accents and Arabic vowel marks, and what is never seen: the tatweel, fillers and selectors.
MARKS = re.compile(
    "[\u0300-\u036f\u0610-\u061a\u0640\u064b-\u0652\u0656-\u065f\u0670\u06d6-\u06ed"
    "\u115f\u1160\u2800\ufe00-\ufe0f]"
)
ACCENT = re.compile("[\u0300-\u036f]")
UNPRINTED = {"Cc", "Cf", "Co", "Cs"}
# A card's typography would stand out among what was typed on phones.
PLAIN = {
    **str.maketrans("‘’`ʼ‐–—−ØŁĐ", "''''----OLD", '"“”„«»'),
    **str.maketrans("أإآ", "ااا"),
    **str.maketrans({"Œ": "OE", "Æ": "AE"}),
}
SPELLINGS = str.maketrans("ةى", "هي")
ARTICLE = re.compile(r"^(?:(?:THE|AN?|DE LA|DU|LES?|LA|UNE?|DES)(?: |$)|(?:DE )?L'|ال)")
# French and Arabic run a preposition into the article or the noun, so a gap has to begin with it.
PREPOSITION = re.compile(r"^(?:(?:DE|AUX?|A LA) |D'|A L'|بال|لل)")


@lru_cache(maxsize=1024)  # Each move of a round compares the same few answers.
def shown(text: str) -> str:
    """In capitals, with no accents, vowel marks, quotes or final punctuation."""
    spaced = " ".join(unicodedata.normalize("NFKD", text).upper().split())
    printed = "".join(c for c in spaced if unicodedata.category(c) not in UNPRINTED)
    text = " ".join(unicodedata.normalize("NFC", MARKS.sub("", printed)).translate(PLAIN).split())
    while text and is_filler(text[-1]) and text[-1] not in "%)":
        text = text[:-1]
    while text and is_filler(text[0]) and text[0] not in "(#@-":
        text = text[1:]
    return text


@lru_cache(maxsize=1024)
def is_filler(character: str) -> bool:
    """A space or a punctuation mark."""
    return unicodedata.category(character)[0] in "PZ"


def gist(text: str) -> str:
    return "".join(filterfalse(is_filler, text)).translate(SPELLINGS)


@lru_cache(maxsize=1024)
def forms(text: str) -> frozenset[str]:
    """Of a text as it is `shown`. Two texts are the same if they have a form in common."""
    return frozenset(map(gist, [text, ARTICLE.sub("", text), PREPOSITION.sub("", text)])) - {""}


def says_something(text: str) -> bool:
    """A bare article does not. With an accent it is a word, as "thé" and "dés" are."""
    has_an_accent = ACCENT.search(unicodedata.normalize("NFD", text))
    return bool(gist(shown(text) if has_an_accent else ARTICLE.sub("", shown(text))))

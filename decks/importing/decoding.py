"""Bytes to text, whichever program saved them."""

import codecs
import re

from django.utils.translation import gettext as _

from decks.importing.sheet import RefusedError

MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
]
SAMPLE_BYTES = 200_000
# Excel's CSV on Windows, on a Mac, and its "MS-DOS" one.
WESTERN = ["cp1252", "mac_roman", "cp850"]
OTHER_SCRIPTS = ["cp1256", "iso8859_6", "cp1251", "cp1253", "cp1255"]
LIKELY_WESTERN = re.compile(
    r"[àâäáãçéèêëíîïñóôöúùûüœß«»°€£\xa0]|(?<![a-z])[ÀÇÉ“‘]|[”…–—](?![a-z])|’|(?<=\d)[–½²]"
)
MISPLACED = re.compile(r"[a-z][À-Þ]|\ufffd")


def decode(content: bytes) -> tuple[str, list[str]]:
    """The text, and a notice if the encoding had to be guessed."""
    encoding = next((name for mark, name in MARKS if content.startswith(mark)), None)
    encoding = encoding or unmarked_utf16(content[:SAMPLE_BYTES])
    notices = []
    if encoding is None and not mostly_utf8(content):
        encoding = legacy_encoding(content)
        notices.append(
            _("The file is not Unicode, and was read as %(encoding)s. Check its accents.")
            % {"encoding": encoding}
        )
    encoding = encoding or "utf-8"
    try:
        return content.decode(encoding).lstrip("\ufeff").rstrip("\x1a\0"), notices
    except UnicodeDecodeError as error:
        line = content[: error.start].decode(encoding, "replace").count("\n") + 1
        raise RefusedError(
            _("Line %(line)d is not valid %(encoding)s text. Save the file again as CSV UTF-8.")
            % {"line": line, "encoding": encoding}
        ) from None


def unmarked_utf16(sample: bytes) -> str | None:
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) * 30 <= len(sample):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def mostly_utf8(content: bytes) -> bool:
    """One damaged character must not turn all the others into gibberish."""
    text = content.decode("utf-8", "ignore")
    damaged = len(content) - len(text.encode())
    return damaged <= len(text) - len(text.encode("ascii", "ignore"))


def legacy_encoding(content: bytes) -> str:
    words = re.findall(rb"[A-Za-z]*+[\x80-\xff][A-Za-z\x80-\xff]*", high_lines(content))
    foreign = [word for word in words if re.fullmatch(rb"[\x80-\xff]{2,}", word)]
    if len(foreign) * 2 > len(words):
        import charset_normalizer

        matches = charset_normalizer.from_bytes(b" ".join(foreign), cp_isolation=OTHER_SCRIPTS)
        best = matches.best()
        # A few short words fit any script, and Arabic is the likely one.
        return best.encoding if best and best.coherence > 0.5 else "cp1256"
    # charset-normalizer mistakes a few French accents for Baltic or Czech ones.
    return max(WESTERN, key=lambda name: plausibility(b" ".join(words).decode(name, "replace")))


def high_lines(content: bytes) -> bytes:
    lines = (line[:2000] for line in content.splitlines() if not line.isascii())
    return b"\n".join(lines)[:SAMPLE_BYTES]


def plausibility(text: str) -> int:
    return len(LIKELY_WESTERN.findall(text)) - len(MISPLACED.findall(text))

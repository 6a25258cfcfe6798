"""Packs that are just large enough to play with, and quick to load."""

from tests.decks.making import as_csv, published

KINDS = ("challenge", "social", "battle")


def fact_row(n):
    own = (f"Statement number {n}.", ["true", "false"][n % 2], f"topic {n // 2 % 3}", f"Note {n}.")
    translated = (f"Affirmation {n}.", f"Remarque {n}.", f"معلومة {n}.", f"ملاحظة {n}.")
    gaps = (
        "Statement",
        "Shoe|Kettle|Llama",
        "Affirmation",
        "Botte|Théière|Lama",
        "معلومة",
        "جزمة|إبريق|لاما",
    )
    return (*own, *translated, *(gap * (n % 2 == 0) for gap in gaps))


def dare_row(kind, n):
    def lists(right, wrong):
        entries = ("|".join(f"{word} {letter}" for letter in "abc") for word in (right, wrong))
        return entries if kind == "battle" else ("", "")

    own = (kind, f"{kind} number {n}.", 2, "props" * (n < 3), *lists("right", "wrong"))
    return (
        *own,
        f"Gage {kind} {n}.",
        *lists("bon", "faux"),
        f"تحدّي {kind} {n}.",
        *lists("صح", "غلط"),
    )


def small_packs():
    """A small published pack for each game that needs one, in three languages."""
    facts = "text answer topic note text_fr note_fr text_ar note_ar"
    facts += " gap decoys gap_fr decoys_fr gap_ar decoys_ar"
    dares = "kind text points tags answers decoys"
    dares += " text_fr answers_fr decoys_fr text_ar answers_ar decoys_ar"
    dare_rows = [dare_row(kind, n) for kind in KINDS for n in range(12)]
    return {
        "bullshit": published(as_csv([facts.split(), *map(fact_row, range(72))]), "Facts"),
        "betshil": published(as_csv([dares.split(), *dare_rows]), "Dares"),
    }

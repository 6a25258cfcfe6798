import pytest

from tests.decks.making import as_csv, numbered_facts, published


@pytest.fixture
def packs(db):
    """A small published pack for each game that needs one."""
    lists = ("right a|right b|right c", "wrong a|wrong b|wrong c")
    dares = [
        (
            kind,
            f"{kind} number {n}.",
            2,
            "props" * (n < 3),
            *(lists if kind == "battle" else ("", "")),
        )
        for kind in ("challenge", "social", "battle")
        for n in range(12)
    ]
    header = ("kind", "text", "points", "tags", "answers", "decoys")
    return {
        "bullshit": published(numbered_facts(72), "Facts"),
        "betshil": published(as_csv([header, *dares]), "Dares"),
    }

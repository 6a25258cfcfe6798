"""The starter cards that come with Sahra."""

import csv
import random
import tomllib
from collections import Counter
from pathlib import Path

from django.db import transaction

from decks.dealer import deal_hands
from decks.models import BetshilCard, BullshitCard, Fact, Pack

FOLDER = Path(__file__).parent


@transaction.atomic
def load_starter_cards() -> None:
    for stem, about in tomllib.loads((FOLDER / "packs.toml").read_text("utf-8")).items():
        path = FOLDER / f"{stem}.csv"
        if not path.exists() or Pack.objects.filter(name=about["name"]).exists():
            continue
        game, language = stem.split("-", 1)
        pack = Pack.objects.create(game=game, language=language, starter=True, **about)
        rows: list[dict] = list(csv.DictReader(path.read_text("utf-8").splitlines()))
        for row in rows:
            del row["key"]
            row.update(pack=pack, language=language, status="published")
        if game == "betshil":
            for row in rows:
                row["timer"] = row["timer"] or None
                for name in ("tags", "answers", "decoys"):
                    row[name] = row[name].split("|") if row[name] else []
            BetshilCard.objects.bulk_create(BetshilCard(**row) for row in rows)
            continue
        facts = [Fact(**row) for row in rows]
        for hand in deal_hands(facts, Counter(), random.Random(stem))[0]:
            card = BullshitCard.objects.create(pack=pack, deck=hand.deck)
            for face, fact in enumerate(hand.facts, 1):
                fact.card, fact.face = card, face
        Fact.objects.bulk_create(facts)

"""Naive Bayes on word counts: a player who knows nothing but how the pack tends to be worded."""

import math
import random
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from statistics import fmean
from typing import NamedTuple

FOLDS = 10
# One split of a small pack can be lucky, so several are averaged.
SHUFFLES = 5
SEED = 0


class Claim(NamedTuple):
    words: list[str]
    true: bool


class WordCounts:
    """Add-one smoothing and even priors, so that a lopsided pack does not look like a tell."""

    def __init__(self, claims: Sequence[Claim]) -> None:
        self.true, self.false = (
            Counter(chain.from_iterable(claim.words for claim in claims if claim.true == answer))
            for answer in (True, False)
        )
        self.known = self.true.keys() | self.false.keys()
        self.true_total = self.true.total() + len(self.known)
        self.false_total = self.false.total() + len(self.known)

    def log_odds(self, words: Iterable[str]) -> float:
        """Above zero for wording that looks true."""
        return sum(
            math.log((self.true[word] + 1) / self.true_total)
            - math.log((self.false[word] + 1) / self.false_total)
            for word in words
            if word in self.known
        )


def folds_of(claims: Sequence[Claim], chance: random.Random) -> list[list[Claim]]:
    """Each fold gets its share of both answers."""
    in_order = sorted(chance.sample(claims, len(claims)), key=lambda claim: claim.true)
    return [in_order[start::FOLDS] for start in range(FOLDS)]


def cross_validated_score(claims: Sequence[Claim]) -> float:
    """How often unseen claims are called right, with true and false ones weighing the same."""
    claims = sorted(claims)  # The order of the rows must not move the score.
    chance = random.Random(SEED)
    calls: dict[bool, list[bool]] = {True: [], False: []}
    for _ in range(SHUFFLES):
        folds = folds_of(claims, chance)
        for unseen in folds:
            model = WordCounts([claim for fold in folds if fold is not unseen for claim in fold])
            for claim in unseen:
                calls[claim.true].append((model.log_odds(claim.words) > 0) == claim.true)
    return fmean(map(fmean, calls.values()))

"""The starter cards that come with Sahra: one <game>-<language>.csv for each pack."""

from decks.starter.loading import load_starter_cards

__all__ = ["load_starter_cards"]

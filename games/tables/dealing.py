"""Drawing the cards for a match, and remembering which ones its players have heard."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from decks.supply import drawing
from decks.supply.drawing import Audience
from decks.supply.heard import Heard, cards_with, with_copies
from decks.text import text_key
from games import models
from games.registry import GAMES
from games.storage.snapshot import Snapshot
from games.tables import own_cards
from games.tables.own_cards import suiting
from games.tables.pack_choice import packs_to_draw_from
from guards.refusals import Refusal

MATCHES_REMEMBERED = 200


def deal(table: Snapshot, chance: Random) -> list[Any]:
    rules, options, players = table.rules, table.options_in_play, len(table.players)
    if not rules.needs:
        return rules.deal(options, players, [], (), chance)
    if table.is_in_order:
        return deal_in_order(table, chance)
    seen = seen_before(table) if rules.avoids_seen_cards(options) else {}
    wanted = rules.wanted(options, players)
    audience = Audience(suiting(table), languages=read_at(table), heard=seen)
    own = own_cards.gather(table, chance, audience) if rules.plays_own_cards else []
    taken = cards_with(rules.card_kind or "", (text_key(card["text"]) for card in own))
    audience = audience._replace(topics=table.topics, taken=taken)
    cards = drawing.draw(packs_to_draw_from(table), wanted, chance, audience)
    if not rules.can_deal(Counter(card["deck"] for card in cards)):
        raise Refusal("too_few_cards", _("The chosen packs have too few cards for a game."))
    if own:
        singles = [each for card in cards for each in card.get("facts", [card])]
        if any(card["id"] not in seen for card in singles + own):
            own = [card for card in own if card["id"] not in seen]  # Those come after all others.
        drawn = {text_key(card["text"]) for card in singles}  # If the packs could not do without.
        cards += [card for card in own if text_key(card["text"]) not in drawn]
    dealt = rules.deal(options, players, cards, seen, chance)
    return dealt + rules.deal_built_in(options, built_in_met(table), table.family, chance)


def built_in_met(table: Snapshot) -> Iterator[int]:
    """The game's own cards that have come up at this table, the latest last."""
    earlier = models.Match.objects.filter(table=table.id, game=table.game).order_by("-pk")
    for revealed in list(earlier.values_list("revealed", flat=True)[:MATCHES_REMEMBERED])[::-1]:
        yield from (card for card in revealed if card < 0)


def deal_in_order(table: Snapshot, chance: Random) -> list[Any]:
    rules, supply = table.rules, own_cards.in_order(table)
    dealt = rules.deal(table.typed_options, len(table.players), supply, (), chance)
    if not rules.can_deal(dict.fromkeys(rules.needs, len(dealt))):
        message = _("To play in order, choose packs of your own that have enough cards for a game.")
        raise Refusal("too_few_cards", message)
    return dealt


def read_at(table: Snapshot) -> frozenset[str]:
    spoken = zip(table.seats, table.languages, strict=True)
    return frozenset(language for sitter, language in spoken if language and not sitter.watching)


def seen_before(table: Snapshot) -> Heard:
    """In any game that deals this kind of card."""
    games = [slug for slug, rules in GAMES.items() if rules.card_kind == table.rules.card_kind]
    players = [sitter.player_id for sitter in table.players if sitter.player_id]
    theirs = models.Participant.objects.filter(player__in=players).values("match")
    earlier = models.Match.objects.filter(Q(pk__in=theirs) | Q(table=table.id), game__in=games)
    revealed = earlier.order_by("-pk").values_list("revealed", flat=True)[:MATCHES_REMEMBERED]
    heard = {card: when for when, cards in enumerate(list(revealed)[::-1], 1) for card in cards}
    return with_copies(table.rules.card_kind or "", heard)

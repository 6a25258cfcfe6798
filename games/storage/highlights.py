"""An evening's highlights, worked out from its matches' events."""

import logging

import msgspec

from decks.models import card_model
from games import models
from games.models import Status
from games.registry import GAMES
from games.rules.base import Seat
from games.rules.game import Feat
from games.rules.own_cards import own_of
from games.storage.evenings import entrant
from games.storage.matches import cards_decoder, events_to_sum_up
from games.storage.occasions import Highlight

logger = logging.getLogger(__name__)


class Phones(msgspec.Struct):
    """The part of a match's state that says whose phone each friend shared."""

    phones: dict[Seat, Seat] = {}


def highlights_of(evening_id: int | None) -> list[Highlight]:
    """The best of each kind, in the order of the matches."""
    finished = models.Match.objects.filter(evening=evening_id, status=Status.FINISHED)
    best: dict[str, tuple[int, Feat]] = {}
    for match_id, game in finished.filter(game__in=GAMES).order_by("pk").values_list("pk", "game"):
        for feat in feats_in(match_id, game):
            if feat.kind not in best or feat.size > best[feat.kind][1].size:
                best[feat.kind] = match_id, feat
    in_order = sorted(best.values(), key=lambda found: found[0])
    return [filled_in(finished.get(pk=match_id), feat) for match_id, feat in in_order]


def feats_in(match_id: int, game: str) -> list[Feat]:
    """A fault in one game's feats must not stop an evening from ending."""
    events = events_to_sum_up(GAMES[game], match_id)
    try:
        return GAMES[game].feats(events)
    except Exception:
        logger.exception("Match %d has no highlights", match_id)
        return []


def filled_in(match: models.Match, feat: Feat) -> Highlight:
    rules, seats = GAMES[match.game], list(match.participants.all())
    card = None if feat.card is None else cards_decoder(rules).decode(match.cards)[feat.card]
    own = own_of(card)
    writing = [own.writer] if own else feat.seats if feat.about is not None else []
    phones = msgspec.json.decode(match.state, type=Phones).phones
    holders = {*writing, *(phones.get(seat) for seat in writing if seat is not None)}
    writers = [entrant(row).player for row in seats if row.seat in holders]
    if own and card and card.id:  # It is from a private pack, whose writer may have sat out.
        stored = card_model(rules.card_kind or "").everything.filter(pk=card.id)
        writers += stored.values_list("author", flat=True)
    return Highlight(
        match=match.pk,
        game=match.game,
        kind=feat.kind,
        count=feat.size,
        people=[entrant(seats[seat]) for seat in feat.seats],
        card=rules.words_to_remember(card) if card else {},
        about=None if feat.about is None else entrant(seats[feat.about]),
        quote=feat.quote,
        answer=getattr(card, "answer", None),
        is_private=card is not None and rules.is_private(card),
        writers=sorted({writer for writer in writers if writer}),
    )

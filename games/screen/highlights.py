"""An evening's highlights in one language, for the finale, the recap, its picture and the API."""

from markupsafe import Markup, escape
from msgspec import Struct

from accounts.names import ANONYMOUS
from games.rules.evening import Entrant
from games.screen.templates import game_macros, macros
from games.storage.occasions import Highlight


class ToldHighlight(Struct, frozen=True):
    game: str
    title: Markup
    line: Markup
    # The card's words, with any quote in its gap, and their language.
    card: Markup
    language: str


def name_of(who: Entrant) -> Markup:
    return Markup("<bdi>{}</bdi>").format(who.name or ANONYMOUS)


def told(highlight: Highlight, language: str, family: bool) -> ToldHighlight:
    game, parts = game_macros(highlight.game, language, family), macros("evening", language, family)
    wordings = highlight.card
    cards_language = language if language in wordings else next(iter(wordings), "")
    card = escape(wordings.get(cards_language, ""))
    # The gap is found first, because a name may have underscores in it.
    before, gap, after = card.partition("___") if highlight.quote else (card, "", "")
    if highlight.about:
        before, after = (
            Markup(part).replace("{name}", name_of(highlight.about)) for part in (before, after)
        )
    quote = Markup('<b class="blank"><bdi>{}</bdi></b>').format(highlight.quote) if gap else ""
    names = parts.listed([name_of(who) for who in highlight.people])
    return ToldHighlight(
        game=highlight.game,
        title=Markup(game.feat_title(highlight.kind).strip()),
        line=(
            parts.verdict(highlight.answer)
            + game.feat(highlight.kind, highlight.count, names).strip()
        ),
        card=Markup("").join([before, quote, after]),
        language=cards_language,
    )


def as_text(html: str) -> str:
    """For a picture. Each name stays isolated, so that one in Arabic reorders no sentence."""
    return Markup(str(html).replace("<bdi>", "\u2068").replace("</bdi>", "\u2069")).striptags()

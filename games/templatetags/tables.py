from functools import cache

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html_join

from accounts.models import Player
from games.records.reports import characters_of, public_ratings
from games.registry import GAMES
from games.screen.cookies import wants_clean_names
from games.screen.templates import art, character
from games.tables import quiz
from games.tables.own_cards import MOST_FROM_PACKS

register = template.Library()
register.simple_tag(art, name="art")
register.simple_tag(character, name="character")
register.filter(wants_clean_names)


@register.simple_tag
@cache
def game_stylesheets() -> str:
    """All of them, since a table can change its game without a page load."""
    paths = [f"css/games/{slug}.css" for slug in GAMES]
    links = [(static(path),) for path in paths if finders.find(path)]
    return format_html_join("\n", '<link rel="stylesheet" href="{}">', links)


@register.simple_tag
def anyone_has_a_rating() -> bool:
    return public_ratings().filter(game__in=GAMES).exists()


@register.simple_tag
def character_of(player: Player) -> str:
    return character(*characters_of([player]))


@register.simple_tag
def quiz_sizes() -> dict[str, int]:
    [need] = quiz.rules().needs.values()
    return {"fewest": need.fewest, "most": MOST_FROM_PACKS}

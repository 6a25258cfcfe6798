"""The table's templates. They are Jinja macros, which draw far faster than Django's templates."""

import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from functools import cache, lru_cache
from typing import Any

import jinja2
import msgspec
from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.formats import get_format
from django.utils.translation import trans_real
from markupsafe import Markup

from decks.vocabulary import MAX_TEXT_LENGTH, TOPICS, direction_of, language_name
from games.rules.base import MOST_LISTED
from games.rules.characters import CHARACTERS
from games.screen.lean_jinja import CompiledOnce, LeanEnvironment, as_markup
from games.tables.starting import LESSON
from games.tables.teams import MOST_TEAMS, sizes
from games.tables.writing import MOST_WRITTEN

COMPILED = CompiledOnce()
# A list offers every one of this many numbers.
SHORT_RUN = 12
ROUND_NUMBERS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 30, 45, 60, 90, 120)


def json_attribute(name: str, value: Any) -> Markup:
    # Inside single quotes, JSON's own can stay as they are.
    text = msgspec.json.encode(value).decode()
    text = text.replace("&", "&amp;").replace("'", "&#39;").replace("<", "&lt;")
    return as_markup(Markup, f"{name}='{text}'")


def command(kind: str, **fields: Any) -> Markup:
    """The attribute that makes a button send a command. The page adds the prompt."""
    return json_attribute("data-command", {"type": kind, **fields})


@cache
def art(name: str, classes: str = "") -> Markup:
    """A drawing, named as `sheet#symbol`."""
    sheet, symbol = name.split("#")
    link = f"{static(f'art/{sheet}.svg')}#{symbol}"
    return Markup('<svg class="art {}" aria-hidden="true"><use href="{}"/></svg>').format(
        classes, link
    )


@cache
def character(name: str) -> Markup:
    return Markup('<span class="avatar as-{}"></span>').format(name)


@lru_cache(maxsize=256)
def written_in(language: str) -> Markup:
    """The attributes of a wording."""
    return Markup('dir="{}"{}').format(
        direction_of(language), Markup(' lang="{}"').format(language) if language else ""
    )


def steps(values: Sequence[Any], chosen: Any) -> list[Any]:
    """A long run of numbers, cut down to its ends and some round ones.

    The chosen one keeps its neighbours, so that any number can be reached in a few steps.
    """
    numbers = [value for value in values if type(value) is int]
    if len(numbers) <= SHORT_RUN:
        return list(values)
    near = range(chosen - 1, chosen + 2) if type(chosen) is int else ()
    kept = {numbers[0], numbers[-1], *near, *ROUND_NUMBERS}
    return [value for value in values if type(value) is not int or value in kept]


def decimal(number: float, language: str) -> str:
    """To two places at most. A half goes up, as it does in a spreadsheet."""
    rounded = Decimal(repr(number)).quantize(Decimal("0.01"), ROUND_HALF_UP)
    return f"{float(rounded):g}".replace(".", get_format("DECIMAL_SEPARATOR", language))


class Unindenting(jinja2.FileSystemLoader):
    """A template's indentation is for its reader, and is not sent with every move."""

    def get_source(self, environment: jinja2.Environment, template: str) -> Any:
        source, path, is_current = super().get_source(environment, template)
        return re.sub(r"(?m)^ +", "", source), path, is_current


@cache
def environment(language: str, family: bool = False) -> jinja2.Environment:
    jinja: Any = LeanEnvironment(
        trans_real.translation(language),
        loader=Unindenting(settings.TABLE_TEMPLATE_DIRS),
        trim_blocks=True,
        lstrip_blocks=True,
        bytecode_cache=COMPILED,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
    )
    with translation.override(language):
        topics = {topic: str(name) for topic, name in TOPICS.items()}
    jinja.globals.update(
        LANGUAGE=language,
        FAMILY=family,  # Games, calls and cards go by their clean names.
        CHARACTERS=CHARACTERS,
        TOPICS=topics,
        LESSON=LESSON,
        MOST_WRITTEN=MOST_WRITTEN,
        MOST_LISTED=MOST_LISTED,
        MOST_TEAMS=MOST_TEAMS,
        sizes_of_teams=sizes,
        MAX_TEXT_LENGTH=MAX_TEXT_LENGTH,
        LANGUAGES=settings.LANGUAGES,
        art=art,
        character=character,
        steps=steps,
        # For a macro that is called on every move, with a few plain values that come round again.
        remembered=lru_cache(maxsize=512, typed=True),
        tuple=tuple,
        decimal=lambda number: decimal(number, language),
        language_name=language_name,
        written_in=written_in,
        translated=trans_real.translation(language).gettext,
        command=command,
        json_attribute=json_attribute,
        url=lambda name, *arguments: reverse(name, args=arguments),
        game_macros=lambda slug: game_macros(slug, language, family),
    )
    return jinja


@cache
def macros(name: str, language: str, family: bool = False) -> Any:
    return environment(language, family).get_template(f"{name}.jinja").module


def game_macros(slug: str, language: str, family: bool = False) -> Any:
    return macros(f"games/{slug}", language, family)


def layout_of(slug: str, language: str, family: bool = False) -> Any:
    """Each game may lay its own figures out, in templates/table/stats/<slug>.jinja."""
    try:
        return macros(f"stats/{slug}", language, family)
    except jinja2.TemplateNotFound:
        return macros("stats/any_game", language, family)

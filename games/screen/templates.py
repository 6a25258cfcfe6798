"""The table's templates. They are Jinja macros, which draw far faster than Django's templates."""

from functools import cache, lru_cache
from typing import Any

import jinja2
import msgspec
from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.translation import trans_real
from markupsafe import Markup

from decks.vocabulary import TOPICS
from games.screen.lean_jinja import LeanEnvironment

# Inside a single-quoted attribute, JSON's own quotes can stay as they are.
ATTRIBUTE_ESCAPES = str.maketrans({"&": "&amp;", "'": "&#39;", "<": "&lt;"})
# For each macro that a template wraps in `remembered`. Its arguments must be plain values.
DRAWINGS_REMEMBERED = 4096


def command(kind: str, **fields: Any) -> Markup:
    """The attribute that makes a button send a command. The page adds the prompt."""
    text = msgspec.json.encode({"type": kind, **fields}).decode()
    return Markup(f"data-command='{text.translate(ATTRIBUTE_ESCAPES)}'")


@cache
def art(name: str, classes: str = "") -> Markup:
    """A drawing, named as `sheet#symbol`."""
    sheet, symbol = name.split("#")
    link = f"{static(f'art/{sheet}.svg')}#{symbol}"
    return Markup('<svg class="art {}" aria-hidden="true"><use href="{}"/></svg>').format(
        classes, link
    )


@cache
def environment(language: str) -> jinja2.Environment:
    jinja: Any = LeanEnvironment(
        trans_real.translation(language),
        loader=jinja2.FileSystemLoader(settings.TABLE_TEMPLATE_DIRS),
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
    )
    with translation.override(language):
        topics = {topic: str(name) for topic, name in TOPICS.items()}
    jinja.globals.update(
        TOPICS=topics,
        art=art,
        command=command,
        remembered=lru_cache(maxsize=DRAWINGS_REMEMBERED),
        url=lambda name, *arguments: reverse(name, args=arguments),
        game_macros=lambda slug: game_macros(slug, language),
    )
    return jinja


@cache
def macros(name: str, language: str) -> Any:
    return environment(language).get_template(f"{name}.jinja").module


def game_macros(slug: str, language: str) -> Any:
    return macros(f"games/{slug}", language)

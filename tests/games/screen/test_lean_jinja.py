"""The lean environment draws just what stock Jinja would."""

import jinja2
import pytest
from django.utils.translation import trans_real
from markupsafe import Markup

from games.screen import templates
from games.screen.lean_jinja import LeanEnvironment
from games.screen.painter import Painter
from games.tables import seating
from games.tables.cards import NO_CARDS, available_cards
from tests.games.evenings import SHORT
from tests.games.party import Party


def stock(translations, **options):
    jinja = jinja2.Environment(autoescape=True, extensions=["jinja2.ext.i18n"], **options)
    jinja.install_gettext_translations(translations, newstyle=True)
    return jinja


@pytest.fixture
def drawing_with(monkeypatch):
    def forget():
        templates.environment.cache_clear()
        templates.macros.cache_clear()
        templates.COMPILED.compiled.clear()

    def switch(environment):
        monkeypatch.setattr(templates, "LeanEnvironment", environment)
        forget()

    yield switch
    forget()


@pytest.mark.parametrize(
    ("game", "language"), list(zip(SHORT, ["en", "ar", "fr", "ar", "fr"], strict=True))
)
def test_a_whole_game_is_drawn_alike(packs, drawing_with, game, language):
    party = Party(game, ["D'Arcy", "<b>Sam</b>", "100% & ليلى"], options=SHORT[game])
    tables = [party.do(party.host, seating.AddFriend(name="Teta"))]
    party.start().play_until(lambda table: tables.append(table) or not table.running)

    def drawn(environment):
        drawing_with(environment)
        painter = Painter(language)
        return [
            painter.paint(table, person.id, NO_CARDS if table.match else available_cards(table))
            for table in tables
            for person in party.people
        ]

    assert drawn(LeanEnvironment) == drawn(stock)


@pytest.mark.parametrize(
    "source",
    [
        "{{ text }} {{ safe }} {{ word }} {{ 0 }} {{ number }} {{ 1.5 }} {{ none }} {{ empty }}",
        "{{ row.name }} {{ row.inner.name }} {{ row.items()|length }} {{ row[key].name }}",
        "{{ text if number }}|{{ text if empty }}|{{ row.gone is defined }}",
        "{{ row.gone }}",
        "{{ row[key] }} {{ row[word] is defined }} {{ text[number] }} {{ row[row] is defined }}",
        "{{ row[gone] }}",
        "{{ text if empty else word if empty }}|{{ text if empty else word if number }}",
        "{% macro m(a, b=text) %}{{ a }}{{ b }}{% endmacro %}{{ m(1) }}{{ m(b=1, a=2) }}",
        "{% macro m(a) %}{{ a }}{% endmacro %}{{ m() }}",
        "{% macro m(a) %}{{ a }}{% endmacro %}{{ m(1, 2) }}",
        "{% macro m(a) %}{{ varargs }}{{ kwargs }}{% endmacro %}{{ m(1) }}{{ m(1, text, c=3) }}",
        "{% macro m() %}<{{ caller(text) }}>{% endmacro %}{% call(x) m() %}{{ x }}{% endcall %}",
        "{% macro m() %}{{ caller() }}{% endmacro %}{{ m() }}",
        "{% macro m(a) %}{% macro n() %}{{ a }}{% endmacro %}{{ n() }}{% endmacro %}{{ m(a=1) }}",
        "{% macro m(found) %}{{ row.name }}{{ found }}{% endmacro %}{{ m(found=2) }}",
        "{% macro m(class) %}{{ class }}{% endmacro %}{{ m(class=text) }}{{ dict(**row) }}",
        "{% macro m(a, b) %}{{ a }}{{ b }}{% endmacro %}{{ m(*[1], **{'b': text}) }}",
        "{{ 'a' if word else 'b' }}{{ '<' if number }}{{ 1 if number }}{{ '' if word else text }}",
        "{% set late = text %}{% block b %}{{ late }}{% endblock %}",
        "{% set DOTS_ARE_ATTRIBUTES = true %}{{ text.upper() }} {{ text.gone is defined }}",
        "{% for x in [row, row.inner] if x.name %}{{ loop.index }}{{ x.name }}{% endfor %}",
        "{{ _('Rematch') }} {{ _('%(a)s and %(b)s, 100%%', a=text, b=safe) }}",
        "{{ ngettext('%(num)d card', '%(num)d cards', number) }} {{ pgettext('call', 'No Bull') }}",
    ],
)
def test_an_outside_game_s_template_behaves_as_jinja_s_manual_says(source):
    values = {"text": "<a & 'b'>", "safe": Markup("<b>"), "word": "ليلى", "number": 3, "empty": ""}
    values |= {"row": {"name": "<Rami>", "inner": {"name": "Lea"}}, "key": "inner"}

    def outcome(environment):
        jinja = environment(trans_real.translation("fr"), undefined=jinja2.StrictUndefined)
        try:
            return jinja.from_string(source).render(values)
        except jinja2.UndefinedError as error:
            return repr(error)
        except TypeError:
            return "the wrong arguments"

    assert outcome(LeanEnvironment) == outcome(stock)

import gettext
import shutil

import pytest
from django.conf import settings

from scripts import translations

LANGUAGES = [code for code, _ in settings.LANGUAGES if code != "en"]


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    if not shutil.which("xgettext"):
        pytest.skip("TRANSLATIONS WERE NOT CHECKED: install GNU gettext.")
    return translations.extract(tmp_path_factory.mktemp("strings"))


def catalogue(language):
    return translations.LOCALE / language / "LC_MESSAGES" / "django.po"


def compiled_strings(path):
    with path.open("rb") as file:
        return gettext.GNUTranslations(file)._catalog


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_string_is_translated_and_compiled(language, template, tmp_path):
    assert translations.problems(catalogue(language), template, tmp_path / "fresh.mo") == ""
    committed = catalogue(language).with_suffix(".mo")
    assert compiled_strings(committed) == compiled_strings(tmp_path / "fresh.mo")


@pytest.mark.parametrize(
    ("was", "now"),
    [
        ('msgstr "Revanche"', 'msgstr ""'),
        ('msgid "Rematch"', 'msgid "Something else"'),
        ('msgstr "%(name)s commence."', 'msgstr "%(nom)s commence."'),
    ],
)
def test_a_missing_or_broken_translation_is_found(template, tmp_path, was, now):
    spoiled = tmp_path / "django.po"
    spoiled.write_text(catalogue("fr").read_text().replace(was, now))
    assert translations.problems(spoiled, template, tmp_path / "django.mo")

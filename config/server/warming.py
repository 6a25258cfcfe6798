"""Work that would otherwise fall on the first visitor, and hold up every table meanwhile."""

from django.conf import settings
from django.template.loader import get_template
from django.urls import reverse
from django.utils import translation

from config.http import static
from games.screen.templates import environment


def warm_up() -> None:
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            reverse("home")  # Imports every view, and lists the routes in this language.
    static.version()
    static.library()
    pages = settings.ASSETS_DIR / "templates"
    for page in [*pages.glob("*.html"), *pages.glob("table/*.html")]:
        get_template(page.relative_to(pages).as_posix())
    fragments = environment(settings.LANGUAGE_CODE)
    for name in fragments.list_templates(extensions=["jinja"]):
        fragments.get_template(name)

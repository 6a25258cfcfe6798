import os
from unittest import mock
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from playwright.sync_api import Error, expect, sync_playwright

from scripts.programs import find_chromium
from tests.browser.phones import Phone
from tests.server import Server

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def browser():
    # Playwright runs an event loop in this thread, which Django would take for async code.
    with (
        mock.patch.dict(os.environ, DJANGO_ALLOW_ASYNC_UNSAFE="1"),
        sync_playwright() as playwright,
    ):
        try:
            chromium = playwright.chromium.launch(executable_path=find_chromium())
        except Error as error:
            pytest.skip(f"NO BROWSER TESTS RAN: install Chromium, or set SAHRA_CHROMIUM. {error}")
        yield chromium
        chromium.close()


@pytest.fixture
def phone(browser, request):
    """Makes phones, each a browser context of its own."""
    phones = []

    def new_phone(on=None, **options):
        on = on or request.getfixturevalue("server")
        phones.append(Phone(browser, on.url, **options))
        return phones[-1]

    yield new_phone
    for each in phones:
        each.context.close()
    assert [error for each in phones for error in each.errors] == []


@pytest.fixture(scope="module")
def mirror(django_db_setup, django_db_blocker, tmp_path_factory):
    """A real server on the tests' own database, to show tables that a test has set up."""
    database = connection.settings_dict
    url = os.environ.get("DATABASE_URL")
    url = urlsplit(url)._replace(path=database["NAME"]).geturl() if url else None
    environment = {
        "DATABASE_URL": url or f"sqlite:///{database['NAME']}",
        "SAHRA_SECRET_KEY": settings.SECRET_KEY,
        "SAHRA_PUBLIC_URL": "http://sahra.example:8000",
        "SAHRA_THROTTLE": "off",
    }
    with django_db_blocker.unblock():
        with Server(tmp_path_factory.mktemp("mirror"), **environment) as running:
            yield running
        call_command("flush", interactive=False)
    assert "Traceback" not in running.log.read_text()

import os
from unittest import mock

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from scripts.programs import find_chromium
from tests.browser.phones import Phone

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
def phone(browser, server):
    """Makes phones, each a browser context of its own."""
    phones = []

    def new_phone(on=server, **options):
        phones.append(Phone(browser, on.url, **options))
        return phones[-1]

    yield new_phone
    for each in phones:
        each.context.close()
    assert [error for each in phones for error in each.errors] == []

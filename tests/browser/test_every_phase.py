"""Each position on a phone, in both directions, both themes and large text, and on a TV."""

import pytest

from tests.browser.inspection import ONCE_FITTED, SCROLLS, inspect, overflowing
from tests.browser.phones import LARGE_TEXT, TV
from tests.browser.positions import POSITIONS, set_up

SMALLEST_FROM_A_SOFA = 0.75


# Each game's positions can go to another worker.
BY_GAME = [
    pytest.param(name, marks=pytest.mark.xdist_group(name.partition("-")[0])) for name in POSITIONS
]


@pytest.mark.parametrize("position", BY_GAME)
def test_a_full_table_of_long_names_fits_and_is_accessible(position, phone, mirror):
    party, player = set_up(position)
    problems = []
    for language, theme in (("ar", "dark"), ("en", "light")):
        page = phone(mirror, locale=language, color_scheme=theme).sign_in(player).page
        page.goto(f"/t/{party.code}/")
        assert page.locator("html").get_attribute("dir") == {"en": "ltr", "ar": "rtl"}[language]
        problems += inspect(page, f"{position}-{language}-{theme}")
        if page.locator(".dock #dock").evaluate(SCROLLS):
            problems.append(f"The dock does not fit in {language}")
        if position == "ohshit-turn":
            page.locator(".hand button").first.click()
            problems += inspect(page, f"ohshit-targets-{language}")
            page.locator("[data-open=menu]").click()
            problems += inspect(page, f"menu-{language}")

    page.keyboard.press("Escape")
    page.set_viewport_size(LARGE_TEXT)
    problems += overflowing(page, f"{position}-large-text")

    screen = phone(mirror, viewport=TV, color_scheme="dark").page
    screen.goto(f"/t/{party.code}/screen/")
    problems += inspect(screen, f"{position}-tv")
    fitted = screen.evaluate(ONCE_FITTED)
    problems += [f"The big screen's {part} would need scrolling" for part in fitted["scrolling"]]
    if fitted["scale"] < SMALLEST_FROM_A_SOFA:
        problems.append(f"The big screen's stage has shrunk to {fitted['scale']:.0%}")
    assert not problems, "\n".join(problems)

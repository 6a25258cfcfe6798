import pytest

from games.screen.templates import decimal


@pytest.mark.parametrize(
    ("number", "language", "shown"),
    [(10.475, "en", "10.48"), (9.525, "en", "9.53"), (7 / 3, "fr", "2,33"), (11.0, "en", "11")],
)
def test_a_score_has_two_places_at_most_and_a_half_goes_up(number, language, shown):
    assert decimal(number, language) == shown

import pytest


@pytest.fixture(autouse=True)
def database(db):
    """Every table is stored."""

import pytest


@pytest.fixture(autouse=True)
def database(db):
    """Every test here may use the database."""

"""A writer's turn ends with its transaction, however that ends."""

from contextlib import closing, suppress

import pytest
from django.db import Error, OperationalError
from django.db.utils import ConnectionHandler

from config.data.databases import QUEUED_SQLITE, sqlite_options
from config.data.queued_sqlite3.base import turn


@pytest.fixture
def two(tmp_path, django_db_blocker):
    options = sqlite_options() | {"timeout": 0}
    file = {"ENGINE": QUEUED_SQLITE, "NAME": tmp_path / "live.sqlite3", "OPTIONS": options}
    both = ConnectionHandler({"default": dict(file), "other": dict(file)})
    with (
        django_db_blocker.unblock(),
        closing(both["default"]) as one,
        closing(both["other"]) as other,
    ):
        run(one, "CREATE TABLE moves (number UNIQUE)")
        yield one, other


def run(connection, statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)


@pytest.mark.parametrize("ending", ["commit", "rollback", "close"])
def test_a_transaction_keeps_the_turn_until_it_ends(two, ending):
    one, other = two
    run(one, "BEGIN IMMEDIATE")
    run(one, "INSERT INTO moves VALUES (1)")
    with pytest.raises(OperationalError, match="locked"):
        run(other, "INSERT INTO moves VALUES (2)")
    assert turn.locked()
    getattr(one, ending)()
    run(other, "INSERT INTO moves VALUES (2)")
    assert not turn.locked()


@pytest.mark.parametrize("values", ["(1)", "(1) RETURNING number", "(1), (1)", "nonsense"])
def test_a_lone_statement_gives_its_turn_back(two, values):
    with suppress(Error):
        run(two[0], f"INSERT INTO moves VALUES {values}")
    assert not turn.locked()

import gc
import itertools
import os
import shutil

import pytest
from django.core.cache import cache
from django.db import connection, transaction
from django.utils import timezone, translation

from config.server.garbage import NEW_OBJECTS_PER_COLLECTION
from decks.supply import remembering
from guards import rates
from tests.server import Server
from tests.services import MissingProgramError, Postgres, Redis

gc.set_threshold(NEW_OBJECTS_PER_COLLECTION)

STARTS_A_PROGRAM = {"installed", "postgres", "redis", "browser", "mirror"}
# Their tests start programs by themselves, or play, crawl and fuzz at length.
SLOW_PLACES = (
    "tests/config/",
    "tests/scripts/test_check_facts.py",
    "tests/scripts/test_environment.py",
    "tests/static/",
    "tests/decks/audit/",
    "tests/decks/importing/test_fuzz.py",
    "tests/decks/sharing/test_invisibility.py",
    "tests/games/test_random_walk.py",
)


@pytest.fixture(autouse=True)
def default_language_and_zone():
    """A request leaves its own on the thread."""
    translation.deactivate()
    timezone.deactivate()


@pytest.fixture(autouse=True)
def seeded_deals(monkeypatch):
    """Games dealt in the tests' own process come out the same on every run."""
    seeds = (f"secret seed {number}" for number in itertools.count())
    monkeypatch.setattr("games.tables.play.new_seed", seeds.__next__)


@pytest.fixture(autouse=True)
def commits_inside_a_test(monkeypatch):
    """The transaction around a test never commits, so what waits for a commit is done at once."""
    wait = transaction.on_commit

    def on_commit(work, **options):
        is_in_a_test = any(block._from_testcase for block in connection.atomic_blocks)
        return work() if is_in_a_test else wait(work, **options)

    monkeypatch.setattr(transaction, "on_commit", on_commit)


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """A data folder as a first start leaves it, for servers to copy."""
    with Server(tmp_path_factory.mktemp("installed")) as first:
        return first.data


@pytest.fixture
def new_data(installed, tmp_path):
    return shutil.copytree(installed, tmp_path / "data", ignore=shutil.ignore_patterns("*.log"))


@pytest.fixture(scope="session")
def server(installed, tmp_path_factory):
    """Shared between tests. One that kills it, or edits its cards, takes `own_server`."""
    data = tmp_path_factory.mktemp("shared")
    shutil.copytree(installed, data, dirs_exist_ok=True)
    with Server(
        data, SAHRA_THROTTLE="off", DJANGO_SETTINGS_MODULE="tests.hurried_settings"
    ) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
def own_server(new_data):
    with Server(new_data) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


def throwaway(service):
    try:
        with service() as running:
            yield running
    except MissingProgramError as error:
        pytest.skip(f"NO TEST OF SEVERAL WORKERS RAN: {error}")


@pytest.fixture(scope="session")
def postgres():
    yield from throwaway(Postgres)


@pytest.fixture(scope="session")
def redis():
    yield from throwaway(Redis)


@pytest.fixture(scope="session")
def installed_on_postgres(postgres, tmp_path_factory):
    url = postgres.new_database()
    Server(tmp_path_factory.mktemp("first"), DATABASE_URL=url).__enter__().kill()
    return url


@pytest.fixture
def production(postgres, redis, installed_on_postgres):
    """The environment for servers that share a new PostgreSQL database and an empty Redis."""
    redis.empty()
    return {
        "DATABASE_URL": postgres.new_database(like=installed_on_postgres),
        "REDIS_URL": redis.url,
        "SAHRA_SECRET_KEY": "the same on every machine",
    }


@pytest.fixture(autouse=True)
def fresh_limits():
    rates.counters("memory://").storage.reset()
    cache.clear()  # Where allauth counts.
    remembering.kept.cache_clear()  # Ids and revisions come round again in the next test.


def pytest_collection_finish(session):
    """As in a server, the search for garbage skips all that was imported."""
    gc.freeze()


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out servers and slow tests")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        fixtures = set(item.fixturenames)
        if item.get_closest_marker("django_db") or fixtures & {"db", "transactional_db"}:
            item.add_marker("database")
        if fixtures & STARTS_A_PROGRAM or item.nodeid.startswith(SLOW_PLACES):
            item.add_marker("slow")
        # For `--dist=loadgroup`. A file's tests stay on one worker, because they share servers.
        if not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group(item.nodeid.partition("::")[0]))
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"CI skips nothing, but this was skipped: {report.longrepr}"
    return report

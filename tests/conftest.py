import itertools
import os
import shutil

import pytest

from tests.server import Server


@pytest.fixture(autouse=True)
def seeded_deals(monkeypatch):
    """Games dealt in the tests' own process come out the same on every run."""
    monkeypatch.setattr("games.tables.play.new_seed", map(str, itertools.count()).__next__)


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
    with Server(data, SAHRA_THROTTLE="off") as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
def own_server(new_data):
    with Server(new_data) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"CI skips nothing, but this was skipped: {report.longrepr}"
    return report

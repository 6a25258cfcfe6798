"""A data folder that has lost something is never mistaken for a new one."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.faults.audit import connection_to, query
from tests.server import Server, cookie_in, eventually, free_port

DATABASE, KEY = "sahra.sqlite3", "secret_key"


def ruin_a_page(server, table="accounts_token"):
    query(server, "PRAGMA wal_checkpoint(TRUNCATE)")
    [(page,)] = query(server, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    with (server.data / DATABASE).open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


def cut(name):
    return lambda server: (server.data / name).write_bytes(b"")


def delete(name):
    return lambda server: (server.data / name).unlink()


def refusal(server, *command):
    done = server.try_to(*(command or ("serve", "--port", free_port())))
    assert done.returncode == 1
    [message] = done.stderr.splitlines()
    return message


@pytest.fixture(scope="module")
def backed_up(installed, tmp_path_factory):
    data = shutil.copytree(installed, tmp_path_factory.mktemp("backed-up") / "data")
    Server(data).manage("backup")
    return data


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (cut(DATABASE), f"{DATABASE} is empty"),
        (delete(DATABASE), f"{DATABASE} is missing"),
        (cut(KEY), f"{KEY} is empty"),
        (delete(KEY), f"{KEY} is missing"),
        (ruin_a_page, "The database is damaged"),
    ],
)
def test_a_start_names_the_harm_and_the_backup_that_mends_it(backed_up, tmp_path, harm, cause):
    server = Server(shutil.copytree(backed_up, tmp_path / "data"))
    [backup] = server.data.glob("backups/*")
    harm(server)
    message = refusal(server)
    assert (cause in message, f"restore {backup}" in message) == (True, True)
    server.manage("restore", backup)
    assert (server.data / KEY).read_text() == (backed_up / KEY).read_text()
    assert query(server, "PRAGMA quick_check") == [("ok",)]
    assert query(server, "SELECT count(*) > 900 FROM decks_fact") == [(1,)]


def test_a_folder_with_no_inventory_and_no_backup_is_known_by_its_key(new_data):
    (new_data / "in_use").unlink()
    cut(DATABASE)(server := Server(new_data))
    assert "There is no backup" in refusal(server, "clean_up")
    assert (new_data / DATABASE).stat().st_size == 0


def test_a_database_that_was_copied_without_its_key_signs_nobody_out(new_data):
    for name in ("in_use", KEY):
        (new_data / name).unlink()
    assert f"{KEY} is missing" in refusal(Server(new_data), "clean_up")
    assert not (new_data / KEY).exists()


def test_a_database_with_no_tables_is_as_good_as_empty(new_data):
    for part in new_data.glob(f"{DATABASE}*"):
        part.unlink()
    with connection_to(server := Server(new_data)) as blank:
        blank.execute("PRAGMA journal_mode=WAL")
    assert f"{DATABASE} is empty" in refusal(server)


def test_a_command_that_meets_damage_calls_it_that(new_data):
    ruin_a_page(server := Server(new_data), "decks_pack")
    assert "The database is damaged" in refusal(server, "export_cards")


def test_damage_under_a_running_server_fails_its_check_and_is_logged_as_damage(own_server):
    ruin_a_page(own_server, "sqlite_autoindex_accounts_token_1")
    site = httpx.Client(base_url=own_server.url, trust_env=False, timeout=30)
    assert site.get("/api/v1/me/", headers={"Authorization": "Bearer x"}).status_code == 503
    assert "The database is damaged. There is no backup" in own_server.log.read_text()
    eventually(lambda: site.get("/readyz").json() == {"database": "failing"})


def test_two_first_starts_at_once_both_come_up_with_one_key(tmp_path):
    servers = [Server(tmp_path), Server(tmp_path)]
    try:
        with ThreadPoolExecutor() as threads:
            list(threads.map(Server.start, servers))
        first, second = (f"{server.url}/accounts/" for server in servers)
        with httpx.Client(trust_env=False, timeout=30) as browser:
            token = cookie_in(browser.get(servers[0].url).cookies, "csrftoken")
            form = {"name": "Rami", "game": "ohshit", "csrfmiddlewaretoken": token}
            browser.post(servers[0].url, data=form)
            assert [browser.get(page).status_code for page in (first, second)] == [200, 200]
    finally:
        for server in servers:
            server.kill()
    assert servers[0].log.read_text().count("Preparing the database") == 1

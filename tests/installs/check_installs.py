"""Each way to install Sahra, from nothing. These need a package index, so only CI runs them."""

import re
import shutil
import subprocess
import sys

import httpx
import pytest

from tests.games.programs import at_a_table
from tests.server import ROOT, Server


def run(*command):
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)


def plays_a_game(server):
    options = {"deck_size": 3}
    players = at_a_table(server, "bullshit", options=options)
    table = players[0].table
    while table["status"] == "playing":
        table = players[table["view"]["turn"]].move()
    return bool(table["winners"])


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    run("git", "clone", "--quiet", ROOT, folder)
    return folder


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", folder)
    return folder / "bin"


def test_a_fresh_clone_starts_with_one_command_and_then_needs_no_index(clone, tmp_path):
    class Cloned(Server):
        program, folder, serve = (clone / "scripts" / "run",), tmp_path, ()

    with Cloned(tmp_path) as first:
        assert plays_a_game(first)
    assert "Installing requirements.txt" in first.log.read_text()
    first.log.unlink()
    with Cloned(tmp_path, PIP_NO_INDEX="1") as second:
        assert "Installing" not in second.log.read_text()


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_package_works_in_an_empty_folder(source, clone, environment, tmp_path):
    pip = environment / "pip"
    run(pip, "uninstall", "--yes", "--quiet", "sahra")
    if source == "wheel":
        run(pip, "wheel", "--no-deps", "--wheel-dir", tmp_path / "built", clone)
        run(pip, "install", *(tmp_path / "built").glob("*.whl"))
        shutil.rmtree(tmp_path / "built")
    else:
        run(pip, "install", f"git+file://{clone}")

    class Installed(Server):
        program, folder = (environment / "sahra",), tmp_path

    home = tmp_path / "home"
    with Installed(tmp_path, SAHRA_DATA="", HOME=str(home), XDG_DATA_HOME="") as server:
        assert plays_a_game(server)
        site = httpx.Client(base_url=server.url, trust_env=False)
        assert "سهرة مع الأصحاب" in site.get("/", headers={"Accept-Language": "ar"}).text
        assert "Our ruling" in site.get("/rules/betshil/").text
        [font] = re.findall(
            r'"\.\./(vendor/[^"]*arabic[^"]*)"', site.get("/static/css/base.css").text
        )
        for path in (font, "js/table.js", "js/sounds.js", "admin/css/base.css"):
            assert site.get(f"/static/{path}").status_code == 200
        assert "Try it out" in site.get("/api/v1/schema/", timeout=60).text
        assert site.get("/admin/login/").status_code == 200
        assert "Bullshit starter" in server.manage("audit_pack")
    assert list(home.rglob("sahra/sahra.sqlite3"))

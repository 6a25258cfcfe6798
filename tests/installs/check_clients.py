"""Clients generated from the served schema work. Only CI runs this: it needs PyPI and npm."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

HERE = Path(__file__).parent
# In an environment of its own, since it wants another httpx than the tests do.
PYTHON_GENERATOR = "openapi-python-client==0.29.1"
NODE_PACKAGES = ["openapi-typescript@7.13.0", "openapi-fetch@0.17.0", "typescript@5.9.3"]


def run(*command, **options):
    done = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, timeout=300, **options
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.fixture
def folder(server, tmp_path):
    schema = httpx.get(f"{server.url}/api/v1/schema/", trust_env=False, timeout=60)
    (tmp_path / "openapi.json").write_bytes(schema.raise_for_status().content)
    return tmp_path


def test_a_python_client_is_generated_with_no_warning_and_plays_every_game(server, folder):
    programs, uv = folder / "env" / "bin", (sys.executable, "-m", "uv")
    run(*uv, "venv", "--python", sys.executable, programs.parent)
    run(*uv, "pip", "install", "--system-certs", "--python", programs / "python", PYTHON_GENERATOR)
    options = "generate --path openapi.json --meta none --output-path sahra --fail-on-warning"
    inside = {"cwd": folder, "env": os.environ | {"PATH": str(programs)}}
    assert "warning" not in run("openapi-python-client", *options.split(), **inside).lower()
    shutil.copy(HERE / "clients" / "play.py", folder)
    said = run("python", "play.py", server.url, **inside).splitlines()
    assert said[0] == "pack: 3 cards"
    assert sorted(said[1:]) == [
        f"{game}: finished" for game in ("betshil", "blitz", "bluff", "bullshit", "ohshit")
    ]


def test_a_typescript_client_is_generated_with_no_warning_compiles_and_moves(server, folder):
    quietly = ["--silent", "--no-audit", "--no-fund", "--ignore-scripts"]
    run("npm", "install", *quietly, "--prefix", folder, *NODE_PACKAGES)
    programs = folder / "node_modules" / ".bin"
    said = run(programs / "openapi-typescript", "openapi.json", "-o", "sahra.ts", cwd=folder)
    assert len(said.splitlines()) == 2, said  # Its version, and the file that it wrote.
    shutil.copy(HERE / "clients" / "move.mts", folder)
    run(programs / "tsc", "--strict", "--module", "nodenext", "move.mts", cwd=folder)
    assert run("node", "move.mjs", server.url, cwd=folder).split() == ["played"]

"""The pinned set installs everywhere with no compiler. Only CI runs this: it needs an index."""

import os
import re
import subprocess
import sys

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from scripts.python_range import NEWEST, OLDEST
from tests.config.server.test_compression import check_compression
from tests.server import ROOT, Server

PYTHONS = [f"3.{minor}" for minor in range(OLDEST[1], NEWEST[1] + 1)]
SYSTEMS = [
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
]
NOT_PROMISED = {("aarch64-pc-windows-msvc", "3.11")}


def pins(text):
    wanted = (Requirement(line) for line in text.splitlines() if line and line[0] != "#")
    return {f"{canonicalize_name(each.name)}{each.specifier}" for each in wanted}


@pytest.mark.parametrize(
    ("system", "python"), [(s, p) for s in SYSTEMS for p in PYTHONS if (s, p) not in NOT_PROMISED]
)
def test_the_whole_set_is_pinned_and_has_wheels(system, python):
    options = "--only-binary :all: --no-annotate --no-header --system-certs requirements.txt"
    target = ["--python-platform", system, "--python-version", python]
    # The index is asked only when uv's cache falls short, since asking again can take seconds.
    for reach in (["--offline"], []):
        done = subprocess.run(
            [sys.executable, "-m", "uv", "pip", "compile", *reach, *target, *options.split()],
            cwd=ROOT,
            env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": "12.0", "UV_PYTHON_DOWNLOADS": "never"},
            capture_output=True,
            text=True,
        )
        if done.returncode == 0:
            break
    assert done.returncode == 0, done.stderr
    resolved = pins(done.stdout)
    assert len(resolved) > 50
    assert resolved - pins((ROOT / "requirements.txt").read_text()) == set()


def test_the_versions_that_other_systems_get_serve_and_keep_the_limits(new_data, tmp_path):
    """An Intel Mac's differ the most. Every other system has either its version or ours."""
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    wanted = [Requirement(line) for line in lines if line and line[0] != "#"]
    mac = {"sys_platform": "darwin", "platform_machine": "x86_64"}
    theirs = [
        f"{each.name}{each.specifier}"
        for each in wanted
        if each.marker and each.marker.evaluate(mac) and not each.marker.evaluate()
    ]
    assert any(pin.startswith("autobahn") for pin in theirs)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target"]
    subprocess.run([*pip, tmp_path / "mac", *theirs], check=True)
    check_compression(Server(new_data, "--server", "daphne", PYTHONPATH=str(tmp_path / "mac")))


def test_what_windows_gets_serves_without_uvloop(new_data, tmp_path):
    (tmp_path / "uvloop.py").write_text("raise ImportError")
    check_compression(Server(new_data, "--server", "uvicorn", PYTHONPATH=str(tmp_path)))


def test_the_readme_and_the_package_name_these_pythons():
    assert f"Python {PYTHONS[0]} to {PYTHONS[-1]}" in (ROOT / "README.md").read_text()
    required = re.search('requires-python = "(.*)"', (ROOT / "pyproject.toml").read_text())[1]
    assert required == f">={PYTHONS[0]},<3.{NEWEST[1] + 1}"

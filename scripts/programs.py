"""Finds the programs that the tests need, and installs them where it can."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from pathlib import Path

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def find_chromium() -> str | None:
    """None leaves it to Playwright's own copy, if there is one."""
    found = (shutil.which(name) for name in CHROMIUM_NAMES)
    return os.environ.get("SAHRA_CHROMIUM") or next(filter(None, found), None)


def find_postgres(program: str) -> str | None:
    """Debian keeps PostgreSQL's server programs off the PATH."""
    copies = Path("/usr/lib/postgresql").glob(f"*/bin/{program}")
    newest = max(copies, key=lambda path: float(path.parts[-3]), default=None)
    return str(newest) if newest else shutil.which(program)


def install_services() -> None:
    found = {
        "postgresql": find_postgres("initdb"),
        "redis-server": shutil.which("redis-server"),
        "caddy": shutil.which("caddy"),
        "gettext": shutil.which("xgettext"),
    }
    missing = [package for package, path in found.items() if not path]
    if missing and not apt_install(*missing):
        print(f"Some tests need {', '.join(missing)}, and will be skipped.", file=sys.stderr)


def apt_install(*packages: str) -> bool:
    if not shutil.which("apt-get") or os.geteuid() != 0:
        return False
    print(f"Installing {', '.join(packages)}…", file=sys.stderr)
    quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    apt = ["apt-get", "-qq", "-o", "DPkg::Lock::Timeout=300"]  # Another install may be running.
    commands = ([*apt, "update"], [*apt, "install", "-y", *packages])
    return not any(subprocess.call(c, env=quiet, stdout=subprocess.DEVNULL) for c in commands)


def install_chromium() -> None:
    from environment import PYTHON

    if find_chromium() or apt_install("chromium", "fonts-noto-core", "fonts-noto-color-emoji"):
        return
    if subprocess.call([str(PYTHON), "-m", "playwright", "install", "chromium"]):
        print("No Chromium: install it, or name it in SAHRA_CHROMIUM.", file=sys.stderr)

"""Finds the programs that the tests need, and installs them where it can."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from pathlib import Path

# The shell is the same engine without the windows, and takes half the time.
SHELL = "chromium-headless-shell"
CHROMIUM_NAMES = (SHELL, "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# What no system package supplies is kept inside the environment, and goes when that does.
TOOLS = Path(__file__).resolve().parent.parent / ".venv" / "tools"
COMPAT_DATA_VERSION = "8.1.9"
COMPAT_DATA_HOME = TOOLS / f"compat-data-{COMPAT_DATA_VERSION}"
COMPAT_DATA = COMPAT_DATA_HOME / "node_modules" / "@mdn" / "browser-compat-data" / "data.json"
BIOME_VERSION = "2.6.12"
BIOME = TOOLS / f"biome-{BIOME_VERSION}" / "node_modules" / ".bin" / "biome"


def find_chromium() -> str | None:
    """None leaves it to Playwright's own copy, if there is one."""
    found = (shutil.which(name) for name in CHROMIUM_NAMES)
    return os.environ.get("SAHRA_CHROMIUM") or next(filter(None, found), None)


def find_firefox() -> str | None:
    return shutil.which("firefox-esr") or shutil.which("firefox")


def find_geckodriver() -> str | None:
    return shutil.which("geckodriver") or shutil.which("geckodriver", path=TOOLS / "gecko" / "bin")


def find_webkit() -> str | None:
    """WebKitGTK's own small browser, which Debian keeps off the PATH."""
    return next(map(str, sorted(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))), None)


def find_postgres(program: str) -> str | None:
    """Debian keeps PostgreSQL's server programs off the PATH."""
    copies = Path("/usr/lib/postgresql").glob(f"*/bin/{program}")
    newest = max(copies, key=lambda path: float(path.parts[-3]), default=None)
    return str(newest) if newest else shutil.which(program)


def find_pgbouncer() -> str | None:
    return shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


def install_services() -> None:
    found = {
        "postgresql": find_postgres("initdb"),
        "redis-server": shutil.which("redis-server"),
        "pgbouncer": find_pgbouncer(),
        "caddy": shutil.which("caddy"),
        "curl": shutil.which("curl"),
        "gcc": shutil.which("cc"),
        "gettext": shutil.which("xgettext"),
    }
    missing = [package for package, path in found.items() if not path]
    if missing and not apt_install(*missing):
        print(f"Some tests need {', '.join(missing)}, and will be skipped.", file=sys.stderr)
    install_other_browsers()
    install_compat_data()


def install_other_browsers() -> None:
    found = {
        "webkit2gtk-driver": shutil.which("WebKitWebDriver"),
        "xvfb": shutil.which("Xvfb"),
        "firefox-esr": find_firefox(),
    }
    missing = [package for package, path in found.items() if not path]
    if missing and not apt_install(*missing, extras=False):
        print(f"Some tests need {', '.join(missing)}, and will be skipped.", file=sys.stderr)
    if not find_geckodriver() and shutil.which("micromamba"):
        create = ["micromamba", "create", "--quiet", "--yes", "--prefix", str(TOOLS / "gecko")]
        subprocess.call([*create, "--channel", "conda-forge", "geckodriver"])
    if not find_geckodriver():
        print("The tests in Firefox need geckodriver, and will be skipped.", file=sys.stderr)


def install_compat_data() -> None:
    """MDN's tables of what each browser can do. They are published only on npm."""
    if not npm_install(f"@mdn/browser-compat-data@{COMPAT_DATA_VERSION}", COMPAT_DATA):
        print("The check of old browsers needs npm, and will be skipped.", file=sys.stderr)


def install_biome() -> None:
    if not npm_install(f"@biomejs/biome@{BIOME_VERSION}", BIOME):
        sys.exit("Formatting styles and scripts needs npm.")


def npm_install(package: str, wanted: Path) -> bool:
    """`wanted` is a file of the package, under a folder of its own in TOOLS."""
    if not wanted.exists() and not shutil.which("npm"):
        apt_install("npm", extras=False)
    if not wanted.exists() and (npm := shutil.which("npm")):
        quietly = ["--silent", "--no-audit", "--no-fund", "--ignore-scripts"]
        home = TOOLS / wanted.relative_to(TOOLS).parts[0]
        subprocess.call([npm, "install", *quietly, "--prefix", str(home), package])
    return wanted.exists()


def apt_install(*packages: str, extras: bool = True) -> bool:
    if not shutil.which("apt-get") or os.geteuid() != 0:
        return False
    print(f"Installing {', '.join(packages)}…", file=sys.stderr)
    quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    apt = ["apt-get", "-qq", "-o", "DPkg::Lock::Timeout=300"]  # Another install may be running.
    install = [*apt, "install", "-y", *([] if extras else ["--no-install-recommends"])]
    commands = ([*apt, "update"], [*install, *packages])
    return not any(subprocess.call(c, env=quiet, stdout=subprocess.DEVNULL) for c in commands)


def install_chromium() -> None:
    from environment import PYTHON

    if os.environ.get("SAHRA_CHROMIUM") or shutil.which(SHELL):
        return
    fonts = ("fonts-noto-core", "fonts-noto-color-emoji")
    if apt_install(SHELL, *fonts) or find_chromium() or apt_install("chromium", *fonts):
        return
    if subprocess.call([str(PYTHON), "-m", "playwright", "install", "chromium"]):
        print("No Chromium: install it, or name it in SAHRA_CHROMIUM.", file=sys.stderr)

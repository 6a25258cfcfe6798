"""Makes and fills `.venv`. It runs before anything is installed, on whatever Python there is."""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def prepare(*requirements: str) -> None:
    """Installs a requirements file only if it has changed, so later starts need no network."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Sahra needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if not PYTHON.exists() or not any(PYTHON.parent.glob("pip*")):
        say("Making a Python environment in .venv…")
        if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
            sys.exit("Could not make .venv. On Debian or Ubuntu, install python3-venv.")
    for name in requirements:
        wanted = hashlib.sha256((ROOT / name).read_bytes()).hexdigest()
        stamp = VENV / f"{name}.installed"
        if not stamp.exists() or stamp.read_text() != wanted:
            install(name)
            stamp.write_text(wanted)


def install(name: str) -> None:
    say(f"Installing {name}. This needs the internet, and happens only once…")
    command = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "-r", name]
    output = []
    with subprocess.Popen(
        command, cwd=ROOT, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as pip:
        for line in pip.stdout or ():
            output.append(line)
            if line.startswith(("Collecting", "Installing")):
                say("  " + line.split(" (from")[0].split(":")[0].strip())
    if pip.returncode:
        sys.exit("".join(output[-10:]) + f"Could not install {name}. Is the internet reachable?")


def say(progress: str) -> None:
    print(progress, file=sys.stderr, flush=True)


def become(*arguments: str) -> None:
    """Hand this process over to the environment's Python, so that signals reach it."""
    command = [str(PYTHON), *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)

"""Update locale/ from the source and compile it. It needs GNU gettext.

Run it as `.venv/bin/python -m scripts.translations`, translate what it lists, and run it again.
"""

import os
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path

import jinja2
from django.utils.translation.template import templatize
from jinja2.ext import extract_from_ast

ROOT = Path(__file__).resolve().parent.parent
LOCALE = ROOT / "locale"
SOURCES = ("accounts", "config", "decks", "games", "guards", "templates")
SUFFIXES = (".py", ".html", ".txt", ".jinja")
STARTER_PACKS = ROOT / "decks" / "starter"
PLAIN = {**os.environ, "LC_ALL": "C"}
KEYWORDS = (
    "gettext_lazy",
    "gettext_noop",
    "ngettext_lazy:1,2",
    "pgettext:1c,2",
    "pgettext_lazy:1c,2",
    "npgettext:1c,2,3",
)


def catalogues() -> list[Path]:
    return sorted(LOCALE.glob("*/LC_MESSAGES/django.po"))


def as_python(path: Path) -> str:
    """xgettext reads neither kind of template, so both are rewritten as calls."""
    text = path.read_text()
    if path.suffix == ".jinja":
        calls = extract_from_ast(jinja2.Environment().parse(text), babel_style=False)
        return "\n".join(f"{function}{tuple(strings)!r}" for _, function, strings in calls)
    if path.suffix == ".toml":  # The starter packs, which the lobby shows in each language.
        packs = tomllib.loads(text).values()
        return "\n".join(f"_({words!r})" for pack in packs for words in pack.values())
    return text if path.suffix == ".py" else templatize(text)


def source_files() -> Iterator[Path]:
    for folder in SOURCES:
        for path in sorted((ROOT / folder).rglob("*")):
            if path.suffix in SUFFIXES and "migrations" not in path.parts:
                yield path
    yield from sorted(STARTER_PACKS.rglob("*.toml"))


def extract(folder: Path) -> Path:
    """Write every string in the source to a template in `folder`."""
    names = []
    for path in source_files():
        names.append(path.relative_to(ROOT))
        (folder / names[-1]).parent.mkdir(parents=True, exist_ok=True)
        (folder / names[-1]).write_text(as_python(path))
    options = ["--language=Python", "--from-code=UTF-8", "--add-location=file", "-o", "all.pot"]
    keywords = [f"--keyword={keyword}" for keyword in KEYWORDS]
    subprocess.run(["xgettext", *options, *keywords, *names], cwd=folder, check=True)
    return folder / "all.pot"


def problems(catalogue: Path, template: Path, compiled: Path) -> str:
    """Compile the catalogue, and say what is missing from it or has the wrong placeholders."""
    commands: list[list[str | Path]] = [
        ["msgcmp", "--no-fuzzy-matching", catalogue, template],
        ["msgfmt", "--check-format", catalogue, "-o", compiled],
    ]
    runs = [
        subprocess.run(command, capture_output=True, text=True, env=PLAIN) for command in commands
    ]
    lines = [line for run in runs if run.returncode for line in run.stderr.splitlines(True)]
    return "".join(line for line in lines if "warning" not in line)


def update() -> str:
    with tempfile.TemporaryDirectory() as folder:
        template, found = extract(Path(folder)), ""
        for catalogue in catalogues():
            merge = ["msgmerge", "--quiet", "--no-fuzzy-matching", "--no-wrap"]
            subprocess.run([*merge, catalogue, template, "-o", catalogue], check=True)
            tidy = ["msgattrib", "--no-obsolete", "--no-wrap", "--add-location=file"]
            subprocess.run([*tidy, catalogue, "-o", catalogue], check=True)
            found += problems(catalogue, template, catalogue.with_suffix(".mo"))
        return found


if __name__ == "__main__":
    sys.exit(update() or None)

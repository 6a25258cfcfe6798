"""Noticing that the data folder has lost something, and saying how to get it back."""

import os
from pathlib import Path

from config.data.folder import DATABASE, IN_CHECKOUT, KEY, read_key, taking_turns

# Lists the files that a start has found here, so that a later one knows if they have gone.
INVENTORY = "in_use"
# Set by `restore`, which has to run in a folder that anything else would refuse.
RESTORING = "SAHRA_RESTORING"
# How SQLite says that its file is damaged.
SYMPTOMS = ("database disk image is malformed", "file is not a database", "malformed database")


def way_back(folder: Path) -> str:
    backups = sorted(folder.glob("backups/*.zip"), key=lambda path: path.stat().st_mtime)
    command = "manage.py restore" if IN_CHECKOUT else "sahra restore"
    if not backups:
        return (
            f"There is no backup in {folder / 'backups'}. If you have one elsewhere, stop the "
            f"server and run `{command} FILE`, with SAHRA_DATA={folder}."
        )
    return (
        f"To go back to the latest backup, stop the server and run `{command} {backups[-1]}`, "
        f"with SAHRA_DATA={folder}."
    )


def damaged(folder: Path) -> str:
    return f"The database is damaged. {way_back(folder)}"


def size_of(path: Path) -> int | None:
    return path.stat().st_size if path.exists() else None


def inventory(folder: Path) -> set[str]:
    path = folder / INVENTORY
    return set(path.read_text("utf-8", "replace").split()) if path.exists() else set()


def take_inventory(folder: Path) -> None:
    found = {name for name in (DATABASE, KEY) if size_of(folder / name)}
    if not found <= inventory(folder):
        (folder / INVENTORY).write_text("\n".join(sorted(found | inventory(folder))), "utf-8")


def had_a_database(folder: Path) -> bool:
    return DATABASE in inventory(folder) or any(folder.glob("backups/*.zip"))


def lost_database(folder: Path, state: str) -> SystemExit:
    return SystemExit(
        f"The database {folder / DATABASE} is {state}, but this folder has been used before. "
        f"{way_back(folder)} To start afresh, choose another folder with --data or SAHRA_DATA."
    )


def require_database(folder: Path) -> None:
    """Before anything opens it, since SQLite would make a new one and delete the old one's log."""
    if size_of(folder / DATABASE) or RESTORING in os.environ:
        return
    with taking_turns(folder):  # Another start may be making it.
        size = size_of(folder / DATABASE)
        was_cut = size == 0 and (folder / KEY).exists()
        if not size and (was_cut or had_a_database(folder) or size_of(folder / f"{DATABASE}-wal")):
            raise lost_database(folder, "missing" if size is None else "empty")


def require_key(folder: Path) -> None:
    path = folder / KEY
    if RESTORING in os.environ or read_key(folder):
        return
    if path.exists() or KEY in inventory(folder) or size_of(folder / DATABASE):
        raise SystemExit(
            f"The secret key {path} is {'empty' if path.exists() else 'missing'}. "
            "If this install's key was in SAHRA_SECRET_KEY, set that again. "
            f"Every backup holds a copy, as {KEY} in its zip file. {way_back(folder)} "
            "Or put 50 random letters in that file, which signs everyone out, guests for good."
        )


def require_no_change_of_key(folder: Path, given: str) -> None:
    """Releases 1 and 2 ignored a key that starts with $, and made one in the folder."""
    if given.startswith("$") and read_key(folder) not in ("", given):
        raise SystemExit(
            f"This install's key is in {folder / KEY}, and not in SAHRA_SECRET_KEY. Unset that "
            f"variable to keep everyone signed in. Deleting {KEY} signs guests out for good."
        )

"""A backup is one zip file: the database, and the secret key that its sessions depend on."""

import zlib
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from config.data.backups import postgresql, sqlite
from config.data.folder import KEY, put_in_place, write_key

DRAFT = ".unfinished-"


def engine() -> ModuleType:
    return postgresql if connection.vendor == "postgresql" else sqlite


def new_path(occasion: str, folder: Path | None = None) -> Path:
    if folder is None:
        folder = settings.DATA_DIR / "backups"
        folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{occasion}-{timezone.now():%Y%m%d-%H%M%S-%f}.zip"


def back_up(path: Path) -> Path:
    if path.exists():
        raise CommandError(f"{path} already exists.")
    try:
        # Made aside and then moved, so that a file with this name is always whole.
        with TemporaryDirectory(prefix=DRAFT, dir=path.parent) as scratch:
            copy, draft = Path(scratch, engine().FILE_NAME), Path(scratch, "draft.zip")
            engine().dump(copy)
            draft.touch(mode=0o600)
            with ZipFile(draft, "w", ZIP_DEFLATED) as archive:
                archive.write(copy, copy.name)
                archive.writestr(KEY, settings.SECRET_KEY)
            return put_in_place(draft, path)
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from None


def restore(path: Path) -> list[str]:
    """Returns what the operator should know."""
    with TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
        copy, key = unpack(path, scratch)
        engine().check(copy)
        notes = []
        if engine().holds_data():
            notes.append(f"What was there is in {back_up(new_path('before-restore'))}")
        engine().load(copy)
        if key != settings.SECRET_KEY:
            write_key(settings.DATA_DIR, key)
            notes.append(
                "The backup has another secret key, which is now in the data folder. "
                "Restart the server, without SAHRA_SECRET_KEY, to keep its players signed in."
            )
    return notes


def unpack(path: Path, folder: str) -> tuple[Path, str]:
    try:
        with ZipFile(path) as archive:
            [name] = set(archive.namelist()).intersection(engine().FILE_NAMES)
            return Path(archive.extract(name, folder)), archive.read(KEY).decode()
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from None
    except (BadZipFile, KeyError, ValueError, zlib.error):
        problem = f"{path} is not a whole Sahra backup of a {connection.display_name} database."
        raise CommandError(problem) from None

"""The data folder, which holds the database and the secret key."""

import os
import secrets
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

ROOT = Path(__file__).resolve().parents[2]
IN_CHECKOUT = (ROOT / "manage.py").exists()
DATABASE, KEY = "sahra.sqlite3", "secret_key"


def data_folder() -> Path:
    """Find the folder and make sure that it can be written to, or exit saying why not."""
    default = ROOT / "data" if IN_CHECKOUT else platformdirs.user_data_path("sahra")
    folder = Path(os.environ.get("SAHRA_DATA") or default).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise SystemExit(
            f"Cannot write to the data folder {folder} ({error.strerror}): "
            "choose another with --data or SAHRA_DATA."
        ) from None
    return folder


@contextmanager
def taking_turns(folder: Path) -> Iterator[None]:
    """Processes that start together on one folder prepare it one at a time."""
    lock = FileLock(folder / "start.lock", is_singleton=True)
    try:
        lock.acquire(timeout=1)
    except Timeout:
        print(f"Waiting for another Sahra to finish preparing {folder}…", file=sys.stderr)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def read_key(folder: Path) -> str:
    """A power cut can leave a file full of zeros, which is as good as empty."""
    path = folder / KEY
    return path.read_text("utf-8", "replace").replace("\0", "").strip() if path.exists() else ""


def secret_key(folder: Path) -> str:
    if not (folder / KEY).exists():
        with taking_turns(folder):
            if not (folder / KEY).exists():
                write_key(folder, secrets.token_urlsafe(50))
    # Only `restore` gets this far with an empty file, and it brings a key of its own.
    return read_key(folder) or secrets.token_urlsafe(50)


def write_key(folder: Path, key: str) -> None:
    """Written aside and then moved, so that a crash cannot leave half a key."""
    with tempfile.NamedTemporaryFile(dir=folder, delete=False) as draft:
        draft.write(key.encode())
    put_in_place(Path(draft.name), folder / KEY)


def put_in_place(draft: Path, path: Path) -> Path:
    """Flushes the file and then its new name, so that a power cut leaves all of it or none."""
    flush(draft)
    draft.replace(path)
    if os.name == "posix":  # Windows cannot open a folder.
        flush(path.parent)
    return path


def flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":  # There, `fsync` stops at the drive's own cache.
            import fcntl

            with suppress(OSError):  # A network drive has no such thing.
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)

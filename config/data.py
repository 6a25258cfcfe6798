"""The data folder, which holds the database and the secret key."""

import os
import secrets
import tempfile
from pathlib import Path

import platformdirs

ROOT = Path(__file__).resolve().parent.parent
IN_CHECKOUT = (ROOT / "manage.py").exists()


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


def secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    if not path.exists():
        # Written aside and then moved, so that a crash cannot leave half a key.
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        Path(draft.name).replace(path)
    return path.read_text().strip()

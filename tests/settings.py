"""The real settings, on a throwaway data folder."""

import os
import tempfile

scratch = tempfile.TemporaryDirectory(prefix="sahra-tests-")
os.environ["SAHRA_DATA"] = scratch.name

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, because threads lock each other out of an in-memory database.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

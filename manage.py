#!/usr/bin/env python3
"""Django's management commands, for a checkout."""

import os
import sys
from pathlib import Path

ENVIRONMENT = Path(__file__).resolve().parent / ".venv"

if __name__ == "__main__":
    python = ENVIRONMENT / "bin" / "python"
    if sys.prefix == sys.base_prefix and python.exists():
        # Started outside any environment: use the one that scripts/run made.
        os.execv(python, [str(python), *sys.argv])

    from config.cli import main

    main()

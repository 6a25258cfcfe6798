"""A slow disk, and a power cut that drops whatever was written to a file and not flushed."""

import shutil
import subprocess
import sys
from pathlib import Path

from tests.services import required


def slow_disk(scratch, flush_ms):
    """The environment for a program whose every flush takes that much longer."""
    compiler = required((sys.platform == "linux" and shutil.which("cc")) or None, "cc, on Linux")
    library, source = Path(scratch, "disk.so"), Path(__file__).with_suffix(".c")
    subprocess.run([compiler, "-shared", "-fPIC", "-o", library, source], check=True)
    return {"LD_PRELOAD": str(library), "DISK_FLUSH_MS": str(flush_ms)}


class Disk:
    """Each flush copies its file to the platter, under the number of its inode."""

    def __init__(self, folder, scratch, flush_ms=20):
        self.folder, self.platter = folder, scratch / "platter"
        self.platter.mkdir()
        self.environment = slow_disk(scratch, flush_ms) | {"DISK_PLATTER": str(self.platter)}
        for file, flushed in self.files():
            shutil.copyfile(file, flushed)

    def files(self):
        found = (path for path in self.folder.rglob("*") if path.is_file())
        return [(f, self.platter / str(f.stat().st_ino)) for f in found if f.suffix != ".log"]

    def cut_power(self):
        """Once every program that writes here is dead."""
        for file, flushed in self.files():
            file.write_bytes(flushed.read_bytes() if flushed.exists() else b"")

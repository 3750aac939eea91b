"""A file system that can really be filled. Only someone who may mount one has it."""

import contextlib
import os
import subprocess

import pytest


class Disk:
    """It stands for its database's path, and keeps a server's log elsewhere."""

    def __init__(self, folder):
        self.folder = folder

    def __str__(self):
        return str(self.folder / "games.db")

    def with_suffix(self, suffix):
        return self.folder.with_suffix(suffix)

    def fill(self, leaving=0):
        filler = self.folder / "filler"
        with contextlib.suppress(OSError), filler.open("ab", buffering=0) as file:
            while True:
                file.write(bytes(65_536))
        assert os.statvfs(self.folder).f_bavail == 0
        os.truncate(filler, filler.stat().st_size - leaving)

    def make_room(self):
        (self.folder / "filler").unlink()


@contextlib.contextmanager
def small_disk(folder, size):
    folder.mkdir()
    try:
        mount = ["mount", "-t", "tmpfs", "-o", f"size={size}", "tmpfs", folder]
        subprocess.run(mount, check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("This user cannot mount a small file system.")
    try:
        yield Disk(folder)
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)

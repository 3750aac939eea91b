"""Starting a server, and reading its use of the processor and of memory from outside."""

import contextlib
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

WORK = Path(__file__).with_name("work")
"""Git ignores it. Databases go here, since the temporary folder may not be on a disk."""

PEER = "boardgame.io@0.50.2"
_PEERS_FILE_STORE = "node-persist@3.1.0"  # later ones can hold a write back for a second


class Server:
    def __init__(self, *command: str | Path, **variables: str) -> None:
        _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65_536), most_files))
        began = time.perf_counter()
        self._process = psutil.Popen(command, stdout=subprocess.PIPE, env=os.environ | variables)
        self.port = int(re.search(rb"127\.0\.0\.1:(\d+)", self._process.stdout.readline())[1])
        self.seconds_to_start = time.perf_counter() - began

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *_: object) -> None:
        self._process.terminate()
        self._process.communicate()

    def processor_seconds(self) -> float:
        """Of all its threads, in the kernel too, but not of the bots' processes."""
        return sum(self._process.cpu_times()[:2])

    def megabytes(self) -> float:
        return self._process.memory_info().rss / 1e6


@contextlib.contextmanager
def new_database() -> Iterator[Path]:
    WORK.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=WORK) as folder:
        yield Path(folder) / "games.db"


def witchtable(database: Path) -> Server:
    flags = ("--no-browser", "--port", "0", "--visitor-limits", "off", "--database", database)
    return Server(sys.executable, "-m", "witchtable", "serve", *flags)


def boardgame_io(folder: Path | None = None) -> Server:
    """In memory, or saving to a folder with its FlatFile store.

    For each move, FlatFile writes the match's state, metadata and whole log again, in place. It
    never syncs, and players are told of the move before the writes begin. So a game outlives a
    restart, but a crash can lose a move that was seen, or leave half a file.
    """
    modules = WORK / "node_modules"
    if not (modules / "node-persist").exists():
        WORK.mkdir(exist_ok=True)
        flags = ("--no-package-lock", "--ignore-scripts", "--no-audit", "--loglevel=error")
        packages = (PEER, _PEERS_FILE_STORE)
        subprocess.run(["npm", "install", *flags, "--prefix", WORK, *packages], check=True)
    variables = {"NODE_PATH": str(modules), "FLATFILE_DIR": str(folder or "")}
    return Server("node", Path(__file__).with_name("peer.cjs"), NODE_ENV="production", **variables)

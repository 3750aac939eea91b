"""A package that is unpacked only when something first imports it, as NumPy is."""

import sys
from collections.abc import Callable

from witchtable.tables.background import WorkFailed


class OnDemand:
    """For the front of `sys.meta_path`. It finds nothing, but readies the folder for the rest."""

    def __init__(self, package: str, unpack: Callable[[], None]) -> None:
        self._package, self._unpack, self._unpacked = package, unpack, False

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name != self._package or self._unpacked:
            return
        try:
            self._unpack()
        except Exception as error:  # the browser's own, as Pyodide wraps it
            raise WorkFailed("The bots have not reached this device yet.") from error
        self._unpacked = True


def offer(package: str, unpack: Callable[[], None]) -> None:
    sys.meta_path.insert(0, OnDemand(package, unpack))

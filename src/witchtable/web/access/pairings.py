"""Which keys are one person's. Here each key stands alone; a server can pair them."""

import asyncio
from contextlib import AbstractContextManager, nullcontext

from witchtable.tables.keys import Visitor


class Pairings:
    def visitor(self, key_hash: str) -> Visitor:
        """Raises `NotAllowed` for a device that has been removed."""
        return Visitor(key_hash)

    def is_owner(self, key_hash: str) -> bool:
        return False

    def is_removed(self, key_hash: str) -> bool:
        return False

    def watching(self, visitor: Visitor) -> AbstractContextManager[asyncio.Event]:
        """The event is set once their key no longer opens just what it did."""
        return nullcontext(asyncio.Event())

"""What can go wrong with a store."""

from witchtable.core.errors import WitchtableError


class StoreError(WitchtableError):
    """The saved games cannot be read or written. Nothing was changed."""


class RefusedChange(StoreError):
    """The store is in order, but would not take this one change."""


class DamagedStore(StoreError):
    """The database's file is corrupt, or is no database."""


class LockedOut(StoreError):
    """Another program has held its lock for too long."""


class NoRoom(StoreError):
    """The disk is full."""


class NoSuchTable(WitchtableError):
    pass

"""What can go wrong with a table, as opposed to a game."""

from witchtable.core.errors import WitchtableError


class StoreError(WitchtableError):
    """The saved games cannot be read or written. Nothing was changed."""


class RefusedChange(StoreError):
    """The store is in order, but would not take this one change."""


class DamagedStore(StoreError):
    """The database's file is corrupt, or is no database."""


class NoSuchTable(WitchtableError):
    pass


class StaleMove(WitchtableError):
    """The table has moved on since this move was chosen. Nothing was changed."""


class NotAllowed(WitchtableError):
    """This person may not do or see that."""


class BrokenTable(WitchtableError):
    """A stored game no longer replays. It can still be exported and deleted."""


class NoHint(WitchtableError):
    """The bots' worker failed, through no fault of the player's."""

"""Everything that can go wrong, each with a message fit to show a player."""


class WitchtableError(Exception):
    """The base of every error that Witchtable raises on purpose."""


class MalformedMove(WitchtableError):
    """This is no move of the game at all: an unknown `do`, a missing key, a wrong type."""


class IllegalMove(WitchtableError):
    """This is a move of the game, but the rules do not allow it now."""


class BadOptions(WitchtableError):
    """No game can start like this: an unknown game, option or spell set."""


class NoSuchSeat(WitchtableError):
    """The table has no such seat."""


class BadFile(WitchtableError):
    """A file cannot be read or written."""


class BadRecord(BadFile):
    """A record is no legal game. `move` counts from 1, or is None if no move is at fault."""

    def __init__(self, cause: str, move: int | None = None) -> None:
        super().__init__(cause if move is None else f"Move {move}: {cause}")
        self.move = move

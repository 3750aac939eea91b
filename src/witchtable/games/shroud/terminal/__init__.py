"""Death Shroud at the terminal."""

from witchtable.games.shroud.terminal.game import Terminal

__all__ = ["Terminal"]

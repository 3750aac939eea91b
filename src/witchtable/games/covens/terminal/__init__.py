"""Curses & Covens at the terminal."""

from witchtable.games.covens.terminal.game import Terminal

__all__ = ["Terminal"]

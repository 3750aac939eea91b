"""Curses & Covens at the terminal."""

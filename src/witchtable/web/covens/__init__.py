"""Curses & Covens in the browser."""

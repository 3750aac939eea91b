"""Bots for Curses & Covens. Each gets its seat's `Sight` and a random generator, nothing more."""

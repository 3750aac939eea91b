"""Curses & Covens for OpenSpiel and PettingZoo."""

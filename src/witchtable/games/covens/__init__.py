"""Curses & Covens, by Samara Jethwa and David Walsh: one Witch Hunter against the towns."""

"""Putting a server under load: Witchtable, or its peer boardgame.io."""

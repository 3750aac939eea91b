"""Finds puzzles in seeded self-play, proves them, and writes their reasoning."""

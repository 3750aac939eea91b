"""Fits the `cunning` bot's networks: `make fit`. docs/cunning.md gives the method."""

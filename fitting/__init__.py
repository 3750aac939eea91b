"""Fits the `cunning` bot's networks by self-play: `make fit`. docs/bots.md gives the method."""

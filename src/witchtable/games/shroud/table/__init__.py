"""The game at a table: what its players may do there, in a browser or at a terminal."""

"""The `cunning` bot. docs/bots.md says how its parts fit together."""

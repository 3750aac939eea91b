"""The `cunning` bot. docs/cunning.md says how its parts fit together."""

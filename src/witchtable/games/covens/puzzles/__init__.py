"""Puzzles from real games. `tools/mining/` finds them, and these modules only show them."""

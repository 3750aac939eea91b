"""Fuzzers, for `make fuzz`. What they find becomes an ordinary test."""

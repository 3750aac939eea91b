"""Guided starts. Each is a record, and a TOML file of what the coach says along the way."""

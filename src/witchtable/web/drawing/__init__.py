"""Turning a snapshot into a page, and a change into new regions of it."""

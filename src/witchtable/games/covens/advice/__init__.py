"""Hints, odds and reviews. Each is made of claims, which `wording/` puts into sentences."""

"""Studying the games: simulation, review, and adapters for research."""

"""Telling people of their turn by Web Push, while their browsers are closed."""

"""Keeping tables: the store, its databases, migrations and backups."""

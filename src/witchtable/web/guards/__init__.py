"""What stands between a visitor and the routes: checks, limits and the passphrase."""

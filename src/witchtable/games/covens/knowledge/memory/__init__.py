"""What the table remembers of a round for one seat. It reads that seat's history and no more."""

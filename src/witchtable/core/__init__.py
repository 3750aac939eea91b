"""What every game shares: the rules protocol, the game in play, records, notes and errors."""

"""What every game shares: the rules protocol, chance, records and errors."""

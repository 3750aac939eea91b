"""Live tables: one change at a time, saved before it is seen, with bots and timers beside."""

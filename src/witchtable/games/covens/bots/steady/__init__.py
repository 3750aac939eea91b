"""The `steady` bots, which play by rules of thumb."""

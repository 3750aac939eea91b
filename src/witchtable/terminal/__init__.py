"""Playing at a prompt. Nothing here knows a rule: it offers what the game says is legal."""

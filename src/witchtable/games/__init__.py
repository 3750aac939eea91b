"""A folder for each game, with its rules and all that is built on them."""

"""Looking back on a game of Covens in the browser."""

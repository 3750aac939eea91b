"""The two ways to run the web app: on a server, and inside the player's browser."""

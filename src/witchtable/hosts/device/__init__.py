"""The web app inside the player's browser, run by Pyodide. docs/architecture.md says how."""

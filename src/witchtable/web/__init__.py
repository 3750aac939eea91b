"""The web app: pages, live updates and the JSON API. It knows no rule, and sees only snapshots."""

"""Builds the static site that runs Witchtable in a browser. docs/publishing.md says how."""

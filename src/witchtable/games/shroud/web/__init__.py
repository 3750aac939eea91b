"""The game's routes and pages, with their templates, scripts and art."""

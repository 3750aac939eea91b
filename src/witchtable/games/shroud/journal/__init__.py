"""A story as it is written and read: its prose, names, scenes, memory and search."""

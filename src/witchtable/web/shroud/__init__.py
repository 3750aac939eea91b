"""Death Shroud in the browser."""

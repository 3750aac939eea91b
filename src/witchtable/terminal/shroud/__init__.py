"""Death Shroud at the terminal."""

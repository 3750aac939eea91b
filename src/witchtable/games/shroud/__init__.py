"""A Death Shroud on the World Entire, by Katamoiran RPGs: a solo story game about a witch."""

"""Pairing a person's devices, so that each of them opens all of their seats."""

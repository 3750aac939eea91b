"""How friends reach a server: on its own network, by a short code, or through a tunnel."""

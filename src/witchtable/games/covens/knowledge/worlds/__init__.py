"""The whole games that fit what one viewer was told."""

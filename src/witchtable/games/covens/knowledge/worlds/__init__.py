"""The whole games that fit what one viewer was told, for OpenSpiel and the tests of secrecy."""

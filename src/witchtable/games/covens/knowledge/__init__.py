"""What a seat knows, worked out from that seat's history and nothing else.

`rounds.py` reads the history into a `Round` of movements. `possibilities.py` says what is certain
and what is possible after them.
"""

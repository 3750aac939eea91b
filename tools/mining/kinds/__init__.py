"""Each kind of puzzle is a function that yields what it can find in a position."""

from tools.mining.kinds.hands import cannot_hold, find_coven, sure_capture, whom_to_ask
from tools.mining.kinds.safe_coven import safe_coven
from tools.mining.kinds.two_hunts import two_hunts

FINDERS = {
    "two-hunts": two_hunts,
    "safe-coven": safe_coven,
    "whom-to-ask": whom_to_ask,
    "find-coven": find_coven,
    "sure-capture": sure_capture,
    "cannot-hold": cannot_hold,
}
"""The rarest come first, because a game gives only one puzzle."""

"""Choosing when to look through all of memory for garbage, since every table waits meanwhile.

That takes 0.3 s with 1,000 pages open. Python would do it whenever many objects have been replaced,
as they are at every move. But play leaves few cycles, so here it is done only if memory has grown.
"""

import gc
import sys
from collections.abc import Callable

_THRESHOLDS = (10_000, 1, 10_000)  # young objects are still collected by Python
_GROWTH_TO_COLLECT = 1.5
_STILL_GROWING = 1.02


class Collector:
    def __init__(self, in_use: Callable[[], int] = sys.getallocatedblocks) -> None:
        self._in_use = in_use
        self._least = self._last = in_use()

    def take_over(self) -> None:
        gc.freeze()  # walking the libraries triples a collection's pause
        gc.set_threshold(*_THRESHOLDS)
        self._least = self._last = self._in_use()

    def each_second(self) -> None:
        before, self._last = self._last, self._in_use()
        self._least = min(self._least, self._last)
        # While a long story is being read in, others are slowed already, and little is garbage.
        if self._least * _GROWTH_TO_COLLECT < self._last < before * _STILL_GROWING:
            gc.collect()
            self._least = self._last = self._in_use()

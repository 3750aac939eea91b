"""Counting what each visitor uses, in bounded memory and at the cost of a few look-ups."""

import math
import time
from collections import OrderedDict
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from witchtable.core.errors import WitchtableError
from witchtable.core.limits import Share
from witchtable.core.words import span

T = TypeVar("T")

MINUTE, HOUR = 60, 3_600

_MOST_REMEMBERED = 10_000
_SOON = 5  # seconds; nobody can tell when something in use will be given back


class Caller(NamedTuple):
    """In the order of a `Share`."""

    key: str | None
    address: str


class TooMany(WitchtableError):
    """A visitor is past one of their limits. Nothing was changed."""

    def __init__(self, message: str, retry_after: int | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Latest(OrderedDict[str, T]):
    """A mapping that forgets its oldest entries, since anyone can make new keys."""

    def put(self, name: str, value: T) -> None:
        self[name] = value
        self.move_to_end(name)
        if len(self) > _MOST_REMEMBERED:
            self.popitem(last=False)


class Rate:
    """So much in a period, earned back steadily. It may all be used at once."""

    def __init__(
        self, what: str, share: Share, period: int, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._what, self._period, self._clock = what, period, clock
        # For each key and address, the moment at which all that it used is earned back. They are
        # kept apart, so that a flood of new keys cannot push an address out.
        self._accounts = [(side, most, Latest[float]()) for side, most in enumerate(share) if most]

    def spend(self, caller: Caller, amount: float = 1) -> None:
        """A refusal costs nothing, so one runaway program does not lock its neighbours out."""
        now, bills = self._clock(), []
        for side, most, clear_at in self._accounts:
            if not (name := caller[side]):
                continue
            owed = max(clear_at.get(name, now) - now, 0) + min(amount / most, 1) * self._period
            if (wait := owed - self._period) > 1e-6:
                per = "an hour" if self._period == HOUR else "a minute"
                raise refusal(self._what, side, f"{most:,} {per}", wait)
            bills.append((clear_at, name, now + owed))
        for clear_at, name, moment in bills:
            clear_at.put(name, moment)

    def refund(self, caller: Caller) -> None:
        for side, most, clear_at in self._accounts:
            if (name := caller[side]) and name in clear_at:
                clear_at[name] -= self._period / most


class Slots:
    """So many at once. Only those in use are remembered."""

    def __init__(self, what: str, share: Share) -> None:
        self._what = what
        self._accounts = [(side, most, dict[str, int]()) for side, most in enumerate(share) if most]

    def take(self, caller: Caller) -> None:
        for side, most, held in self._accounts:
            if held.get(caller[side] or "", 0) >= most:
                raise refusal(self._what, side, f"{most:,} at once", _SOON)
        for side, _, held in self._accounts:
            if name := caller[side]:
                held[name] = held.get(name, 0) + 1

    def give_back(self, caller: Caller) -> None:
        for side, _, held in self._accounts:
            if (name := caller[side]) and (left := held.pop(name) - 1):
                held[name] = left


def refusal(what: str, side: int, limit: str, seconds: float) -> TooMany:
    """
    >>> print(refusal("new tables", 1, "300 an hour", 61))
    Too many new tables from your network: the limit is 300 an hour. Try again in 2 minutes.
    """
    wait = math.ceil(round(seconds, 6))
    when = span(wait if wait <= MINUTE else math.ceil(wait / MINUTE) * MINUTE)
    whom = ("you", "your network")[side]
    return TooMany(f"Too many {what} from {whom}: the limit is {limit}. Try again in {when}.", wait)

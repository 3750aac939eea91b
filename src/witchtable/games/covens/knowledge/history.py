"""The events since the last Census, for those who need its talk. `rounds.py` has its cards."""

from collections.abc import Sequence

from witchtable.core.rules import Event
from witchtable.games.covens.rules.cards import Cards
from witchtable.games.covens.rules.events import HandsShown


def from_last_census(history: Sequence[Event]) -> Sequence[Event]:
    """The events from the last showing of the hands on, or all of them during the setup."""
    places = reversed(range(len(history)))
    return history[next((at for at in places if isinstance(history[at], HandsShown)), 0) :]


def last_census(history: Sequence[Event]) -> tuple[tuple[Cards, ...], Sequence[Event]]:
    """The hands shown at the last Census, and all that has happened since."""
    recent = from_last_census(history)
    if not (recent and isinstance(recent[0], HandsShown)):
        raise ValueError("No seat moves before the first Census.")
    return recent[0].hands, recent[1:]

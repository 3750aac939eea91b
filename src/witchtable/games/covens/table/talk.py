"""What has been said at a table, and by whom."""

from collections.abc import Sequence

from msgspec import Struct

from witchtable.core.notes import Seated, TimerSet
from witchtable.games.covens.rules.events import RoundBegan
from witchtable.games.covens.rules.talk import Proposed, Said
from witchtable.tables.policy import BotCharacter, HistoryLine
from witchtable.tables.snapshot import SeatInfo

HEARD = frozenset((Said, Proposed, RoundBegan, Seated, TimerSet))


class Remark(Struct, frozen=True):
    told: HistoryLine
    person: str | None = None
    """Who then played its seat, if a person did."""
    bot: BotCharacter | None = None


def talk_of(history: Sequence[HistoryLine], seats: Sequence[SeatInfo]) -> list[Remark]:
    """From the first round on."""
    heard = [told for told in history if type(told.event) in HEARD]
    # A hidden history does not say who had a seat before it changed hands.
    changed = {told.event.seat for told in heard if isinstance(told.event, Seated)}
    people = {seat.seat: seat.name for seat in seats if not seat.bot and seat.seat not in changed}
    talk = []
    for told in heard:
        if isinstance(event := told.event, Seated):
            people[event.seat] = None if event.bot else event.name
        if not isinstance(event, Said | Proposed):
            talk.append(Remark(told))
        elif (person := people.get(event.seat)) is not None:
            talk.append(Remark(told, person))
        else:
            talk.append(Remark(told, bot=seats[event.seat].character))
    return talk[next((at for at, told in enumerate(heard) if type(told.event) is RoundBegan), 0) :]


def last_words(census: Sequence[HistoryLine]) -> dict[int, str]:
    """Each town's latest remark, unless its seat has changed hands since."""
    words = {}
    for told in census:
        match told.event:
            case Said(seat=seat, text=text) | Proposed(seat=seat, text=text):
                words[seat] = text
            case Seated(seat=seat):
                words.pop(seat, None)
    return words

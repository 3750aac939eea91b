"""What the story remembers of a card, told as it falls."""

from witchtable.core.rules import Event
from witchtable.core.words import listed
from witchtable.games.shroud.journal.memory import Memory
from witchtable.games.shroud.journal.moments import card_of
from witchtable.games.shroud.journal.story import Story
from witchtable.games.shroud.rules import events as e
from witchtable.games.shroud.rules.oracle import ORACLE
from witchtable.terminal.screen import Screen, plain

_INDENT = 4


def show_recall(screen: Screen, event: Event, place: int, story: Story, memory: Memory) -> None:
    """A vision that comes true last fell where it was foreseen, so it brings back those words."""
    drawn = card_of(event)
    if drawn is None or isinstance(event, e.VisionGained):  # whose roll has recalled it
        return
    recall, name = memory.recall(drawn.card, place, story), ORACLE[drawn.card].name
    if recall.owners:
        screen.say(f"{name} is the card of {listed(each.name for _, each in recall.owners)}.")
    if last := recall.last:
        where = f"in {last.scene.heading}" if last.scene else "at the beginning"
        screen.say(f"{name} last fell {where}, {last.role} ({last.drawn.meaning}).", "dim")
        if last.words:
            screen.write(plain(last.words, "italic"), _INDENT)

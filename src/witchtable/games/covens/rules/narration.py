"""Events in plain sentences, with the viewer as "you"."""

from collections.abc import Mapping

from witchtable.core.notes import Seated, TimerSet
from witchtable.core.rules import Event, Viewer
from witchtable.core.words import counted, number, sentence
from witchtable.games.covens.rules import events as e
from witchtable.games.covens.rules.cards import card_name, cards_name
from witchtable.games.covens.rules.seats import HUNTER, called, seat_name
from witchtable.games.covens.rules.state import CAPTURES_TO_WIN, LAST_ROUND, Reason
from witchtable.games.covens.rules.talk import Proposed, Said

_ENOUGH = number(CAPTURES_TO_WIN)
ENDINGS: dict[Reason, str] = {
    "captures": f"{sentence(_ENOUGH)} witches lie before the Hunter. The Hunter wins.",
    "coven": "The coven is whole. The towns win.",
    "rituals": "The second Ritual is complete. The towns win.",
    "stalemate": f"Round {LAST_ROUND} is over, and nobody wins.",
}
_PHASES = {
    "arrival": ("Newcomers arrive.", "More newcomers arrive."),
    "travel": ("The towns travel.", "The towns travel again."),
    "hunt": ("The Hunt begins.", "The Hunt goes on."),
}


class _Voice:
    def __init__(self, viewer: Viewer, people: Mapping[int, str]) -> None:
        self._viewer, self._people = viewer, people

    def name(self, seat: int) -> str:
        return "you" if seat == self._viewer else called(seat, self._people.get(seat))

    def itself(self, seat: int) -> str:
        if seat == self._viewer:
            return "yourself"
        return "their own town" if seat in self._people else "itself"

    def whose(self, seat: int) -> str:
        if seat == self._viewer:
            return "your"
        person = self._people.get(seat)
        return called(seat, f"{person}'s") if person else f"{seat_name(seat)}'s"

    def does(self, seat: int, verb: str) -> str:
        if seat == self._viewer:
            return f"You {verb}"
        subject = self.name(seat) if seat in self._people else sentence(seat_name(seat))
        return f"{subject} {'has' if verb == 'have' else verb + 's'}"


def narrate(event: Event, viewer: Viewer, people: Mapping[int, str] = {}) -> str:
    """`people` has the name of whoever is playing each seat, if they are to be named."""
    voice = _Voice(viewer, people)
    for phase in (_drawing, _census, _travel, _hunt, _notes):
        if told := phase(event, voice):
            return told
    raise TypeError(f"No words for {event!r}")


def _drawing(event: Event, voice: _Voice) -> str | None:
    match event:
        case e.HidInWoods(card):
            return f"{sentence(card_name(card))} is hidden in the woods."
        case e.Drew(town, card):
            return f"{voice.does(town, 'draw')} {card_name(card)}."
        case e.DeckEmpty(int(town)):
            return f"The deck is empty, so there is no card for {voice.name(town)}."
        case e.DeckEmpty():
            return "The deck is empty."
        case e.Gathered(card):
            return f"{voice.does(HUNTER, 'draw')} {card_name(card)} to deal."
        case e.Arrived(town, card, dealt=True):
            return f"{voice.does(HUNTER, 'deal')} {card_name(card)} to {voice.name(town)}."
        case e.Arrived(town, card, fogged=fogged):
            unseen = ", unseen by the Hunter" if fogged else ""
            return f"{voice.does(town, 'get')} {card_name(card)}{unseen}."
    return None


def _census(event: Event, voice: _Voice) -> str | None:
    match event:
        case e.RoundBegan(count):
            return f"Round {count} begins with the Census."
        case e.HandsShown(hands):
            return "\n".join(
                f"{voice.does(town, 'show')} {cards_name(hand)}."
                for town, hand in enumerate(hands, 1)
            )
        case e.SpellCast(town, spell):
            return f"{voice.does(town, 'cast')} {spell.title}. {spell.description}"
        case e.Nominated(town, first):
            named = voice.itself(town) if first == town else voice.name(first)
            return f"{voice.does(town, 'nominate')} {named}."
        case e.HatGiven(town, tied):
            tie = "The vote is tied, so the lowest seat has it. " if tied else ""
            return f"{tie}{voice.does(town, 'wear')} the hat, and hands are hidden again."
        case e.PhaseBegan(phase, again):
            return _PHASES[phase][again]
        case e.TileTurned(was, now) if was.key == now.key:
            return f"{was.title} ends and returns to the pool."
        case e.TileTurned(was, now):
            return f"{was.title} ends, and its tile turns over to {now.title}."
        case e.CovenFormed(town, suit):
            return f"{voice.does(town, 'have')} gathered a coven of {suit} witches!"
        case e.GameEnded(_, reason):
            return ENDINGS[reason]
    return None


def _travel(event: Event, voice: _Voice) -> str | None:
    match event:
        case e.Asked(asker, town):
            return f"{voice.does(asker, 'ask')} {voice.name(town)} for a card."
        case e.Passed(giver, to, card, "give"):
            return f"{voice.does(giver, 'give')} {card_name(card)} to {voice.name(to)}."
        case e.Passed(giver, to, card, "answer"):
            return f"{voice.does(giver, 'answer')} {voice.name(to)} with {card_name(card)}."
        case e.Passed(giver, to, card):
            return f"{voice.does(giver, 'send')} {card_name(card)} to {voice.name(to)} as well."
        case e.Stopped(town):
            return f"{voice.does(town, 'send')} no more."
        case e.Swapped(town, None):
            return f"{voice.does(town, 'swap')} a card with the woods."
        case e.Swapped(town, left, found):
            return (
                f"{voice.does(town, 'leave')} {card_name(left)} in the woods, "
                f"and out comes {card_name(found)}."
            )
        case e.Stranded(town):
            return f"{voice.does(town, 'have')} no cards and nobody to ask, so cannot travel."
    return None


def _hunt(event: Event, voice: _Voice) -> str | None:
    match event:
        case e.Hunted(town):
            return f"{voice.does(HUNTER, 'hunt')} {voice.name(town)}."
        case e.HuntSkipped():
            return "No town can be hunted, so this hunt is skipped."
        case e.Revealed(_, "townsfolk"):
            return "It is only a Townsfolk."
        case e.Revealed(_, "ritual"):
            return "It is a Ritual!"
        case e.Revealed(_, "fake"):
            return "It is the Fake Witch, a scarecrow!"
        case e.Revealed(_, card):
            return f"It is {card_name(card)}, and she is captured!"
        case e.Rehomed(_, to):
            return f"{voice.does(HUNTER, 'hand')} the Townsfolk to {voice.name(to)}."
        case e.HandBuried(town, count, cards):
            lost = cards_name(cards) if cards else counted(count, "card")
            return f"The rest of {voice.whose(town)} hand goes under the deck: {lost}."
        case e.CapturesFreed(cards):
            return f"The captives escape under the deck: {cards_name(cards)}."
        case e.Scored(captures):
            return f"{voice.does(HUNTER, 'have')} {number(captures)} of {_ENOUGH} witches."
    return None


def _notes(event: Event, voice: _Voice) -> str | None:
    match event:
        case Said() | Proposed():
            return f'{voice.does(event.seat, "say")}: "{event.text}"'
        case Seated(seat):
            return event.told(seat_name(seat))
        case TimerSet(seat):
            return event.told(sentence(voice.name(seat)))
    return None

"""A move that has not been made, in words."""

from witchtable.core.rules import Entry
from witchtable.games.covens.rules import moves as m
from witchtable.games.covens.rules.cards import card_name
from witchtable.games.covens.rules.view import View


def move_name(move: Entry, view: View) -> str:
    match move:
        case m.Cast(_, key):
            return f"Cast {next(s.spell.title for s in view.tiles if s.spell.key == key)}"
        case m.Nominate(_, first):
            return f"Nominate Town {first}"
        case m.Deal(_, card, to):
            return f"Deal {card_name(card)} to Town {to}"
        case m.Give(_, card, to):
            return f"Give {card_name(card)} to Town {to}"
        case m.Ask(_, town):
            return f"Ask Town {town} for a card"
        case m.Answer(_, card):
            return f"Answer Town {view.handing_to} with {card_name(card)}"
        case m.More(_, card):
            return f"Send {card_name(card)} to Town {view.handing_to} as well"
        case m.Done():
            return "Send no more"
        case m.Swap(_, card):
            return f"Swap {card_name(card)} with the woods"
        case m.Hunt(_, town):
            return f"Hunt Town {town}"
        case m.Rehome(_, to):
            return f"Hand the Townsfolk to Town {to}"
    raise TypeError(f"No seat makes the move {move!r}")

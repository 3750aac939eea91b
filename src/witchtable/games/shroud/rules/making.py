"""Making a witch: traits, Fuel, a first vision, then the pools and a card of one's own."""

from collections.abc import Sequence
from itertools import permutations

from msgspec.structs import asdict, astuple, replace

from witchtable.core.errors import IllegalMove
from witchtable.core.rules import Entry, Prompt
from witchtable.core.steps import Log
from witchtable.games.shroud.rules import events
from witchtable.games.shroud.rules.chance import Drawing, Throwing, check_in_deck
from witchtable.games.shroud.rules.moves import Assign, Create, Recast
from witchtable.games.shroud.rules.oracle import ORACLE, Drawn
from witchtable.games.shroud.rules.state import Choice, State
from witchtable.games.shroud.rules.traits import NAMES, TRAIT_LISTS, Traits
from witchtable.games.shroud.rules.witch import STARTING_VALUES, Pools, Witch


class Creating(Choice, frozen=True):
    def moves(self, state: State, seat: int) -> Sequence[Entry]:
        """Any name and words are legal, so these are only examples: one for each list row."""
        rows = zip(*(trait.words for trait in TRAIT_LISTS.values()), strict=True)
        return [Create(seat, NAMES[seat], Traits(*row)) for row in rows]

    def prompt(self, state: State) -> Prompt:
        return Prompt(
            "create",
            "Who is your witch?",
            "A name and five traits colour the story. You judge when one of them applies.",
            ("rolled-traits",),
        )

    def play(self, state: State, move: Entry, log: Log) -> State:
        if not isinstance(move, Create):
            raise self.wrong_move(state)
        _check_words(move)
        log.append(events.Created(self.seat, move.name, move.traits))
        state = state.with_witch(self.seat, Witch(move.name, move.traits))
        return state.then(FirstFuel(self.seat), FirstVision(self.seat), Assigning(self.seat))


class FirstFuel(Throwing, frozen=True):
    def prompt(self, state: State) -> Prompt:
        why = "One die sets the Fuel that a witch starts with."
        return Prompt("die", "What does the die show?", why, ("fuel-range",))

    def land(self, state: State, value: int, log: Log) -> State:
        witch = state.witches[self.seat]
        log.append(events.FuelSet(self.seat, witch.name, value))
        return state.with_witch(self.seat, witch.with_fuel(value)).then()


class FirstVision(Drawing, frozen=True):
    def prompt(self, state: State) -> Prompt:
        why = "Every witch starts with one vision, which lies on the table until it comes true."
        return Prompt("card", "Which card is the first vision?", why, ("dice-for-cards",))

    def place(self, state: State, drawn: Drawn, log: Log) -> State:
        witch = state.witches[self.seat]
        log.append(events.VisionGained(self.seat, witch.name, drawn))
        return state.with_witch(self.seat, replace(witch, visions=(drawn,))).then()


class Assigning(Choice, frozen=True):
    def moves(self, state: State, seat: int) -> Sequence[Entry]:
        taken = {witch.own_card for witch in state.witches}
        cards = [code for code in state.deck if code not in taken]
        spreads = [Pools(*values) for values in permutations(STARTING_VALUES)]
        return [Assign(seat, pools, card) for pools in spreads for card in cards]

    def prompt(self, state: State) -> Prompt:
        return Prompt(
            "assign",
            "Which pools start at 5, 4, 3 and 2, and which card is your own?",
            "A pool takes over when it runs down to 0, so a low one will do so sooner. Your own "
            "card is an omen whenever you draw it, and its suit wears Prophecy down.",
            ("own-card", "personal-suit"),
        )

    def play(self, state: State, move: Entry, log: Log) -> State:
        if not isinstance(move, Assign):
            raise self.wrong_move(state)
        if sorted(astuple(move.pools)) != sorted(STARTING_VALUES):
            raise IllegalMove("The four pools must start at 5, 4, 3 and 2, one value each.")
        check_in_deck(state, move.card)
        for other in state.witches:
            if other.own_card == move.card:
                raise IllegalMove(f"{ORACLE[move.card].name} is already {other.name}'s own card.")
        witch = state.witches[self.seat]
        log.append(events.Assigned(self.seat, witch.name, move.pools, move.card))
        witch = replace(witch, pools=move.pools, starting=move.pools, own_card=move.card)
        return state.with_witch(self.seat, witch).then()


def recast(state: State, move: Recast, log: Log) -> State:
    _check_words(move)
    was = state.witches[move.seat]
    if (move.name, move.traits) == (was.name, was.traits):
        raise IllegalMove("The witch has that name and those traits already.")
    log.append(events.WasRecast(move.seat, move.name, move.traits, was.name, was.traits))
    return state.with_witch(move.seat, replace(was, name=move.name, traits=move.traits))


def _check_words(move: Create | Recast) -> None:
    for key, text in {"name": move.name, **asdict(move.traits)}.items():
        if not text.strip():
            raise IllegalMove(f"A witch's {key} cannot be blank.")

"""The Hunt: the Hunter picks a town, and a random card of its hand is shown to all."""

from collections.abc import Sequence

from msgspec.structs import replace

from witchtable.core.errors import IllegalMove
from witchtable.core.rules import Entry, Prompt, Waiting
from witchtable.core.steps import Log
from witchtable.games.covens.rules import events
from witchtable.games.covens.rules.cards import Card, with_card, without_card
from witchtable.games.covens.rules.deck import put_under
from witchtable.games.covens.rules.moves import Hunt, Rehome, Reveal
from witchtable.games.covens.rules.seats import HUNTER
from witchtable.games.covens.rules.spells import Effects
from witchtable.games.covens.rules.state import CAPTURES_TO_WIN, RITUALS_TO_WIN, PhaseStep, State


class HuntPhase(PhaseStep, frozen=True):
    phase = "hunt"

    def run(self, state: State, log: Log) -> State:
        hunts = state.effects.hunts
        if hunts:
            log.append(events.PhaseBegan("hunt"))
        return state.then(*[Hunting(number, hunts) for number in range(1, hunts + 1)])


class Hunting(PhaseStep, frozen=True):
    phase = "hunt"
    number: int
    of: int

    def run(self, state: State, log: Log) -> State | None:
        if _huntable(state):
            return None
        log.append(events.HuntSkipped())
        return state.then()

    def waiting(self, state: State) -> Waiting:
        return (HUNTER,)

    def moves(self, state: State, seat: int) -> Sequence[Entry]:
        return [Hunt(seat, town) for town in _huntable(state)]

    def prompt(self, state: State) -> Prompt:
        warded = warded_town(state.effects, state.last_hunted)
        return Prompt(
            "hunt",
            "Which town do you hunt?",
            f"Hunt {self.number} of {self.of}: a random card of that hand is shown to everyone."
            + (" A spell shields the town that was just hunted." if warded else ""),
            ("buried-hand", "no-quarry"),
        )

    def play(self, state: State, move: Entry, log: Log) -> State:
        if not isinstance(move, Hunt):
            raise self.wrong_move(state)
        state.check_town(move.town)
        if refusal := _why_not_hunted(state, move.town):
            raise IllegalMove(refusal)
        log.append(events.Hunted(move.town))
        return replace(state, last_hunted=move.town).then(Revealing(move.town))


class Revealing(PhaseStep, frozen=True):
    phase = "hunt"
    town: int

    def chances(self, state: State) -> Sequence[Entry]:
        return list(map(Reveal, state.hand(self.town)))

    def prompt(self, state: State) -> Prompt:
        question = f"Which card of Town {self.town} is revealed?"
        return Prompt("reveal", question, "Every card of a hunted hand is equally likely.")

    def play(self, state: State, move: Entry, log: Log) -> State:
        if not isinstance(move, Reveal):
            raise self.wrong_move(state)
        state.check_holds(self.town, move.card)
        log.append(events.Revealed(self.town, move.card))
        state = state.with_hand(self.town, without_card(state.hand(self.town), move.card))
        if move.card == "townsfolk":
            return state.then(Rehoming(self.town))
        if move.card == "ritual":
            return _count_ritual(state, log)
        return _capture(state, self.town, move.card, log)


class Rehoming(PhaseStep, frozen=True):
    phase = "hunt"
    town: int

    def waiting(self, state: State) -> Waiting:
        return (HUNTER,)

    def moves(self, state: State, seat: int) -> Sequence[Entry]:
        return [Rehome(seat, town) for town in state.towns if town != self.town]

    def prompt(self, state: State) -> Prompt:
        return Prompt(
            "rehome",
            "Which town takes in the Townsfolk?",
            "The card that was hunted is no witch, so it moves to a different town.",
        )

    def play(self, state: State, move: Entry, log: Log) -> State:
        if not isinstance(move, Rehome):
            raise self.wrong_move(state)
        state.check_town(move.to)
        if move.to == self.town:
            raise IllegalMove(f"The Townsfolk came from Town {move.to}, so it must go elsewhere.")
        log.append(events.Rehomed(self.town, move.to))
        return state.with_hand(move.to, with_card(state.hand(move.to), "townsfolk")).then()


def warded_town(effects: Effects, last_hunted: int | None) -> int | None:
    return last_hunted if effects.ward else None


def _why_not_hunted(state: State, town: int) -> str | None:
    if not state.hand(town):
        return f"Town {town} holds no cards, so it cannot be hunted."
    if town == warded_town(state.effects, state.last_hunted):
        return f"A spell shields Town {town} from a second hunt in a row."
    return None


def _huntable(state: State) -> list[int]:
    return [town for town in state.towns if not _why_not_hunted(state, town)]


def _count_ritual(state: State, log: Log) -> State:
    state = replace(state, rituals=state.rituals + 1)
    if state.rituals < RITUALS_TO_WIN:
        return state.then()
    log.append(events.GameEnded("towns", "rituals"))
    return state.ended("towns", "rituals")


def _capture(state: State, town: int, card: Card, log: Log) -> State:
    if rest := state.hand(town):
        log.append(events.HandBuried(town, len(rest), rest))
        state = put_under(state, rest).with_hand(town, ())
    if card == "fake" and state.captured:
        log.append(events.CapturesFreed(state.captured))
        state = replace(put_under(state, state.captured), captured=())
    state = replace(state, captured=with_card(state.captured, card))
    log.append(events.Scored(len(state.captured)))
    if len(state.captured) < CAPTURES_TO_WIN:
        return state.then()
    log.append(events.GameEnded("hunter", "captures"))
    return state.ended("hunter", "captures")

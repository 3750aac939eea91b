"""A round as one viewer has followed it: the Census, and every movement of a card since."""

from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from witchtable.core.notes import Seated
from witchtable.core.rules import Event
from witchtable.games.covens.bots.cunning.movements import (
    DECK,
    REVEALED,
    UNSEEN,
    WOODS,
    CodedMovement,
    Counts,
    coded_movements,
    counts_of,
)
from witchtable.games.covens.bots.plan import Plan
from witchtable.games.covens.rules import events as e
from witchtable.games.covens.rules.cards import Cards, full_deck
from witchtable.games.covens.rules.options import Options
from witchtable.games.covens.rules.seats import HUNTER
from witchtable.games.covens.rules.spells import PLAIN_ROUND, Effects, Spell, combined, tiles_of
from witchtable.games.covens.rules.state import Slot

_NONE = counts_of(())
_FITTED_EFFECTS = ("arrivals", "travels", "hunts", "passage", "fog", "ward")
"""Those that the networks read. To add one, they must be fitted again."""


class Spells(NamedTuple):
    slots: tuple[Slot, ...]
    effects: Effects
    active: tuple[int, ...]
    """What the active spells change, as a number for each fitted effect."""
    pool: tuple[int, ...]
    """The same for those that could still be cast."""
    next_pool: tuple[int, ...]

    def uncast(self) -> "Spells":
        return _spells(tuple(Slot(slot.tile, slot.cursed) for slot in self.slots))


class RoundLog(Struct, frozen=True, gc=False):
    options: Options
    spells: Spells
    shown: tuple[Counts, ...]
    """The hands at the Census."""
    revealed: Counts = _NONE
    """What lay before the Hunter then."""
    unseen: Counts = _NONE
    """What lay in the deck and the woods."""
    hidden: CodedMovement = CodedMovement(DECK, WOODS, UNSEEN, 0)
    """How the card that lay in the woods had got there."""
    vanished: Counts = _NONE
    """The cards that were missed at the Census after that, of which it is probably one."""
    movements: tuple[CodedMovement, ...] = ()
    plan: Plan | None = None
    spoken: bool = False
    """Whether the plan was said aloud."""
    said: Plan | None = None
    """The last that was said and not refused. It is not the plan if the towns may bluff."""
    may_bluff: bool | None = None
    """Whether only `cunning` bots have played the towns. None until it is told who does."""
    hat: int = 0
    arrivals: int = 0
    travellers: tuple[int, ...] = ()
    askers: tuple[int, ...] = ()
    handing: tuple[int, int] = (0, 0)
    """Who owes, or may add, a card for whom."""
    hunts: int = 0
    last_hunted: int = 0

    @property
    def towns(self) -> range:
        return range(1, len(self.shown) + 1)

    @property
    def hunts_left(self) -> int:
        return self.spells.effects.hunts - self.hunts

    def after(self, event: Event) -> "RoundLog":
        log = self._noting(event)
        if isinstance(event, e.HandsShown) or not (moved := coded_movements(event)):
            return log
        return replace(log, movements=log.movements + moved)

    def _noting(self, event: Event) -> "RoundLog":
        match event:
            case e.Passed(giver, to, _, how):
                went = (*self.travellers, giver) if how == "give" else self.travellers
                handing = (giver, to) if self.spells.effects.passage else (0, 0)
                return replace(self, travellers=went, handing=handing)
            case e.Asked(asker, town):
                went, askers = (*self.travellers, asker), (*self.askers, asker)
                return replace(self, travellers=went, askers=askers, handing=(town, asker))
            case e.Swapped(town) | e.Stranded(town):
                return replace(self, travellers=(*self.travellers, town), handing=(0, 0))
            case e.PhaseBegan("arrival"):
                return replace(self, arrivals=self.arrivals + 1)
            case e.Stopped() | e.PhaseBegan():
                return replace(self, handing=(0, 0))
            case e.Revealed(town):
                return replace(self, hunts=self.hunts + 1, last_hunted=town)
            case Seated(seat, name, is_bot) if seat != HUNTER:
                is_cunning = is_bot and name == "cunning"
                return replace(self, may_bluff=is_cunning and self.may_bluff is not False)
            case e.HatGiven(town):
                return replace(self, hat=town)
            case e.HandsShown(hands):
                return self._at_census(hands)
            case e.SpellCast(_, spell):
                return replace(self, spells=_with_active(self.spells.slots, spell))
            case e.TileTurned(was):
                return replace(self, spells=_with_turned(self.spells.slots, was))
        return self

    def _at_census(self, hands: tuple[Cards, ...]) -> "RoundLog":
        revealed, hidden = list(self.revealed), self.hidden
        for movement in self.movements:
            if movement.target == WOODS:
                hidden = movement
            elif REVEALED in (movement.source, movement.target):
                revealed[movement.card] += 1 if movement.target == REVEALED else -1
        shown = tuple(map(counts_of, hands))
        deck = _whole_deck(self.options.rituals)
        unseen = tuple(n - sum(seen) for n, *seen in zip(deck, revealed, *shown, strict=True))
        vanished = self.vanished
        if any(movement.target == WOODS for movement in self.movements):
            vanished = tuple(
                max(0, now - was) for now, was in zip(unseen, self.unseen, strict=True)
            )
        census = (shown, tuple(revealed), unseen, hidden, vanished)
        return RoundLog(self.options, self.spells, *census, may_bluff=self.may_bluff)


def first_round_log(options: Options) -> RoundLog:
    spells = _spells(tuple(map(Slot, tiles_of(options.spells))))
    return RoundLog(options, spells, (_NONE,) * options.towns, unseen=_whole_deck(options.rituals))


def changes(effects: Effects) -> tuple[int, ...]:
    return tuple(getattr(effects, name) - getattr(PLAIN_ROUND, name) for name in _FITTED_EFFECTS)


@lru_cache(maxsize=8)
def _whole_deck(rituals: int) -> Counts:
    return counts_of(full_deck(rituals))


def _with_active(slots: tuple[Slot, ...], spell: Spell) -> Spells:
    return _spells(tuple(replace(s, active=True) if s.spell == spell else s for s in slots))


def _with_turned(slots: tuple[Slot, ...], was: Spell) -> Spells:
    return _spells(tuple(s.turned() if s.spell == was else s for s in slots))


@lru_cache(maxsize=1024)
def _spells(slots: tuple[Slot, ...]) -> Spells:
    effects = combined(slot.spell for slot in slots if slot.active)
    pool = combined(slot.spell for slot in slots if not slot.active)
    next_pool = combined((slot.turned() if slot.active else slot).spell for slot in slots)
    return Spells(slots, effects, changes(effects), changes(pool), changes(next_pool))

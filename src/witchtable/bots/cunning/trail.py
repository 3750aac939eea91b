"""A round as one viewer has followed it: the Census, and every movement of a card since."""

from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import astuple, replace

from witchtable.bots.cunning.movements import (
    DECK,
    REVEALED,
    UNSEEN,
    WOODS,
    Counts,
    Movement,
    counts_of,
    movements_in,
)
from witchtable.bots.plan import Plan
from witchtable.core.rules import Event
from witchtable.covens import events as e
from witchtable.covens.cards import Cards, full_deck
from witchtable.covens.options import Options
from witchtable.covens.spells import PLAIN_ROUND, Effects, Spell, combined, tiles_of
from witchtable.covens.state import Slot

_NONE = counts_of(())


class Magic(NamedTuple):
    slots: tuple[Slot, ...]
    effects: Effects
    active: tuple[int, ...]
    """What the active spells change, as six numbers."""
    pool: tuple[int, ...]
    """The same for those that could still be cast."""
    next_pool: tuple[int, ...]

    def uncast(self) -> "Magic":
        return _magic(tuple(Slot(slot.tile, slot.cursed) for slot in self.slots))


class Trail(Struct, frozen=True, gc=False):
    options: Options
    magic: Magic
    shown: tuple[Counts, ...]
    """The hands at the Census."""
    revealed: Counts = _NONE
    """What lay before the Hunter then."""
    unseen: Counts = _NONE
    """What lay in the deck and the woods."""
    hidden: Movement = Movement(DECK, WOODS, UNSEEN, 0)
    """How the card that lay in the woods had got there."""
    vanished: Counts = _NONE
    """The cards that were missed at the Census after that, of which it is probably one."""
    movements: tuple[Movement, ...] = ()
    plan: Plan | None = None
    spoken: bool = False
    """Whether the plan was said aloud."""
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
        return self.magic.effects.hunts - self.hunts

    def after(self, event: Event) -> "Trail":
        trail = self._noting(event)
        if isinstance(event, e.HandsShown) or not (moved := movements_in(event)):
            return trail
        return replace(trail, movements=trail.movements + moved)

    def _noting(self, event: Event) -> "Trail":
        match event:
            case e.Passed(giver, to, _, how):
                went = (*self.travellers, giver) if how == "give" else self.travellers
                handing = (giver, to) if self.magic.effects.passage else (0, 0)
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
            case e.HatGiven(town):
                return replace(self, hat=town)
            case e.HandsShown(hands):
                return self._at_census(hands)
            case e.SpellCast(_, spell):
                return replace(self, magic=_with_active(self.magic.slots, spell))
            case e.TileTurned(was):
                return replace(self, magic=_with_turned(self.magic.slots, was))
        return self

    def _at_census(self, hands: tuple[Cards, ...]) -> "Trail":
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
        return Trail(self.options, self.magic, shown, tuple(revealed), unseen, hidden, vanished)


def first_trail(options: Options) -> Trail:
    magic = _magic(tuple(map(Slot, tiles_of(options.spells))))
    return Trail(options, magic, (_NONE,) * options.towns, unseen=_whole_deck(options.rituals))


def changes(effects: Effects) -> tuple[int, ...]:
    return tuple(a - b for a, b in zip(astuple(effects), astuple(PLAIN_ROUND), strict=True))


@lru_cache(maxsize=8)
def _whole_deck(rituals: int) -> Counts:
    return counts_of(full_deck(rituals))


def _with_active(slots: tuple[Slot, ...], spell: Spell) -> Magic:
    return _magic(tuple(replace(s, active=True) if s.spell == spell else s for s in slots))


def _with_turned(slots: tuple[Slot, ...], was: Spell) -> Magic:
    return _magic(tuple(s.turned() if s.spell == was else s for s in slots))


@lru_cache(maxsize=1024)
def _magic(slots: tuple[Slot, ...]) -> Magic:
    effects = combined(slot.spell for slot in slots if slot.active)
    pool = combined(slot.spell for slot in slots if not slot.active)
    next_pool = combined((slot.turned() if slot.active else slot).spell for slot in slots)
    return Magic(slots, effects, changes(effects), changes(pool), changes(next_pool))

"""Spells are data: two icons to a tile, and any mix of effects on each of its sides."""

from collections.abc import Iterable
from typing import Annotated, Final, Literal, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from witchtable.core.words import sentence
from witchtable.games.covens.rules.cards import Suit

MOST_TIMES: Final = 4
LONGEST_SPELL_NAME: Final = 40
LONGEST_SPELL_TEXT: Final = 400

Times = Annotated[int, Meta(ge=0, le=MOST_TIMES)]
_JOINERS: Final = str.maketrans("", "", "\u200c\u200d")  # Persian and emoji need them
_HOW_OFTEN: Final = {1: "once", 2: "twice", 3: "three times", 4: "four times"}


class Effects(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """How a round goes. The defaults are a round with no spell."""

    arrivals: Times = 1
    travels: Times = 1
    hunts: Times = 2
    passage: bool = False
    fog: bool = False
    ward: bool = False


class Switch(NamedTuple):
    sentence: str
    brief: str
    """In few enough words for the table."""


SWITCHES: Final = {
    "passage": Switch("Towns may hand over several cards.", "give several cards"),
    "fog": Switch(
        "The Hunter does not see the Arrival cards, and cannot deal them.", "new cards unseen"
    ),
    "ward": Switch(
        "The Hunter cannot hunt the same town twice in a row.", "no town hunted twice in a row"
    ),
}
"""The words for each effect that is either on or off."""

PLAIN_ROUND: Final = Effects()


class Spell(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: Annotated[str, Meta(max_length=LONGEST_SPELL_NAME)]
    effects: Effects
    text: Annotated[str, Meta(max_length=LONGEST_SPELL_TEXT)] = ""
    house: bool = False
    """Set on our stand-ins, and often left on by those who edit them: see `is_house_curse`."""

    def __post_init__(self) -> None:
        visible = self.name.translate(_JOINERS)
        if not visible.strip() or not visible.isprintable():
            raise ValueError("a spell needs a name, on one line")

    @property
    def key(self) -> str:
        """The name that moves and summaries use."""
        return spell_key(self.name)

    @property
    def is_house_curse(self) -> bool:
        """One of our stand-ins, unchanged. It is marked wherever it is shown."""
        return self.house and (self.key, self.effects) in _STAND_INS

    @property
    def title(self) -> str:
        return sentence(self.name.strip()) + (" (house curse)" if self.is_house_curse else "")

    @property
    def description(self) -> str:
        return self.text.strip() or describe(self.effects)


class Tile(Struct, frozen=True, forbid_unknown_fields=True):
    icons: tuple[Suit, Suit]
    charm: Spell
    curse: Spell


Tiles = Annotated[tuple[Tile, ...], Meta(min_length=1, max_length=6)]
SpellSet = Literal["house", "charms"] | Tiles


def spell_key(name: str) -> str:
    return name.strip().casefold()


def check_names(tiles: Iterable[Tile]) -> None:
    """A `cast` names only the spell, so no two tiles may share one."""
    owners: dict[str, int] = {}
    for place, tile in enumerate(tiles, 1):
        for spell in (tile.charm, tile.curse):
            if (owner := owners.setdefault(spell.key, place)) != place:
                raise ValueError(f"tiles {owner} and {place} both have a spell named {spell.name}")


def combined(spells: Iterable[Spell]) -> Effects:
    """Each spell's change to a count adds up, and no count goes below 0."""
    cast, total = [spell.effects for spell in spells], asdict(PLAIN_ROUND)
    for name, usual in total.items():
        change = sum(getattr(effects, name) - usual for effects in cast)
        total[name] = bool(change) if isinstance(usual, bool) else max(0, usual + change)
    return Effects(**total)


def describe(effects: Effects) -> str:
    """
    >>> describe(Effects(travels=3, ward=True))
    'Travel happens three times. The Hunter cannot hunt the same town twice in a row.'
    """
    counts = (
        ("Arrival", "Arrival happens", effects.arrivals, PLAIN_ROUND.arrivals),
        ("Travel", "Travel happens", effects.travels, PLAIN_ROUND.travels),
        ("Hunt", "The Hunter hunts", effects.hunts, PLAIN_ROUND.hunts),
    )
    said = [
        f"{happens} {_HOW_OFTEN[count]}." if count else f"There is no {phase}."
        for phase, happens, count, usual in counts
        if count != usual
    ]
    said += [switch.sentence for name, switch in SWITCHES.items() if getattr(effects, name)]
    return " ".join(said) or "Nothing happens."


_HOUSE: Final = (
    Tile(
        ("nature", "love"),
        Spell("nature", Effects(travels=2)),
        Spell("slumber", Effects(hunts=1), "The Hunter hunts only once.", house=True),
    ),
    Tile(
        ("crystal", "nature"),
        Spell("passage", Effects(passage=True)),
        Spell("fog", Effects(fog=True), house=True),
    ),
    Tile(
        ("love", "crystal"),
        Spell("growth", Effects(arrivals=2)),
        Spell("ward", Effects(ward=True), house=True),
    ),
)
_STAND_INS: Final = {(tile.curse.key, tile.curse.effects) for tile in _HOUSE}
_NAMED_SETS: Final = {
    "house": _HOUSE,
    "charms": tuple(replace(tile, curse=tile.charm) for tile in _HOUSE),
}


def tiles_of(spells: SpellSet) -> tuple[Tile, ...]:
    return _NAMED_SETS[spells] if isinstance(spells, str) else spells

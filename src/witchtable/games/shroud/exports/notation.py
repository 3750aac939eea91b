"""Events as lines of Lonelog."""

import re
from collections import Counter
from functools import lru_cache

from msgspec.structs import astuple

from witchtable.core.rules import Event
from witchtable.games.shroud.exports.escaping import flat
from witchtable.games.shroud.journal.moments import card_of
from witchtable.games.shroud.rules import events as e
from witchtable.games.shroud.rules.correction import figure_name
from witchtable.games.shroud.rules.narration import card_reading, narrate
from witchtable.games.shroud.rules.oracle import ORACLE, Drawn
from witchtable.games.shroud.rules.witch import POOLS

_OUTCOMES = {"win": "Win", "barely": "Bare success", "fail": "Failure"}

# Lonelog has no escapes, so a sign that would be read as notation becomes its full-width twin.
# Each choice begins with its sign, so that the search skips all other text at full speed.
_SIGNS = re.compile(
    r"""\[ | \] | \| | ` | >(?<=[-=]>) | @(?<!\S@) | \?(?<!\S\?) | \((?=[\w ]+:)
    | :(?i:(?<=\bd:)|(?<=\btbl:)|(?<=\bgen:))""",
    re.VERBOSE,
)
_SIGNS_IN_TAGS = re.compile(r"[>:]|^[-+#]")
_SIGNS_IN_ACTORS = re.compile(r"[()+>]")
_TO_FULL_WIDTH = 0xFEE0


def words(text: str) -> str:
    """Anyone's text as part of a line, with nothing in it that reads as notation."""
    return _SIGNS.sub(_twin, flat(text))


@lru_cache(maxsize=256)
def tag(kind: str, name: str, *values: str) -> str:
    """
    >>> tag("PC", "Nell", "Fuel 2")
    '[PC:Nell|Fuel 2]'
    """
    return f"[{kind}:{'|'.join([_field(name), *filter(None, values)])}]"


def category(label: str, text: str) -> str:
    return (value := _field(text)) and f"{label}:{value}"


class Notation:
    """Takes a story's events in order. Tags state each number whole, as some tools do no sums."""

    def __init__(self, names: list[str]) -> None:
        self._names = names
        self._injuries: Counter[tuple[int, str]] = Counter()

    def lines(self, event: Event) -> list[str]:
        match event:
            case e.Created() | e.FuelSet() | e.Assigned():
                return [self._tag(event)]
            case e.Questioned(question=question):
                return [f"? {words(question) or 'What do the cards say?'}"]
            case e.CardRead(purpose, card):
                return [_draw(purpose.title(), card)]
            case e.RollDeclared(seat, _, roll, injuries, bonus):
                actor = f"({_actor(self._names[seat])})" if len(self._names) > 1 else ""
                action = f"@{actor} {words(roll.want) or 'Reach for something'}"
                if bonus < 0:
                    return [action, f"d: Bonus {bonus} -> No roll"]
                return [action, f"(note: {_bonus(event)})"] if bonus or injuries else [action]
            case e.Rolled(_, _, (first, second), bonus, wager, card, result):
                added = f"+{bonus - wager}" if bonus > wager else ""
                dice = f"2d6{added}[{first}, {second}]={result.total}"
                return [
                    f"d: {dice} -> {_OUTCOMES[result.outcome]}",
                    f"tbl: Card={(card_of(event) or card).title} -> {result.meaning}",
                ]
            case e.CameTrue(card=card, foreseen=False):
                return [_draw("Vision", card), f"=> {narrate(event)}"]
            case e.Corrected(_, _, figure, was, now):
                note = f"(retcon: {figure_name(figure)} corrected by hand, from {was} to {now})"
                return [note, self._tag(event) or tag("#PC", self._names[event.seat])]
            case e.Shuffled() | e.SceneEnded():
                return [f"(note: {narrate(event)})"]
        changed = self._tag(event) if isinstance(event, e.WitchEvent) else ""
        return [f"=> {words(narrate(event))} {changed}".rstrip()]

    def _tag(self, event: e.WitchEvent) -> str:
        values = self._changes(event)
        return tag("PC", self._names[event.seat], *values) if values else ""

    def _changes(self, event: Event) -> list[str]:
        match event:
            case e.Created(traits=traits):
                # Fuel, Poison and Need are numbers as well, so their words go by other labels.
                labels = ("specialty", "feeds on", "vice", "longing", "skill")
                return [category(*pair) for pair in zip(labels, astuple(traits), strict=True)]
            case e.Assigned(pools=pools, card=card):
                values = (f"{pool.title()} {pools[pool]}" for pool in POOLS)
                return [*values, f"card:{ORACLE[card].name}"]
            case e.FuelSet(fuel=now) | e.FuelChanged(now=now):
                return [f"Fuel {now}"]
            case e.PoolFell(pool=pool, now=now) | e.PoolReset(pool=pool, now=now):
                return [f"{pool.title()} {now}"]
            case e.PoolsSwapped(swap=swap, now=pools):
                return [f"{pool.title()} {pools[pool]}" for pool in swap]
            case e.DoublesChecked(seat, injury=injury) if injury:
                return self._injured(seat, injury, 1)
            case e.Healed(seat, injury=injury):
                return self._injured(seat, injury, -1)
            case e.Corrected(seat, _, figure, was, now) if figure.startswith("injuries_"):
                return self._injured(seat, figure.removeprefix("injuries_"), now - was)
            case e.Corrected(figure=figure, now=now) if not figure.startswith("starting_"):
                return [f"{figure_name(figure)} {now}"]
            case e.VisionGained(card=card):
                return [f"+vision of {card_reading(card)}"]
            case e.CameTrue(card=card):
                return [f"-vision of {card_reading(card)}"]
        return []

    def _injured(self, seat: int, injury: str, more: int) -> list[str]:
        self._injuries[seat, injury] += more
        return [f"Injuries through {injury.title()} {self._injuries[seat, injury]}"]


def _bonus(event: e.RollDeclared) -> str:
    roll = event.roll
    parts = {
        (roll.drive or "").title(): int(roll.drive is not None),
        "skill": int(roll.skill),
        "Fuel": roll.fuel,
        "injuries": -event.injuries,
        "wager": -roll.wager,
    }
    return ", ".join(f"{label} {amount:+}" for label, amount in parts.items() if amount)


def _draw(label: str, card: Drawn) -> str:
    return f"tbl: {label}={card.title} -> {card.meaning}"


def _field(text: str) -> str:
    return _SIGNS_IN_TAGS.sub(_twin, words(text).replace("→", "to"))


def _actor(name: str) -> str:
    return _SIGNS_IN_ACTORS.sub(_twin, words(name))


def _twin(sign: re.Match[str]) -> str:
    return chr(ord(sign[0]) + _TO_FULL_WIDTH)

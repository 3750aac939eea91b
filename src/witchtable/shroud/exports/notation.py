"""Events as lines of Lonelog."""

import re

from witchtable.core.rules import Event
from witchtable.shroud import events as e
from witchtable.shroud.correction import figure_name
from witchtable.shroud.exports.escaping import flat
from witchtable.shroud.journal import card_of
from witchtable.shroud.narration import card_reading, narrate
from witchtable.shroud.oracle import ORACLE, Drawn
from witchtable.shroud.witch import POOLS

_OUTCOMES = {"win": "Win", "barely": "Bare success", "fail": "Failure"}

# Lonelog has no escapes, so a sign that would be read as notation becomes its full-width twin.
_SIGNS = re.compile(
    r"[\[\]|`] | (?<=[-=])> | (?<!\S)[@?] | (?:(?<=\bd)|(?<=\btbl)|(?<=\bgen)): | \((?=[\w ]+:)",
    re.VERBOSE | re.IGNORECASE,
)
_SIGNS_IN_TAGS = re.compile(r"[>:]|^[-+#]")
_SIGNS_IN_ACTORS = re.compile(r"[()+>]")
_TO_FULL_WIDTH = 0xFEE0


def words(text: str) -> str:
    """Anyone's text as part of a line, with nothing in it that reads as notation."""
    return _SIGNS.sub(_twin, flat(text))


def tag(kind: str, name: str, *values: str) -> str:
    """
    >>> tag("PC", "Nell", "Fuel-1")
    '[PC:Nell|Fuel-1]'
    """
    return f"[{kind}:{'|'.join([_field(name), *filter(None, values)])}]"


def category(label: str, text: str) -> str:
    return (value := _field(text)) and f"{label}:{value}"


def notate(event: Event, *, name_actors: bool) -> list[str]:
    match event:
        case e.Created(_, name, traits):
            keys = traits.__struct_fields__
            # Fuel, Poison and Need are numbers as well, so their words go by other labels.
            labels = ("specialty", "feeds on", "vice", "longing", "skill")
            pairs = zip(labels, (getattr(traits, key) for key in keys), strict=True)
            return [tag("PC", name, *(category(*pair) for pair in pairs))]
        case e.FuelSet(_, name, fuel):
            return [tag("PC", name, f"Fuel {fuel}")]
        case e.Assigned(_, name, pools, card):
            values = (f"{pool.title()} {pools[pool]}" for pool in POOLS)
            return [tag("PC", name, *values, f"card:{ORACLE[card].name}")]
        case e.Questioned(question=question):
            return [f"? {words(question) or 'What do the cards say?'}"]
        case e.CardRead(purpose, card):
            return [_draw(purpose.title(), card)]
        case e.Reached(_, name, roll, _, bonus):
            actor = f"({_actor(name)})" if name_actors else ""
            action = f"@{actor} {words(roll.want) or 'Reach for something'}"
            if bonus < 0:
                return [action, f"d: Bonus {bonus} -> No roll"]
            return [action, f"(note: {_bonus(event)})"] if bonus or event.injuries else [action]
        case e.Rolled(_, _, (first, second), bonus, wager, card, result):
            added = f"+{bonus - wager}" if bonus > wager else ""
            dice = f"2d6{added}={result.total} (dice {first}, {second})"
            return [
                f"d: {dice} -> {_OUTCOMES[result.outcome]}",
                f"d: Card={(card_of(event) or card).title} -> {result.meaning}",
            ]
        case e.CameTrue(card=card, foreseen=False):
            return [_draw("Vision", card), f"=> {narrate(event)}"]
        case e.Corrected(_, name, figure, was, now):
            changed = tag("PC", name, f"{figure_name(figure)} {now}")
            return [f"(note: corrected by hand, from {was} to {now})", changed]
        case e.Shuffled() | e.SceneEnded():
            return [f"(note: {narrate(event)})"]
    told = f"=> {words(narrate(event))}"
    if isinstance(event, e.WitchEvent) and (changes := _changes(event)):
        return [f"{told} {tag('PC', event.name, *changes)}"]
    return [told]


def _changes(event: Event) -> list[str]:
    match event:
        case e.FuelChanged(was=was, now=now) if was != now:
            return [f"Fuel{now - was:+}"]
        case e.PoolFell(pool=pool, was=was, now=now) if was != now:
            return [f"{pool.title()}{now - was:+}"]
        case e.PoolReset(pool=pool, now=now):
            return [f"{pool.title()} {now}"]
        case e.PoolsSwapped(swap=swap, now=pools):
            return [f"{pool.title()} {pools[pool]}" for pool in swap]
        case e.DoublesChecked(injury=injury) if injury:
            return [f"Injuries through {injury.title()}+1"]
        case e.Healed(injury=injury):
            return [f"Injuries through {injury.title()}-1"]
        case e.VisionGained(card=card):
            return [f"+vision of {card_reading(card)}"]
        case e.CameTrue(card=card):
            return [f"-vision of {card_reading(card)}"]
    return []


def _bonus(event: e.Reached) -> str:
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
    return f"d: {label}={card.title} -> {card.meaning}"


def _field(text: str) -> str:
    return _SIGNS_IN_TAGS.sub(_twin, words(text).replace("→", "to"))


def _actor(name: str) -> str:
    return _SIGNS_IN_ACTORS.sub(_twin, words(name))


def _twin(sign: re.Match[str]) -> str:
    return chr(ord(sign[0]) + _TO_FULL_WIDTH)

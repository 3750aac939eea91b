"""Events in plain sentences. A witch is always called by name."""

from functools import lru_cache

from msgspec.structs import asdict

from witchtable.core.notes import Seated, Wrote
from witchtable.core.rules import Entry, Event
from witchtable.core.words import counted, listed
from witchtable.games.shroud.rules import events as e
from witchtable.games.shroud.rules import notes
from witchtable.games.shroud.rules.correction import figure_name
from witchtable.games.shroud.rules.oracle import ORACLE, Drawn
from witchtable.games.shroud.rules.state import MOST_VISIONS
from witchtable.games.shroud.rules.witch import POOLS

_OUTCOMES = {"win": "a win", "barely": "a bare success", "fail": "a failure"}
_LOSSES = {
    "wager": "The wager comes off Prophecy",
    "die": "A low die drains {pool}",
    "suit": "A card of {name}'s own suit wears Prophecy down",
}
_FUEL_CAUSES = {
    "act": "{name} feeds",
    "injury": "{name} feeds, and someone is hurt",
    "death": "{name} feeds, and someone dies",
    "roll": "{name} works Witchery",
    "heal": "The healing takes its toll",
    "outburst": "The loose magic takes its toll",
}
_SPARKS = {
    "empty": "{pool} stands at 0, so it is triggered.",
    "omen": "The omen triggers {pool}.",
    "witchery": "Witchery triggers {pool}, the next lowest pool.",
}
_FIRINGS = {
    "poison": "Poison takes over: {name} gives in to {trait}.",
    "need": "Need takes over: {name} must have {trait}.",
    "witchery": "Witchery breaks loose and serves {name}'s wish, at any cost to others.",
    "prophecy": "Prophecy takes hold of {name}.",
}
_SHUFFLES = {
    "no_visions": "No vision is left on the table, so all {deck} cards are shuffled together.",
    "empty": "The deck is empty, so {deck} cards are shuffled back into it.",
    "scene": "The deck is shuffled for the new scene: {deck} cards.",
}
_MOVE_NAMES = {
    "die": "the die",
    "card": "the card",
    "create": "the witch",
    "assign": "the starting pools",
    "scene": "the new scene",
    "ask": "the question",
    "end_scene": "the end of the scene",
    "roll": "the roll",
    "drain": "the drain",
    "trigger": "the choice of the next pool",
    "omen": "the reading of the omen",
    "act": "the compulsion",
    "fulfil": "the vision's coming true",
    "feed": "the feeding",
    "heal": "the healing",
    "correct": "the correction",
    "recast": "the change to the witch",
}


def move_name(move: Entry) -> str:
    """What to call a move when it is taken back."""
    return _MOVE_NAMES[str(move.__struct_config__.tag)]


def card_reading(drawn: Drawn) -> str:
    """
    >>> card_reading(Drawn("D10", reversed=True))
    'Treachery (Serpent reversed)'
    """
    return f"{drawn.meaning} ({drawn.title})"


@lru_cache(maxsize=1_024)  # most events recur, and matching one against every kind is slow
def narrate(event: Event) -> str:
    for part in (_making, _resting, _rolling, _aftermath, _notes):
        if (told := part(event)) is not None:
            return told
    raise TypeError(f"No words for {event!r}")


def _making(event: Event) -> str | None:
    match event:
        case e.Created(_, name, traits):
            return (
                f"{name} is a witch whose magic bends {traits.specialty} and feeds on "
                f"{traits.fuel}. Poison: {traits.poison}. Need: {traits.need}. "
                f"Skill: {traits.skill}."
            )
        case e.WasRecast(_, name, traits, old_name, old_traits):
            renamed = [f"{old_name} is now called {name}."] if name != old_name else []
            changed = (
                f"{name}'s {key.title()} is now {word}."
                for key, word in asdict(traits).items()
                if word != getattr(old_traits, key)
            )
            return " ".join([*renamed, *changed])
        case e.FuelSet(_, name, fuel):
            return f"{name} starts with {fuel} Fuel."
        case e.VisionGained(_, name, card):
            return f"{name} has a vision of {card_reading(card)}."
        case e.Assigned(_, name, pools, card):
            values = listed(f"{pool.title()} {pools[pool]}" for pool in POOLS)
            own = ORACLE[card]
            return f"{name} starts with {values}. The witch's own card is {own.name} ({own.face})."
    return None


def _resting(event: Event) -> str | None:
    match event:
        case Wrote(_, text):
            return text
        case Seated(seat):
            return event.told(f"witch {seat + 1}")
        case e.SceneOpened(scene):
            return f"Scene {scene} opens."
        case e.SceneEnded(scene):
            return f"Scene {scene} ends."
        case e.Questioned(_, name, question):
            return f"{name} asks the cards{f': {question}' if question else '.'}"
        case e.CardRead(purpose, card):
            return f"{purpose.title()}: {card_reading(card)}."
        case e.Shuffled(cause, deck):
            return _SHUFFLES[cause].format(deck=deck)
        case e.FuelChanged(_, name, was, now, cause):
            return f"{_FUEL_CAUSES[cause].format(name=name)}: Fuel {_change(was, now)}."
        case e.Healed(_, name, injury, by):
            cure = "Witchery" if by == "witchery" else by
            return f"{name}'s injury through {injury.title()} is healed by {cure}."
    return None


def _rolling(event: Event) -> str | None:
    match event:
        case e.RollDeclared():
            return _reaching(event)
        case e.Rolled(_, _, (first, second), bonus, wager, card, result):
            left = " left after the wager" if wager else ""
            added = f"With +{bonus - wager}{left}, that" if bonus > wager else "That"
            barely = result.outcome == "barely"
            return (
                f"The dice show {first} and {second}. {added} makes {result.total}: "
                f"{_OUTCOMES[result.outcome]}. {card.title if barely else ORACLE[card.card].name} "
                f"{'is the twist:' if barely and not wager else 'is read as'} {result.meaning}."
            )
        case e.VisionLost():
            return f"With {MOST_VISIONS} visions on the table already, this one is not kept."
        case e.PoolFell(_, name, _, 0):
            return f"The card is of {name}'s own suit, but Prophecy is already at 0."
        case e.PoolFell(_, name, pool, was, now, cause):
            return f"{_LOSSES[cause].format(name=name, pool=pool.title())}: it {_change(was, now)}."
        case e.DoublesChecked(_, name, die, new_die, injury):
            dice = f"Doubles, and the injury die shows {die}" if new_die else f"Double {die}s"
            harm = f"{name} is injured through {injury.title()}" if injury else "no harm is done"
            return f"{dice}: {harm}."
    return None


def _reaching(event: e.RollDeclared) -> str:
    roll = event.roll
    parts = {
        f"+1 for {(roll.drive or '').title()}": roll.drive,
        "+1 for skill": roll.skill,
        f"+{roll.fuel} for Fuel": roll.fuel,
        f"-{event.injuries} for {counted(event.injuries, 'injury', 'injuries')}": event.injuries,
    }
    sources = ", ".join(text for text, applies in parts.items() if applies)
    want = roll.want.strip()
    aim = f"'s aim: {want}{'' if want[-1] in '.!?' else '.'}" if want else " reaches for something."
    told = f"{event.name}{aim} The bonus is {event.bonus}"
    told += f" ({sources})" if sources else ""
    if event.bonus < 0:
        return f"{told}, so nothing is rolled or spent."
    return f"{told}, with a wager of {roll.wager}." if roll.wager else f"{told}."


def _aftermath(event: Event) -> str | None:
    match event:
        case e.OmenSeen(_, name, card):
            return f"{ORACLE[card].name} is {name}'s own card: an omen."
        case e.Triggered(_, _, pool, cause):
            return _SPARKS[cause].format(pool=pool.title())
        case e.Fired(pool=pool, off_page=True):
            return f"{pool.title()} takes over, off the page."
        case e.Fired(_, name, pool, trait, on):
            return _FIRINGS[pool].format(name=name, trait=trait) + (on and f" It falls on {on}.")
        case e.PoolReset(_, _, pool, now):
            return f"{pool.title()} is reset to {now}."
        case e.PoolsSwapped(_, _, (first, second), now, lasting):
            return (
                f"{first.title()} and {second.title()} swap{' for good' if lasting else ''}: "
                f"they now stand at {now[first]} and {now[second]}."
            )
        case e.CameTrue(_, name, card, foreseen):
            vision = f"{name}'s vision" if foreseen else "A sudden vision"
            return f"{vision} comes true: {card_reading(card)}."
    return None


def _notes(event: Event) -> str | None:
    match event:
        case e.Corrected(_, name, figure, was, now):
            return f"Corrected by hand for {name}: {figure_name(figure)}, from {was} to {now}."
        case notes.Titled(text):
            return text and f"The story is called {text}."
        case notes.LeftOut(themes):
            return f"The story leaves out {listed(themes) or 'nothing'}."
        case notes.Closed(closed):
            return "The story ends." if closed else "The story is taken up again."
        case notes.Introduced(_, name, about):
            return name and f"Someone new: {name}.{about and ' '}{about}"
        case notes.Located(_, name, about):
            return name and f"A place: {name}.{about and ' '}{about}"
        case notes.SceneTitled(text, scene):
            return text and f"Scene {scene} is called {text}."
        case notes.Threaded(_, text, resolved):
            return text and f"A thread{', since resolved' if resolved else ''}: {text}"
    return None


def _change(was: int, now: int) -> str:
    if was == now:
        return f"stays at {now}"
    return f"{'rises' if now > was else 'falls'} from {was} to {now}"

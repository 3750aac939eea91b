"""A moment in few words: as one line, or as a short line for each of its steps."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from witchtable.core.rules import Event
from witchtable.core.words import listed, sentence
from witchtable.games.shroud.journal.moments import Timeline, card_of
from witchtable.games.shroud.rules import events as e
from witchtable.games.shroud.rules.correction import figure_name
from witchtable.games.shroud.rules.narration import narrate
from witchtable.games.shroud.rules.oracle import ORACLE


class Gist(NamedTuple):
    witch: str
    words: str
    """The player's own question, or what the witch wanted."""
    outcomes: list[str]
    changes: list[str]


def gist_of(events: Sequence[Event]) -> Gist:
    has_vision = any(isinstance(event, e.VisionGained) for event in events)
    outcomes = [text for event in events if (text := _outcome(event, has_vision))]
    changes = changes_in(events)
    if chosen := [it for it in events if isinstance(it, e.Triggered) and it.cause == "omen"]:
        outcomes.append(f"{_pools_are(chosen)} triggered")
    if not (outcomes or changes):
        outcomes = [narrate(events[0])]
    witch = next((event.name for event in events if isinstance(event, e.WitchEvent)), "")
    return Gist(witch, _own_words(events[0]).strip(), outcomes, changes)


def _own_words(event: Event) -> str:
    if isinstance(event, e.RollDeclared):
        return event.roll.want
    return event.question if isinstance(event, e.Questioned) else ""


def changes_in(events: Sequence[Event]) -> list[str]:
    """What became of the sheet's numbers, such as "Fuel +1"."""
    moved, changes = defaultdict[str, int](int), []
    for event in events:
        match event:
            case e.PoolFell(pool=pool, was=was, now=now):
                moved[pool.title()] += now - was
            case e.FuelChanged(was=was, now=now):
                moved["Fuel"] += now - was
            case e.Corrected(figure=figure, was=was, now=now):
                moved[figure_name(figure)] += now - was
            case e.PoolReset(pool=pool, now=now):
                changes.append(f"{pool.title()} to {now}")
            case e.PoolsSwapped(swap=(first, second)):
                changes.append(f"{first.title()} and {second.title()} swap")
    amounts = [f"{name} {by:+}".replace("-", "\N{MINUS SIGN}") for name, by in moved.items() if by]
    return amounts + changes


def steps_of(told: Timeline) -> list[str]:
    """What happened besides the dice and cards. Each choice, injury and omen begins a line."""
    steps: list[list[Event]] = []
    last_place = None
    for place, event in told:
        is_chosen = place != last_place and not isinstance(event, e.Rolled)
        if is_chosen or not steps or isinstance(event, e.DoublesChecked | e.OmenSeen):
            steps.append([])
        steps[-1].append(event)
        last_place = place
    return [line for events in steps if (line := " · ".join(_phrases(events)))]


def _phrases(events: Sequence[Event]) -> Iterator[str]:
    triggered = [it for it in events if isinstance(it, e.Triggered) and it.cause != "empty"]
    reset = [it for it in events if isinstance(it, e.PoolReset)]
    for event in events:
        match event:
            case e.PoolFell(pool=pool, was=was, now=now) if now < was:
                yield f"{pool.title()} falls to {now}"
            case e.FuelChanged(was=was, now=now):
                verb = "stays at" if now == was else "rises to" if now > was else "falls to"
                yield f"Fuel {verb} {now}"
            case e.PoolReset() if event is reset[0]:
                yield f"{_pools_are(reset)} reset"
            case e.PoolsSwapped(swap=(first, second)):
                yield f"{first.title()} and {second.title()} swap"
            case e.Triggered() if event in triggered[:1]:
                yield f"{_pools_are(triggered)} triggered"
            case e.OmenSeen(_, name, card):
                yield f"An omen: {ORACLE[card].name} is {name}'s own card"
            case e.Corrected() | e.WasRecast() | e.VisionLost():
                yield narrate(event).removesuffix(".")
            case e.Created():
                pass
            case _ if not card_of(event) and (outcome := _outcome(event, has_vision=False)):
                yield outcome


def _pools_are(events: Sequence[e.PoolReset | e.Triggered]) -> str:
    return f"{listed(each.pool.title() for each in events)} {'are' if events[1:] else 'is'}"


def _outcome(event: Event, has_vision: bool) -> str:
    match event:
        case e.Created():
            return "A witch is made"
        case e.CardRead(purpose, card):
            return f"Twist: {card.meaning}" if purpose == "twist" else card.meaning
        case e.RollDeclared(bonus=bonus) if bonus < 0:
            return "No roll"
        case e.Rolled(result=result):
            return result.outcome.title() + ("" if has_vision else f": {result.meaning}")
        case e.VisionGained(card=card):
            return f"Vision: {card.meaning}"
        case e.CameTrue(card=card):
            return f"Comes true: {card.meaning}"
        case e.DoublesChecked(injury=injury) if injury:
            return f"Injured through {injury.title()}"
        case e.OmenSeen():
            return "An omen"
        case e.Fired(pool=pool, off_page=True):
            return f"{pool.title()} takes over, off the page"
        case e.Fired(pool="witchery"):
            return "The magic breaks loose"
        case e.Fired(pool="poison" | "need", trait=trait, on=on):
            urge = f"The need for {trait}" if event.pool == "need" else sentence(trait)
            return f"{urge} {f'falls on {on}' if on else 'takes over'}"
        case e.Healed():
            return "Healed"
        case e.SceneEnded():
            return "The scene ends"
    return ""

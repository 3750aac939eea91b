"""A witch's sheet and the scene, drawn from the view."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.panel import Panel

from witchtable.core.words import listed
from witchtable.games.shroud.journal.memory import Vision
from witchtable.games.shroud.rules.narration import card_reading
from witchtable.games.shroud.rules.oracle import ORACLE
from witchtable.games.shroud.rules.scene import SCENE_CARDS
from witchtable.games.shroud.rules.view import View, WitchView
from witchtable.games.shroud.rules.witch import MOST_FUEL, POOLS
from witchtable.terminal.screen import GOLD, coloured, grid, plain


def sheet(view: View, witch: WitchView, visions: Sequence[Vision]) -> Panel:
    rows: list[tuple[str, str]] = []
    if traits := witch.traits:
        notes = {"poison": traits.poison, "need": traits.need, "witchery": traits.specialty}
        if witch.pools and witch.starting:
            for pool in POOLS:
                gauge = _gauge(witch.pools[pool], witch.starting[pool])
                rows.append((pool.title(), f"{gauge}  {notes.get(pool, '')}".rstrip()))
        if witch.fuel is not None:
            rows.append(("Fuel", f"{_gauge(witch.fuel, MOST_FUEL)}  {traits.fuel}"))
        rows.append(("Skill", traits.skill))
    if witch.own_card:
        rows.append(("Own card", f"{ORACLE[witch.own_card].name} ({ORACLE[witch.own_card].face})"))
    if witch.injuries:
        rows.append(("Injuries", listed(injury.title() for injury in witch.injuries)))
    rows.append(("Visions", listed(map(card_reading, witch.visions)) or "none"))
    rows += [("", f"{each.drawn.meaning}: {each.words}") for each in visions if each.is_told]
    for purpose, card in zip(SCENE_CARDS, view.scene_cards, strict=False):
        rows.append((purpose.title(), card_reading(card)))
    cells: list[tuple[RenderableType, RenderableType]] = [
        (coloured(title, "bold"), plain(text)) for title, text in rows
    ]
    title = plain(witch.name or "A witch not yet made", "bold")
    return Panel(grid(cells), title=title, border_style=GOLD, expand=False)


def brief(witch: WitchView) -> str:
    """The numbers alone, on one line."""
    pools = [f"{pool.title()} {witch.pools[pool]}" for pool in POOLS if witch.pools]
    injuries = [f"Injuries {len(witch.injuries)}"] if witch.injuries else []
    return ", ".join([*pools, f"Fuel {witch.fuel}", *injuries])


def _gauge(value: int, full: int) -> str:
    return f"{value} of {full}  {('#' * value).ljust(full, '.'):<{MOST_FUEL}}"

"""What a seat can see of a story, which is all of it."""

from msgspec import Struct

from witchtable.core.rules import Viewer, Waiting
from witchtable.games.shroud.rules.aftermath import ChainStep
from witchtable.games.shroud.rules.making import FirstFuel
from witchtable.games.shroud.rules.options import Options
from witchtable.games.shroud.rules.oracle import Code, Drawn
from witchtable.games.shroud.rules.state import RollResult, State, WitchStep
from witchtable.games.shroud.rules.traits import Traits
from witchtable.games.shroud.rules.witch import Injury, Pool, Pools, in_order


class WitchView(Struct, frozen=True):
    """A sheet. Whatever has not been set yet is None."""

    seat: int
    name: str | None = None
    traits: Traits | None = None
    fuel: int | None = None
    pools: Pools | None = None
    starting: Pools | None = None
    own_card: Code | None = None
    injuries: tuple[Injury, ...] = ()
    visions: tuple[Drawn, ...] = ()


class View(Struct, frozen=True, tag_field="game", tag="shroud"):
    viewer: Viewer
    options: Options
    waiting: Waiting
    acting: int | None
    """The witch whose move is being resolved, or who is being made. None at rest."""
    witches: tuple[WitchView, ...]
    deck: tuple[Code, ...]
    """The cards in the deck, in the order of the oracle's table."""
    scene: int
    in_scene: bool
    scene_cards: tuple[Drawn, ...]
    last_roll: RollResult | None
    triggered: tuple[Pool, ...]
    fired: tuple[Pool, ...]


def view_of(state: State, viewer: Viewer) -> View:
    chain = next((step.chain for step in state.agenda if isinstance(step, ChainStep)), None)
    return View(
        viewer=viewer,
        options=state.options,
        waiting=state.agenda[0].waiting(state),
        acting=step.seat if isinstance(step := state.agenda[0], WitchStep) else None,
        witches=tuple(_sheet(state, seat) for seat in range(state.options.witches)),
        deck=state.deck,
        scene=state.scene,
        in_scene=state.in_scene,
        scene_cards=state.scene_cards,
        last_roll=state.last_roll,
        triggered=in_order(chain.triggered) if chain else (),
        fired=in_order(chain.fired) if chain else (),
    )


def _sheet(state: State, seat: int) -> WitchView:
    if seat >= len(state.witches):
        return WitchView(seat)
    witch = state.witches[seat]
    return WitchView(
        seat,
        witch.name,
        witch.traits,
        fuel=None if state.agenda[0] == FirstFuel(seat) else witch.fuel,
        pools=witch.pools if witch.own_card else None,
        starting=witch.starting if witch.own_card else None,
        own_card=witch.own_card,
        injuries=witch.injuries,
        visions=witch.visions,
    )

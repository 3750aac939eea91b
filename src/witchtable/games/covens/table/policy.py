"""Curses & Covens at a table. This answers the shared code, from the modules beside it."""

from collections.abc import Sequence

from msgspec.structs import replace

from witchtable.core.errors import BadOptions
from witchtable.core.game import Game
from witchtable.core.notes import Note
from witchtable.core.rules import SPECTATOR, Entry, Prompt, Viewer
from witchtable.games.covens.bots.characters import MANNERS, Character, characters_in
from witchtable.games.covens.bots.levels import BOTS
from witchtable.games.covens.rules.dealing import deals_in_order
from witchtable.games.covens.rules.names import Names
from witchtable.games.covens.rules.seats import HUNTER, same_side
from witchtable.games.covens.rules.view import View
from witchtable.games.covens.table import learning, look, orders, rematch, sharing, talk, towns
from witchtable.games.covens.table.bot_jobs import CovensBots, offers_hints
from witchtable.games.covens.table.history import History, still_known
from witchtable.games.covens.table.setup import CovensSetup, covens_setup, setup_of
from witchtable.storage.rows import Summary
from witchtable.tables import seating
from witchtable.tables.actions import Action, NewTable
from witchtable.tables.errors import NotAllowed
from witchtable.tables.keys import Visitor
from witchtable.tables.lessons import Coaching
from witchtable.tables.policy import OwnSeats, Policy, StandingOrders
from witchtable.tables.setup import Player, Setup
from witchtable.tables.snapshot import BotCharacter, HistoryLine, SeatSight, Snapshot
from witchtable.tables.table import Table


class TablePolicy(Policy[View]):
    view_type, setup_type = View, CovensSetup
    request_keys = ("sharing", "towns_follow")
    actions = (look.Look, orders.LeaveOrder, orders.CancelOrder, sharing.Hold, sharing.Cover)
    bots = CovensBots()
    expires = True

    def __init__(self, table: Table[View]) -> None:
        super().__init__(table)
        self._history = History(table)
        self._characters: tuple[Character, ...] = ()

    @property
    def setup(self) -> CovensSetup:
        return setup_of(self.table)

    # Opening a table

    def begin(self, request: NewTable, opener: Visitor) -> None:
        self.table.update_preferences(hide_history=request.hide_history)
        if request.towns_follow:
            towns.let_follow(self.table, request)
        if request.sharing and request.timer:
            raise BadOptions(sharing.NO_TIMER)
        if request.sharing:
            sharing.seat_people(self.table, opener, request.sharing)
            seating.start(self.table)

    def close_lobby(self) -> None:
        if towns.will_follow(self.table):
            towns.close_up(self.table)

    def carry_into_rematch(self, new: Table[View]) -> None:
        towns.make_room(new)
        rematch.carry_into_rematch(self.table, new)

    @classmethod
    def restored(cls, setup: Setup, game: Game[View], player: Player) -> Setup:
        shared = covens_setup(setup).sharing
        return replace(setup, sharing=sharing.restored(shared, player)) if shared else setup

    # Seats

    def seats_in_order(self) -> Sequence[int]:
        return sorted(self.table.game.seats, key=lambda seat: seat == HUNTER)

    def seats_of(self, player: Player, covered: bool = False) -> OwnSeats:
        if self.setup.sharing:
            return sharing.seats_of(self.table, player, covered)
        return super().seats_of(player)

    def why_not_both(self, seat: int, other: int) -> str | None:
        if same_side(seat, other):
            return None
        return "One person may play several towns, but not a town and the Hunter."

    # Playing

    def awaited(self) -> tuple[int, ...]:
        held = look.held_nomination(self.table)
        awaited = tuple(seat for seat in super().awaited() if not held or seat != held.seat)
        return (HUNTER, *awaited) if look.is_awaited(self.table) else awaited

    def offer(self, seat: int) -> tuple[Prompt | None, Sequence[Entry]]:
        prompt, moves = super().offer(seat)
        if prompt and prompt.kind == "deal":
            return prompt, deals_in_order(self.table.game.sight(seat))
        return prompt or look.PROMPT, moves

    def turn(self, seat: int) -> int:
        """The number of the seat's own moves, since towns nominate at the same time."""
        held = look.held_nomination(self.table)
        return self.table.moves_made[seat] + (held is not None and held.seat == seat)

    def has_accepted(self, receipt: str) -> bool:
        held = self.setup.hosting.held
        return super().has_accepted(receipt) or (held is not None and held.receipt == receipt)

    def why_not(self, action: Action) -> str | None:
        return sharing.why_not(action) if self.setup.sharing else None

    def play(self, player: Player, entry: Entry, receipt: str) -> None:
        if not hasattr(entry, "seat"):
            raise NotAllowed("Cards are drawn by the table, never by a player.")
        if isinstance(entry, Note):
            talk.check_talk(self.table, entry)
            self.table.play(entry, receipt)
        else:
            look.play_or_hold(self.table, entry, receipt)
            orders.use_up(self.table, entry)

    def act(self, player: Player, action: Action) -> None:
        match action:
            case look.Look():
                look.end(self.table, player, action)
            case orders.LeaveOrder():
                orders.leave(self.table, player, action)
            case orders.CancelOrder(seat, prompt):
                if seat not in player.seats:
                    raise NotAllowed("You can cancel an order only for your own seat.")
                orders.cancel(self.table, seat, prompt)
            case sharing.Hold(seat):
                sharing.hold(self.table, seat)
            case sharing.Cover(done):
                sharing.cover(self.table, done)
            case _:
                super().act(player, action)

    def settle(self) -> None:
        sharing.end_turn_if_replaced(self.table)
        look.release_nomination(self.table)
        learning.settle(self.table)
        super().settle()
        talk.let_bots_talk(self.table)
        orders.drop_lapsed(self.table)

    def standing_orders(self) -> StandingOrders | None:
        return orders.Orders(self.table) if self.setup.private.orders else None

    # What people are told

    def summary(self) -> Summary:
        return replace(super().summary(), winners=rematch.winners(self.table))

    def view(self, viewer: Viewer) -> View:
        view, held = super().view(viewer), look.held_nomination(self.table)
        if held is None:
            return view
        voted = (
            replace(town, nominated=held.first) if town.seat == held.seat else town
            for town in view.towns
        )
        return replace(view, towns=tuple(voted), waiting=())

    def history(self, seats: Sequence[int], since: int) -> list[HistoryLine]:
        return self._history.seen_by(seats, since)

    def names(self, reader: Viewer = SPECTATOR) -> Names:
        """What the seats are called now."""
        return self._history.names_at(self.table.game.position, reader)

    def coaching(self, seats: Sequence[int], looks: int = 0) -> Coaching | None:
        if self.setup.lesson is None:
            return learning.way_back(self.table, seats)
        return super().coaching(seats, look.round_at(self.table) - look.is_awaited(self.table))

    def complete(self, seen: Snapshot, player: Player | None, watched_from: int | None) -> Snapshot:
        table, setup, own = self.table, self.setup, seen.own_seats
        return replace(
            seen,
            settings=replace(
                seen.settings,
                hide_history=setup.preferences.hide_history,
                towns_follow=towns.will_follow(table),
            ),
            sights=[replace(each, hints=self._has_hints(each)) for each in seen.sights],
            history=still_known(table, seen.history, watched_from),
            sharing=sharing.info(table, own) if player else None,
            score=rematch.score_at(table, player),
            orders=tuple(order for order in setup.private.orders if order.seat in own),
        )

    def character(self, seat: int) -> BotCharacter | None:
        """Who a seat's bot is. A stand-in has no character, nor has a bot of the operator's own."""
        level = self.table.setup.bots.get(seat)
        if level not in BOTS or self.table.setup.name_in(seat) is not None:
            return None
        self._characters = self._characters or characters_in(self.table.game.events())
        if not self._characters:
            return None
        name, style = self._characters[seat].name, self._characters[seat].style
        return BotCharacter(name, MANNERS[style] if style and level == "cunning" else None)

    def _has_hints(self, sight: SeatSight) -> bool:
        return len(sight.moves) > 1 and offers_hints(self.table, int(sight.seat))

"""Curses & Covens at a table: sides, talk, hidden history, and the Hunter's look at a Census.

A Census lasts until a human Hunter has seen the hands. The rules know nothing of that: the
nomination that would end it is held back in the table's setup, and played after the look.
"""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from witchtable.core import limits
from witchtable.core.errors import IllegalMove
from witchtable.core.notes import Note, Seated, TimerSet
from witchtable.core.rules import SPECTATOR, Entry, Event, Prompt, Viewer
from witchtable.games.covens.bots.characters import MANNERS, Character, characters_in
from witchtable.games.covens.bots.levels import BOTS
from witchtable.games.covens.bots.phrases import FAILED
from witchtable.games.covens.bots.talk import remarks, talkers
from witchtable.games.covens.rules import events as e
from witchtable.games.covens.rules.dealing import deals_in_order
from witchtable.games.covens.rules.moves import Nominate
from witchtable.games.covens.rules.narration import narrate
from witchtable.games.covens.rules.seats import HUNTER, same_side, seat_name, side_of
from witchtable.games.covens.rules.talk import Propose, Proposed, Said, Say, may_talk, proposals
from witchtable.games.covens.rules.view import View
from witchtable.games.covens.table import orders
from witchtable.games.covens.table.bot_jobs import CovensBots
from witchtable.games.covens.table.pacing import seconds_to_show
from witchtable.games.covens.table.people import People
from witchtable.games.covens.table.recap import is_worth_recalling
from witchtable.tables.actions import Action, Move
from witchtable.tables.errors import NotAllowed, StaleMove
from witchtable.tables.missed import BY_ORDER
from witchtable.tables.policy import BotCharacter, HistoryLine, Policy
from witchtable.tables.setup import HeldMove, Player
from witchtable.tables.table import Table

_LOOK = Prompt(
    "look",
    "Study the towns' hands, and go on when you are ready.",
    "This is the Census. Once it ends the hands are hidden, and cards will move face down.",
    ("who-knows", "woods-look"),
)


class Look(Action, frozen=True, tag="look"):
    """As the Hunter, let this round's Census end."""

    round: int


class TablePolicy(Policy[View]):
    view_type = View
    actions = (Look, orders.LeaveOrder, orders.CancelOrder)
    bots = CovensBots()
    expires = True
    offers_sharing = True

    def __init__(self, table: Table[View]) -> None:
        super().__init__(table)
        self._people = People(table.game)
        self._characters: tuple[Character, ...] = ()
        self._histories: dict[tuple[object, ...], tuple[int, list[HistoryLine]]] = {}
        """For the holder of some seats: how far the game has been told to them, and how.

        Telling it afresh at each move doubles the cost of updating five pages, from 2.8 ms to 5.3.
        At 100 moves a second that is over half of a core, before anything is saved or sent.
        """

    def why_not_both(self, seat: int, other: int) -> str | None:
        if same_side(seat, other):
            return None
        return "One person may play several towns, but not a town and the Hunter."

    def seated_for_rematch(self, players: tuple[Player, ...]) -> tuple[Player, ...]:
        """Everyone moves one place towards the Hunter's seat, and the Hunter goes to the far end.

        The order thus lies in the seats alone, and does not depend on who came when.
        """
        players = tuple(sorted(players, key=lambda each: each.seats))
        places = [each.seats for each in players]
        if places == [(HUNTER,)]:
            places = [(1,)]
        elif HUNTER in places[0]:
            places = [places[-1], *places[:-1]]
        else:
            places[0] = (HUNTER,)
        return tuple(
            replace(each, seats=seats) for each, seats in zip(players, places, strict=True)
        )

    def winners(self) -> Sequence[int]:
        winner = self.table.game.view(SPECTATOR).winner
        return [seat for seat in self.table.game.seats if side_of(seat) == winner]

    def awaited(self) -> tuple[int, ...]:
        held = self._held()
        awaited = tuple(seat for seat in super().awaited() if not held or seat != held.seat)
        return (HUNTER, *awaited) if self._hunter_must_look() else awaited

    def offer(self, seat: int) -> tuple[Prompt | None, Sequence[Entry]]:
        prompt, moves = super().offer(seat)
        if prompt and prompt.kind == "deal":
            return prompt, deals_in_order(self.table.game.sight(seat))
        return prompt or _LOOK, moves

    def turn(self, seat: int) -> int:
        """Each seat counts its own moves, since towns nominate at the same time."""
        held = self._held()
        return self.table.moves_made[seat] + (held is not None and held.seat == seat)

    def play(self, player: Player, entry: Entry, receipt: str) -> None:
        if not hasattr(entry, "seat"):
            raise NotAllowed("Cards are drawn by the table, never by a player.")
        if isinstance(entry, Note):
            self._check_talk(entry)
            self.table.play(entry, receipt)
        else:
            self._move(entry, receipt)

    def act(self, player: Player, action: Action) -> None:
        match action:
            case Look():
                self._end_look(player, action)
            case orders.LeaveOrder():
                orders.leave(self.table, player, action)
            case orders.CancelOrder(seat, prompt):
                if seat not in player.seats:
                    raise NotAllowed("You can cancel an order only for your own seat.")
                orders.cancel(self.table, seat, prompt)

    def _end_look(self, player: Player, action: Look) -> None:
        if HUNTER not in player.seats:
            raise NotAllowed("Only the Hunter ends the look at the hands.")
        if action.round > self._round():
            raise StaleMove(f"Round {action.round} has not begun.")
        self.table.update_setup(looked=max(action.round, self.table.setup.looked))

    def settle(self) -> None:
        if (held := self.table.setup.held) and not self._hunter_must_look():
            self.table.update_setup(held=None)
            self.table.play(held.move, held.receipt)
        super().settle()
        self._let_bots_talk()
        orders.drop_lapsed(self.table)

    def ordered_action(self, seat: int) -> Action | None:
        if not self.table.setup.orders or seat in self.table.setup.bots:
            return None
        if (prompt := self.table.game.prompt(seat)) is None:
            return Look(self._round()) if orders.order_for(self.table, seat, "look") else None
        move, turn = orders.ordered_move(self.table, seat, prompt.kind), self.turn(seat)
        return Move(msgspec.to_builtins(move), f"{BY_ORDER}{seat}-{turn}", turn) if move else None

    def is_left_to_order(self, seat: int) -> bool:
        is_own = seat not in self.table.setup.bots
        following = is_own and self._at_census() and orders.last_followed(self.table, seat)
        return bool(following) or super().is_left_to_order(seat)

    def bot_should_wait(self, move: Entry) -> bool:
        """Bot towns nominate after the people, so as to follow them, unless a person follows a bot.

        While someone holds a shared device, bots only answer them, so that all see the rest.
        """
        if (sharing := self.table.setup.sharing) and sharing.holder:
            return self.table.game.view(SPECTATOR).handing_to not in sharing.holders_seats
        if taught := self.taught_move():
            return getattr(taught, "seat", None) not in self.table.setup.bots
        if not isinstance(move, Nominate):
            return False
        towns = [seat for seat in self.awaited() if seat != HUNTER]
        if orders.last_followed(self.table, move.seat) in towns:
            return True
        bots = [seat for seat in towns if seat in self.table.setup.bots]
        people = (seat for seat in towns if seat not in bots)
        return any(orders.last_followed(self.table, seat) not in bots for seat in people)

    def play_for_bot(self, move: Entry) -> None:
        self._move(self.taught_move() or orders.obeyed(self.table, move), None)

    def tell_of_failure(self, seat: int) -> None:
        self.table.play(Say(seat, FAILED))

    def character(self, seat: int) -> BotCharacter | None:
        """A bot that stands in for a person has none, nor has one of the operator's own."""
        level = self.table.setup.bots.get(seat)
        if level not in BOTS or self.table.setup.name_in(seat) is not None:
            return None
        self._characters = self._characters or characters_in(self.table.game.events())
        if not self._characters:
            return None
        name, style = self._characters[seat].name, self._characters[seat].style
        return BotCharacter(name, MANNERS[style] if style and level == "cunning" else None)

    def view(self, viewer: Viewer) -> View:
        view, held = super().view(viewer), self._held()
        if held is None:
            return view
        towns = (
            replace(town, nominated=held.first) if town.seat == held.seat else town
            for town in view.towns
        )
        return replace(view, towns=tuple(towns), waiting=())

    def offers_hints(self, seat: int) -> bool:
        """Only against bots, where nobody could feel cheated."""
        if (sharing := self.table.setup.sharing) and seat not in sharing.seats_shown:
            return False  # its reason may rest on a secret
        rivals = [other for other in self.table.game.seats if not same_side(seat, other)]
        return not any(map(self.table.setup.player_in, rivals)) and self.taught_move() is None

    def history(self, seats: Sequence[int], since: int) -> list[HistoryLine]:
        game = self.table.game
        if since or game.over:  # the end opens every secret, so all is told afresh
            return super().history(seats, since)
        holder = (*seats, *map(self.table.setup.name_in, seats[:1]))
        told_until, history = self._histories.get(holder, (0, []))
        history = history + super().history(seats, told_until)
        self._histories[holder] = (game.position, history)
        return history

    def narrate(self, event: Event, voice: Viewer, place: int) -> str:
        match event:
            case Seated(seat, str(name), False) if seat == voice:
                if name == self.table.setup.name_in(seat):
                    return f"You play {seat_name(seat)}."
        return narrate(event, voice, self._people.at(place))

    def still_known(
        self, history: list[HistoryLine], watched_from: int | None
    ) -> list[HistoryLine]:
        """With the history hidden: this round's talk, and what is happening before one's eyes."""
        if not self.table.setup.hide_history or self.table.game.over:
            return history
        rounds = (told.place for told in reversed(history) if isinstance(told.event, e.RoundBegan))
        round_began = next(rounds, 0)
        first_look = self._hunter_must_look() and self._round() == 1
        just_now = self.table.game.position - 1 if watched_from is None else watched_from

        def known(told: HistoryLine) -> bool:
            match told.event:
                case e.HandsShown() if watched_from is None:
                    return False  # they lie on the table for as long as they may be seen
                case e.HidInWoods() if first_look:
                    return True
                case Said() | Proposed() | Seated() | TimerSet() | e.RoundBegan():
                    return told.place >= min(round_began, just_now)
            return told.place >= just_now

        return list(filter(known, history))

    def seconds_to_show(self, event: Event) -> float:
        return seconds_to_show(event)

    def is_played_in_the_open(self) -> bool:
        return self._at_census()

    def is_worth_recalling(self, event: Event) -> bool:
        return is_worth_recalling(event)

    def prompts_answered_without_a_move(self) -> int:
        return self._round() - self._hunter_must_look()

    def _move(self, move: Entry, receipt: str | None) -> None:
        if self.table.setup.held:
            raise IllegalMove("Every town has nominated. The Hunter is still looking at the hands.")
        if isinstance(move, Nominate) and self._ends_census(move) and self._hunter_must_look():
            self.table.update_setup(held=HeldMove(msgspec.to_builtins(move), receipt))
        else:
            self.table.play(move, receipt)
            orders.use_up(self.table, move)

    def _ends_census(self, move: Nominate) -> bool:
        return self.table.game.waiting == (move.seat,) and move in self.table.game.moves(move.seat)

    def _held(self) -> Nominate | None:
        held = self.table.setup.held
        return None if held is None else msgspec.convert(held.move, Nominate)

    def _hunter_must_look(self) -> bool:
        setup = self.table.setup
        return HUNTER not in setup.bots and self._at_census() and setup.looked < self._round()

    def _at_census(self) -> bool:
        """With the hands on show, and the towns free to talk."""
        waiting = self.table.game.waiting
        prompt = self.table.game.prompt(waiting[0]) if waiting else None
        return prompt is not None and prompt.kind == "census"

    def _round(self) -> int:
        return self.table.game.view(SPECTATOR).round

    def _let_bots_talk(self) -> None:
        setup, towns = self.table.setup, self.table.game.seats[HUNTER + 1 :]
        if talkers(setup.bots) and self._at_census() and self.taught_move() is None:
            people = {name: seat for seat in reversed(towns) if (name := setup.name_in(seat))}
            for said in remarks(self.table.game.sight(SPECTATOR), setup.bots, people):
                self.table.play(said)

    def _check_talk(self, note: Note) -> None:
        view = self.table.game.view(note.seat)
        if not isinstance(note, (Say, Propose)):
            raise NotAllowed("Only the table says who sits where, and what its timer is.")
        if not may_talk(view):
            listens = note.seat == HUNTER
            raise IllegalMove(
                "The Hunter only listens." if listens else "Towns talk only at the Census."
            )
        if isinstance(note, Say) and not note.text.strip():
            raise IllegalMove("There is nothing to say.")
        if isinstance(note, Propose) and note not in proposals(view, note.seat):
            raise IllegalMove(
                "That plan names a town that is not here, or a card that is not yours."
            )
        # Each seat has its own share, so that nobody can use up another's.
        said = (each for each in self.table.game.entries() if isinstance(each, (Say, Propose)))
        if sum(each.seat == note.seat for each in said) >= limits.MOST_REMARKS:
            raise IllegalMove(
                f"A seat can make {limits.MOST_REMARKS:,} remarks in a game, and yours has. "
                "You can still play."
            )

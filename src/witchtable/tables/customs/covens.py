"""Hosting Curses & Covens."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from witchtable.bots.talk import remarks, talks
from witchtable.core.errors import IllegalMove
from witchtable.core.notes import Note, Seated
from witchtable.core.rules import SPECTATOR, Entry, Event, Prompt, Viewer
from witchtable.covens import events as e
from witchtable.covens.dealing import deals_in_order
from witchtable.covens.moves import Nominate
from witchtable.covens.narration import narrate
from witchtable.covens.seats import HUNTER, seat_name
from witchtable.covens.talk import Propose, Proposed, Said, Say, may_talk, proposals
from witchtable.covens.view import View
from witchtable.tables import growth
from witchtable.tables.customs.base import Customs, Told
from witchtable.tables.errors import NotAllowed, StaleMove
from witchtable.tables.setup import Held, Player

_LOOK = Prompt(
    "look",
    "Study the towns' hands, and go on when you are ready.",
    "This is the Census. Once it ends the hands are hidden, and cards will move face down.",
    ("who-knows", "woods-look"),
)
_SECONDS: dict[type[Event], float] = {
    e.HidInWoods: 0.5,
    e.Drew: 0.25,
    e.Gathered: 0.25,
    e.Arrived: 0.5,
    e.DeckEmpty: 0.5,
    e.SpellCast: 1.4,
    e.Nominated: 0.5,
    e.HatGiven: 0.9,
    e.Asked: 0.8,
    e.Passed: 1.1,
    e.Swapped: 1.4,
    e.Stopped: 0.4,
    e.Stranded: 0.9,
    e.Hunted: 0.7,
    e.HuntSkipped: 0.9,
    e.Revealed: 2.4,
    e.Rehomed: 0.9,
    e.HandBuried: 1.0,
    e.CapturesFreed: 1.2,
    e.TileTurned: 0.8,
}

_Histories = dict[tuple[int, ...], tuple[int, list[Told]]]
"""For the holder of some seats: how far the game has been told to them, and what they were told."""

_narrate = lru_cache(4_096)(narrate)  # every game is made of much the same sentences


def seconds_to_show(event: Event) -> float:
    return _SECONDS.get(type(event), 0)


class CovensCustoms(Customs[View]):
    has_bots = True
    is_private = False

    def seat_name(self, seat: int) -> str:
        return seat_name(seat)

    def same_side(self, seat: int, other: int) -> bool:
        return (seat == HUNTER) == (other == HUNTER)

    def turn(self, seat: int) -> int:
        return self.table.moves_made[seat] + (seat == self._held_seat())

    def awaited(self) -> tuple[int, ...]:
        return self.table.remembered("awaited", self._awaited)

    def offer(self, seat: int) -> tuple[Prompt | None, Sequence[Entry]]:
        prompt, moves = super().offer(seat)
        if prompt and prompt.kind == "deal":
            return prompt, deals_in_order(self.table.game.sight(seat))
        return prompt or _LOOK, moves

    def view(self, viewer: Viewer) -> View:
        view, held = super().view(viewer), self.table.setup.held
        if held is None:
            return view
        towns = (
            replace(town, nominated=held.move.first) if town.seat == held.move.seat else town
            for town in view.towns
        )
        return replace(view, towns=tuple(towns), waiting=())

    def play(self, player: Player, entry: Entry, receipt: str | None) -> None:
        seat = getattr(entry, "seat", None)
        if seat is None:
            raise NotAllowed("Cards are drawn by the table, never by a player.")
        if isinstance(entry, Note):
            self._check_talk(entry)
            self.table.play(entry, receipt)
        elif seat in self.table.setup.bots:
            raise NotAllowed("A bot is standing in for you. Take your seat back first.")
        else:
            self._move(entry, receipt)

    def admit(self, entry: Entry) -> None:
        if isinstance(entry, Note):
            growth.check_room_to_talk(self.table, entry.seat)

    def look(self, player: Player, round_seen: int) -> None:
        if HUNTER not in player.seats:
            raise NotAllowed("Only the Hunter ends the look at the hands.")
        if round_seen > self.table.game.view(SPECTATOR).round:
            raise StaleMove(f"Round {round_seen} has not begun.")
        self.table.arrange(looked=max(round_seen, self.table.setup.looked))

    def play_for_bot(self, move: Entry) -> None:
        self._move(self.taught_move() or move, None)

    def bot_should_wait(self, move: Entry) -> bool:
        """Bot towns nominate after the people, so as to follow them."""
        if taught := self.taught_move():
            return getattr(taught, "seat", None) not in self.table.setup.bots
        people = [seat for seat in self.awaited() if seat not in self.table.setup.bots]
        return isinstance(move, Nominate) and any(seat != HUNTER for seat in people)

    def settle(self) -> None:
        if (held := self.table.setup.held) and not self._hunter_must_look():
            self.table.arrange(held=None)
            self.table.play(held.move, held.receipt)
        super().settle()
        self.let_bots_talk()

    def let_bots_talk(self) -> None:
        if not (bots := self.table.setup.bots):
            return
        towns = [seat for seat in self.table.game.seats if seat != HUNTER]
        among_people = any(seat not in bots for seat in towns)
        speakers = [seat for seat in towns if seat in bots and talks(bots[seat], among_people)]
        if speakers and self._at_council() and self.taught_move() is None:
            for said in remarks(bots[speakers[0]], self.table.game.sight(speakers[0])):
                self.table.play(said)

    def offers_hints(self, seat: int) -> bool:
        """Only against bots, where nobody could feel cheated."""
        setup = self.table.setup
        rivals = [other for other in self.table.game.seats if not self.same_side(seat, other)]
        alone = not any(setup.player_in(other) for other in rivals)
        return alone and self.taught_move() is None

    def history(self, seats: Sequence[int], since: int) -> list[Told]:
        game = self.table.game
        if since or game.over:  # the end opens every secret, so all is told afresh
            return super().history(seats, since)
        # A card game's record only grows, since a table that takes entries back gets a new game.
        histories: _Histories = self.table.kept_while("histories", game, dict)
        told_until, history = histories.get(tuple(seats), (0, []))
        history = history + super().history(seats, told_until)
        histories[tuple(seats)] = (game.position, history)
        return history

    def still_known(self, history: list[Told], watched_from: int | None) -> list[Told]:
        """With the history hidden: this round's talk, and what is happening before one's eyes."""
        if not self.table.setup.hide_history or self.table.game.over:
            return history
        round_began = _last_place(history, e.RoundBegan)
        first_look = self._hunter_must_look() and self.table.game.view(SPECTATOR).round == 1
        just_now = self.table.game.position - 1 if watched_from is None else watched_from

        def known(told: Told) -> bool:
            match told.event:
                case e.HandsShown() if watched_from is None:
                    return False  # they lie on the table for as long as they may be seen
                case e.HidInWoods() if first_look:
                    return True
                case Said() | Proposed() | Seated() | e.RoundBegan():
                    return told.place >= min(round_began, just_now)
            return told.place >= just_now

        return list(filter(known, history))

    def seconds_to_show(self, event: Event) -> float:
        return seconds_to_show(event)

    def _awaited(self) -> tuple[int, ...]:
        held = self._held_seat()
        awaited = tuple([seat for seat in super().awaited() if seat != held])
        return (HUNTER, *awaited) if self._hunter_must_look() else awaited

    def _narrate(self, event: Event, voice: Viewer) -> str:
        is_typed = isinstance(event, (Said, Seated, e.SpellCast))  # so it seldom comes again
        return narrate(event, voice) if is_typed else _narrate(event, voice)

    def _move(self, move: Entry, receipt: str | None) -> None:
        if self.table.setup.held:
            raise IllegalMove("Every town has nominated. The Hunter is still looking at the hands.")
        if isinstance(move, Nominate) and self._ends_census(move) and self._hunter_must_look():
            self.table.arrange(held=Held(move, receipt))
        else:
            self.table.play(move, receipt)

    def _ends_census(self, move: Nominate) -> bool:
        return self.table.game.waiting == (move.seat,) and move in self.table.game.moves(move.seat)

    def _check_talk(self, note: Note) -> None:
        view = self.table.game.view(note.seat)
        if not isinstance(note, (Say, Propose)):
            raise NotAllowed("Only the table says who sits where.")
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

    def _looks_had(self) -> int:
        view = self.table.game.view(SPECTATOR)
        return view.round - self._hunter_must_look()

    def _held_seat(self) -> int | None:
        return self.table.setup.held.move.seat if self.table.setup.held else None

    def _at_council(self) -> bool:
        waiting = self.table.game.waiting
        prompt = self.table.game.prompt(waiting[0]) if waiting else None
        return prompt is not None and prompt.kind == "census"

    def _hunter_must_look(self) -> bool:
        setup = self.table.setup
        return HUNTER not in setup.bots and self.table.remembered(
            "must look",
            lambda: self._at_council() and setup.looked < self.table.game.view(SPECTATOR).round,
        )


def _last_place(history: Sequence[Told], kind: type[Event]) -> int:
    return next((told.place for told in reversed(history) if isinstance(told.event, kind)), 0)

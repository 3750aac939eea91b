"""How a table is set up: all that matters to play but is no part of the game's record."""

import random
import time
from collections.abc import Collection, Iterable
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from witchtable.tables.keys import TERMINAL, Visitor

Pace = Literal["easy", "brisk", "instant"]

PACES: dict[Pace, float] = {"easy": 1.0, "brisk": 0.4, "instant": 0.0}
"""What each multiplies the pauses by."""

_MOST_DEPARTURES = 20
_SYSTEM_RANDOM = random.SystemRandom()


class LostSeat(Struct, frozen=True):
    """How a bot came to stand in for someone who had not asked for one."""

    position: int
    seated_by: str | None
    """The name of the player who seated it. With None, the timer ran out."""


class Player(Struct, frozen=True, omit_defaults=True):
    id: int
    name: str
    seats: tuple[int, ...]
    key_hashes: tuple[str, ...]
    real_dice: bool | None = None
    """With None, they have made no choice of their own, and the table's applies."""
    active_on: int | None = None
    """The day on which they last acted here, counted from 1970."""
    let_in_by: tuple[tuple[str, str], ...] = ()
    """The hash of each key that came of a seat link, with that of the key which let it in."""
    helped: bool = False
    """In this game a bot has advised them, or has stood in for them."""
    lost_to_bot: LostSeat | None = None
    """It lasts until they take their seats back."""
    earlier_timer: int = 0
    """The longest timer that someone else has replaced since they last acted. It still applies."""

    def receipt(self, client_id: str) -> str:
        return f"{self.id}:{client_id}"

    def is_among(self, key_hashes: frozenset[str]) -> bool:
        return not key_hashes.isdisjoint(self.key_hashes)

    def keys_owed_to(self, key_hash: str, sparing: frozenset[str]) -> set[str]:
        """The seat links that this key made, whoever came by them, and so on."""
        owed: set[str] = set()
        for key, by in self.let_in_by:
            if (by == key_hash or by in owed) and key not in sparing:
                owed.add(key)
        return owed

    def without_keys(self, gone: Collection[str]) -> "Player":
        """Whatever one of them let in is then owed to the key that let that one in."""
        makers: dict[str, str] = {}
        for key, by in self.let_in_by:
            makers[key] = makers.get(by, by) if by in gone else by
        return replace(
            self,
            key_hashes=tuple(each for each in self.key_hashes if each not in gone),
            let_in_by=tuple(pair for pair in makers.items() if pair[0] not in gone),
        )


class Departure(Struct, frozen=True):
    """Someone who has no seat any more, as they were when they last had one."""

    player: Player
    by_choice: bool


class TimerRaise(Struct, frozen=True):
    at: float
    before: int | None
    """The timer that was in force until then."""


class Deadline(Struct, frozen=True):
    turn: int
    at: float
    prompt: str = ""
    """Its kind, since a prompt that asks for no move has the `turn` of the next."""
    player: int | None = None


class HeldMove(Struct, frozen=True):
    """A move that has been accepted, but is kept from the rules until someone has had a look."""

    move: dict[str, Any]
    receipt: str | None


class Remark(Struct, frozen=True):
    player: int
    name: str
    text: str
    receipt: str


class Order(Struct, frozen=True, omit_defaults=True):
    """A standing order. The game's policy says what it does."""

    player: int
    seat: int
    prompt: str
    """The kind of prompt that it answers."""
    round: int
    """In which it was left."""
    move: dict[str, Any] | None = None
    follow: int | None = None


class Sharing(Struct, frozen=True, omit_defaults=True):
    """People who pass one device round."""

    people: tuple[Player, ...]
    """They have no keys. The device is the table's one player."""
    holder: int | None = None
    """The id of the person whose turn with it has begun."""
    covered: bool = False
    """The cover has gone up in the middle of that turn."""
    taken_at: int = 0
    """The position at which the latest turn began."""
    seen: dict[int, int] = {}
    """The position at which each person last handed it on."""

    @property
    def holders_seats(self) -> tuple[int, ...]:
        return next((person.seats for person in self.people if person.id == self.holder), ())

    @property
    def seats_shown(self) -> tuple[int, ...]:
        return () if self.covered else self.holders_seats

    def person_in(self, seat: int) -> Player | None:
        return next((person for person in self.people if seat in person.seats), None)


class Setup(Struct, frozen=True, omit_defaults=True):
    players: tuple[Player, ...] = ()
    players_ever: int = 0
    """So that no player's id is used twice."""
    former_seats: dict[str, int] = {}
    """A seat that each key opened earlier in this game, so that nobody can change sides."""
    bots: dict[int, str] = {}
    """The level of each seat's bot. In a seat that has a player too, it is standing in."""
    bot_level: str = "steady"
    gathering: bool = False
    """People are still taking seats."""
    watch_code: str | None = None
    invitation_secret: str = ""
    """Once the links have been replaced, what an invitation adds to the table's code."""
    agreed_to_readers: tuple[int, ...] = ()
    """The ids of the writers who have agreed to a read-only link."""
    seed: int | None = None
    real_dice: bool = False
    """For the players who have not chosen for themselves."""
    hide_history: bool = False
    pace: Pace = "easy"
    timer: int | None = None
    timer_raise: TimerRaise | None = None
    """The latest change of the timer, if that made it longer."""
    deadlines: dict[int, Deadline] = {}
    looked: int = 0
    """The last round in which that look was had."""
    held: HeldMove | None = None
    rematch: str | None = None
    rematch_watch_code: str | None = None
    games_before: Annotated[int, Meta(ge=0)] = 0
    """How many were finished in the run of rematches that led to this one."""
    wins_before: dict[str, Annotated[int, Meta(ge=0)]] = {}
    """Among those. By name, so that they outlast leaving a seat and sitting down again."""
    lesson: str | None = None
    played_on: bool = False
    """It began in the middle of a record, whose secrets its player may have seen."""
    uploaded: bool = False
    """A record that is kept only to be reviewed. An unfinished one is `gathering` for good."""
    record_id: str | None = None
    """That of the file which it came from. With None, its id is worked out from its code."""
    sharing: Sharing | None = None
    lobby_talk: tuple[Remark, ...] = ()
    removed: tuple[Player, ...] = ()
    """Those whom the opener has put out, at this table or at an earlier one of its run."""
    departed: tuple[Departure, ...] = ()
    """The latest to have left their seats or lost them, since the links were last replaced."""
    orders: tuple[Order, ...] = ()
    seen: dict[int, int] = {}
    """The position at which each player, by id, last looked away from the table."""
    private_saves: int = 0
    """How many saves changed only `orders` or `seen`, of which other seats must learn nothing."""

    @property
    def is_in_lobby(self) -> bool:
        return self.gathering and not self.uploaded

    @property
    def opener(self) -> Player | None:
        """If they have left, whoever has been here longest."""
        return min(self.players, key=lambda player: player.id, default=None)

    def invitation_to(self, table_code: str) -> str:
        return table_code + self.invitation_secret

    def has_removed(self, visitor: Visitor) -> bool:
        """By whichever link they come, unless they also have a seat."""
        person = replace(visitor, watching=None)
        was_put_out = any(each.is_among(frozenset(person.hashes)) for each in self.removed)
        return was_put_out and self.player_for(person) is None

    def departure_of(self, visitor: Visitor) -> Departure | None:
        hashes = frozenset(visitor.hashes)
        return next((each for each in self.departed if each.player.is_among(hashes)), None)

    def unseated_from(self, seat: int) -> Player | None:
        """Whoever had this seat until another player freed it, if nobody has sat there since."""
        if self.player_in(seat):
            return None
        latest = next((it for it in reversed(self.departed) if seat in it.player.seats), None)
        return None if latest is None or latest.by_choice else latest.player

    def with_departure(self, player: Player, by_choice: bool) -> tuple[Departure, ...]:
        others = (each for each in self.departed if each.player.id != player.id)
        return (*others, Departure(player, by_choice))[-_MOST_DEPARTURES:]

    @property
    def people(self) -> tuple[Player, ...]:
        return self.sharing.people if self.sharing else self.players

    @property
    def is_practice(self) -> bool:
        """Whether its result goes into no score or record."""
        return self.uploaded or self.played_on or self.lesson is not None

    def rng(self, purpose: str) -> random.Random:
        """With a seed, each purpose has a stream of its own, so a resumed game goes on the same."""
        return _SYSTEM_RANDOM if self.seed is None else random.Random(f"{self.seed}/{purpose}")

    def player_in(self, seat: int) -> Player | None:
        return next((player for player in self.players if seat in player.seats), None)

    def name_in(self, seat: int) -> str | None:
        person = self.sharing.person_in(seat) if self.sharing else self.player_in(seat)
        return person.name if person else None

    def has_real_dice(self, player: Player | None) -> bool:
        return self.real_dice if player is None or player.real_dice is None else player.real_dice

    def player_for(self, visitor: Visitor) -> Player | None:
        """Devices that sat apart at a table before they were paired keep their own seats."""
        if visitor.watching:
            return None
        for player in self.players:
            if visitor.key_hash in player.key_hashes:
                return player
        for player in self.players:
            if player.is_among(visitor.paired) or (visitor.local and TERMINAL in player.key_hashes):
                return player
        return None


def today() -> int:
    return int(time.time() // (24 * 60 * 60))


def at_the_terminal(seats: Iterable[int]) -> tuple[Player]:
    return (Player(0, "", tuple(seats), (TERMINAL,)),)

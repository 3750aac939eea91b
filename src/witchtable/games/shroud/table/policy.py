"""A story at a table. Each writer is in charge of their own prose, dice, undoing and redrawing."""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from msgspec import Struct
from msgspec.structs import replace

from witchtable.core.errors import IllegalMove
from witchtable.core.game import Game, latest_moves
from witchtable.core.merges import Merge
from witchtable.core.notes import Note, Redo, Sit, Undo, Versioned, undo_last_choice
from witchtable.core.rules import CHANCE, SPECTATOR, Entry, Prompt, maker_of
from witchtable.games.shroud.journal.contests import Contests
from witchtable.games.shroud.journal.for_readers import readers_event, readers_record, readers_story
from witchtable.games.shroud.journal.memory import Memory
from witchtable.games.shroud.journal.merging import merge_stories
from witchtable.games.shroud.journal.paging import Pager
from witchtable.games.shroud.journal.story import Story, StoryReader
from witchtable.games.shroud.rules import events as e
from witchtable.games.shroud.rules.moves import Assign, Create, DrawCard, Roll
from witchtable.games.shroud.rules.narration import move_name
from witchtable.games.shroud.rules.notes import LeaveOut, Title
from witchtable.games.shroud.rules.random_witch import rolled_witch
from witchtable.games.shroud.rules.view import View
from witchtable.games.shroud.rules.witch import Pool, in_order
from witchtable.games.shroud.table import actions as a
from witchtable.games.shroud.table import deleted, dice, readers
from witchtable.games.shroud.table.deleted import DeletedNote
from witchtable.games.shroud.table.journalling import Journaller
from witchtable.games.shroud.table.setup import StorySetup, setup_of
from witchtable.storage.rows import Summary
from witchtable.tables.actions import Action, Answer, Configure, NewTable
from witchtable.tables.errors import NotAllowed
from witchtable.tables.keys import Visitor
from witchtable.tables.lessons import Progress, progress_at
from witchtable.tables.opening import seat_opener
from witchtable.tables.policy import Policy, Seats
from witchtable.tables.setup import Player, Setup, today
from witchtable.tables.snapshot import Snapshot
from witchtable.tables.table import Table

_DAYS_OF_SILENCE = 28


class StoryInfo(Struct, frozen=True):
    story: Story
    real_dice: bool
    """Whether you use real dice and cards."""
    undo: str | None
    """What you could take back."""
    redo: str | None
    redrawable: list[int]
    """The places of the cards that you could redraw."""
    agreed_to_readers: list[int]
    """The seats whose writers have agreed to a read-only link."""
    deleted: tuple[DeletedNote, ...] = ()
    """What you have deleted and can still bring back, the latest first."""
    branch: str = ""
    """Its name, if it is a branch of another of your stories."""


class TablePolicy(Policy[View]):
    view_type, info_type, setup_type = View, StoryInfo, StorySetup
    noun = "story"
    request_keys = ("title", "leave_out", "real_dice")
    actions, unsent_type = a.ACTIONS, a.SaveParagraph
    is_private = True

    def __init__(self, table: Table[View]) -> None:
        super().__init__(table)
        self.pager = Pager(table.game)
        self.memory = Memory(table.game, self.pager)
        self.contests = Contests(table.game)
        self._reader = StoryReader(table.game)

    def story(self) -> Story:
        return self._reader.story()

    def begin(self, request: NewTable, opener: Visitor) -> None:
        """Begins the story at once. Its witches are made one by one, as people arrive."""
        seat_opener(self.table, request, opener)
        self.table.update_setup(gathering=False)
        if request.real_dice:
            dice.choose(self.table, self.table.setup.players[0], real=True)
        if request.title.strip():
            self.table.play(Title(request.seat, request.title))
        if request.leave_out:
            self.table.play(LeaveOut(request.seat, request.leave_out))
        if request.start:
            self.act(self.table.setup.players[0], a.RollWitch("", 0))

    @classmethod
    def restored(cls, setup: Setup, game: Game[View], player: Player) -> Setup:
        assert isinstance(setup, StorySetup)
        setup = replace(setup, gathering=False)  # a story has no lobby
        return setup.with_dice(player, real=True) if dice.awaits_real_dice(game) else setup

    @classmethod
    def merge(
        cls, here: Sequence[Entry], file: Sequence[Entry], seats: Seats, with_moves: bool
    ) -> Merge:
        return merge_stories(here, file, seats.own[0], seats.others, with_moves)

    def take(self, merge: Merge, player: Player) -> None:
        """What the file has deleted can be brought back here, as anything deleted can."""
        note_at = Journaller(self, player).note_at
        blank = (at for at, it in merge.amended if isinstance(it, Versioned) and it.is_blank)
        lost = {place: note_at(place) for place in blank if not note_at(place).is_blank}
        deleted.keep_whole(self.table, player, lost)
        super().take(merge, player)

    def seat_name(self, seat: int) -> str:
        return f"witch {seat + 1}"

    def why_not_free(self, asker: Player, seat: int) -> str | None:
        """Why an absent writer's seat cannot be freed.

        Whoever takes a seat can change its prose, so a short absence does not lose it.
        """
        holder = self.table.setup.player_in(seat)
        if holder is None or not self._has_taken_part(holder):
            return None
        if holder.active_on is not None and today() - holder.active_on > _DAYS_OF_SILENCE:
            return None
        return (
            f"That seat, and what was written in it, are {holder.name}'s. It can be freed only by "
            "them, or after four weeks in which they have done nothing here. If they have lost "
            "their way in, whoever runs this server can make them a new seat link."
        )

    def awaited(self) -> tuple[int, ...]:
        acting = self._acting()
        return super().awaited() if acting is None else (acting,)

    def offer(self, seat: int) -> tuple[Prompt | None, Sequence[Entry]]:
        if CHANCE in self.table.game.waiting:
            return self.table.game.prompt(CHANCE), self.table.game.moves(CHANCE)
        return super().offer(seat)

    def play(self, player: Player, entry: Entry, receipt: str) -> None:
        if isinstance(entry, (Sit, Undo, Redo)):
            raise NotAllowed("That has an action of its own.")
        self.check_room()
        if not isinstance(entry, Note):
            self._check_open()
        if maker_of(entry) == CHANCE:
            self._check_own_dice(player)
            dice.play_chance(self.table, entry, receipt)
        elif isinstance(entry, Versioned):
            Journaller(self, player).add(entry, receipt)
        else:
            self.table.play(entry, receipt)

    def act(self, player: Player, action: Action) -> int | None:
        if isinstance(action, Configure):
            self._configure(player, action)
            return None
        if isinstance(action, Answer):
            self._answer(player, action)
            return None
        return Journaller(self, player).act(action)

    def _answer(self, player: Player, action: Answer) -> None:
        self.check_room()
        self._check_open()
        info, seat = self.info(player.seats), player.seats[0]
        match action:
            case a.TakeBackMove() if info.undo:
                self.table.play(self._undo(seat))
            case a.PutBackMove() if info.redo:
                self.table.play(Redo(seat))
            case a.Redraw(place=place) if place in info.redrawable:
                dice.redraw(self.table, seat, place)
            case a.RollWitch() if (acting := self._acting()) in player.seats:
                self._roll_witch(acting)
            case a.Rejoin() if (progress := progress_at(self.table)) and progress.strayed:
                self._rejoin(player, progress)
            case a.EnterChance(typed=typed):
                self._check_own_dice(player)
                dice.enter(self.table, typed)
            case a.TakeBackMove() | a.PutBackMove():
                verb = action.__struct_config__.tag
                raise IllegalMove(f"There is nothing of yours to {verb} just now.")
            case _:
                raise IllegalMove("There is nothing of yours to do that to just now.")

    def settle(self) -> None:
        """Throws the dice that are due, unless their writer uses real ones or has left."""
        readers.close_unless_agreed(self.table)
        deleted.erase_expired(self.table)
        if CHANCE not in self.table.game.waiting or (seat := self._acting()) is None:
            return
        if self.table.setup.player_in(seat) and not dice.has_real_dice(self.table, seat):
            if dice.set_aside(self.table):
                dice.enter(self.table, "")
            super().settle()

    def summary(self) -> Summary:
        """The story's title and status. At rest anyone may move, so nobody is awaited."""
        story, acting, status = self.story(), self._acting(), self.table.game.status
        awaited = () if acting is None or story.closed else (acting,)
        return Summary(f"{story.title}. {status}" if story.title else status, story.closed, awaited)

    def complete(self, seen: Snapshot, player: Player | None, watched_from: int | None) -> Snapshot:
        own, branch = deleted.listed_for(self.table, player), self.table.setup.branch
        info = replace(self.info(seen.own_seats), deleted=own, branch=branch)
        if player:
            return replace(seen, info=info)
        history = [replace(line, event=readers_event(line.event)) for line in seen.history]
        return replace(seen, history=history, info=replace(info, story=readers_story(info.story)))

    def record_for(self, player: Player | None) -> str:
        return super().record_for(player) if player else readers_record(self.table.game)

    def info(self, seats: Sequence[int]) -> StoryInfo:
        game, redoable = self.table.game, self.table.game.redoable()
        just_drawn = list(takewhile(lambda each: maker_of(each[1]) == CHANCE, latest_moves(game)))
        choice = next(islice(self._latest(), len(just_drawn), None), None)
        mine = choice is not None and maker_of(choice) in seats
        undone = list(islice(self._latest(), self._undo(seats[0]).count)) if mine else []
        may_redo = redoable and getattr(redoable[0], "seat", self._acting()) in seats
        return StoryInfo(
            self.story(),
            bool(seats) and dice.has_real_dice(self.table, seats[0]),
            undo=move_name(undone[-1]) if undone else None,
            redo=move_name(redoable[0]) if may_redo else None,
            redrawable=[at for at, move in just_drawn if mine and isinstance(move, DrawCard)],
            agreed_to_readers=[
                seat for each in readers.agreeing(self.table) for seat in each.seats
            ],
        )

    def sets_off(self, moves: Sequence[Entry]) -> list[tuple[Pool, ...]]:
        """The pools that each move is sure to trigger, as the rules themselves foresee it."""
        by_wager: dict[int, tuple[Pool, ...]] = {}  # all that matters about a roll

        def foreseen(move: Entry) -> tuple[Pool, ...]:
            if not isinstance(move, Roll):
                return self._triggered_by(move)
            if move.wager not in by_wager:
                by_wager[move.wager] = self._triggered_by(move)
            return by_wager[move.wager]

        return [] if moves and isinstance(moves[0], Assign) else list(map(foreseen, moves))

    def _configure(self, player: Player, wanted: Configure) -> None:
        if wanted.real_dice is not None:
            dice.choose(self.table, player, wanted.real_dice)
        if wanted.readable:
            readers.agree(self.table, player)
        elif wanted.readable is not None:
            readers.close(self.table)

    def _rejoin(self, player: Player, progress: Progress) -> None:
        if progress.beyond:
            self.table.play(Undo(player.seats[0], len(progress.beyond)))
        # An undo may have reached back into the making of the witch, whose notes still stand.
        for beat in progress.lesson.beats[progress.followed : progress.lesson.script.begins]:
            self.table.play(beat.move)
        dice.choose(self.table, player, real=False)

    def _roll_witch(self, seat: int) -> None:
        game, rng = self.table.game, self.table.rng("making")
        if game.view(seat).witches[seat].own_card:
            raise IllegalMove("Your witch has been made already.")
        if any(isinstance(move, Create) for move in game.moves(seat)):
            self.table.play(rolled_witch(game.view(seat), seat, rng, self.story().left_out))
        super().settle()
        self.table.play(rng.choice(game.moves(seat)))

    def _undo(self, seat: int) -> Undo:
        """The undo of a seat's last choice. Real dice are its own entries, and go back singly."""
        if dice.has_real_dice(self.table, seat):
            return Undo(seat, 1)
        return undo_last_choice(seat, self._latest())

    def _latest(self) -> Iterator[Entry]:
        return (move for _, move in latest_moves(self.table.game))

    def _triggered_by(self, move: Entry) -> tuple[Pool, ...]:
        pools: set[Pool] = set()
        for event in self.table.game.foresee(move):
            if isinstance(event, e.Triggered) or (isinstance(event, e.PoolFell) and not event.now):
                pools.add(event.pool)
            elif isinstance(event, e.PoolsSwapped):  # a card may be due before they are triggered
                view = self.table.game.view(SPECTATOR)
                pools |= event.now.empty() - {*view.triggered, *view.fired}
        return in_order(frozenset(pools))

    def _has_taken_part(self, player: Player) -> bool:
        entries = (entry for entry in self.table.game.entries() if not isinstance(entry, Sit))
        return any(maker_of(entry) in player.seats for entry in entries)

    def _check_own_dice(self, player: Player) -> None:
        if not setup_of(self.table).has_real_dice(player):
            raise NotAllowed("You are using the app's dice. Switch to real ones first.")
        if CHANCE not in self.table.game.waiting or self._acting() not in player.seats:
            raise IllegalMove("No die or card of yours is awaited just now.")

    def _check_open(self) -> None:
        if self.story().closed:
            raise IllegalMove("This story has ended. Take it up again to play on.")

    def _acting(self) -> int | None:
        return self.table.game.view(SPECTATOR).acting

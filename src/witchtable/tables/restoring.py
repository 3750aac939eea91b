"""Bringing a file's tables in among a visitor's own, with no second copy and no word lost."""

import asyncio
import contextlib
import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager
from functools import partial
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from witchtable.core.errors import BadOptions
from witchtable.core.game import rules_in
from witchtable.core.merges import Merge
from witchtable.core.notes import Note
from witchtable.core.rules import CHANCE, Entry, maker_of
from witchtable.storage.errors import NoSuchTable
from witchtable.tables.acting import player_at
from witchtable.tables.backup_file import Copy
from witchtable.tables.growth import check_size
from witchtable.tables.keys import Visitor
from witchtable.tables.opening import new_table
from witchtable.tables.policy import Seats, policy_at, policy_for
from witchtable.tables.saved import Listing, SavedTable, terms_of
from witchtable.tables.service import TableService
from witchtable.tables.setup import Setup
from witchtable.tables.table import Table

Outcome = Literal["added", "same", "behind", "updated", "branched", "brought_back"]

_UNREADABLE = (NoSuchTable, BadOptions, msgspec.MsgspecError)


class Restored(NamedTuple):
    outcome: Outcome
    code: str
    contested: int = 0


class _Match(NamedTuple):
    """One of the visitor's tables that is the same game as a file's."""

    saved: SavedTable
    merge: Merge


class Restorer:
    """Restores one file. Its tables are matched only with those that were here before it.

    Where the moves went different ways, a game has several tables, its branches. One of them
    takes the file's moves, and each takes the notes that follow the moves that it has.
    """

    def __init__(
        self,
        service: TableService,
        visitor: Visitor,
        knows_secrets: bool,
        counted: Callable[[int, bool], AbstractAsyncContextManager[None]],
    ) -> None:
        """`counted` is given each change's number of entries, and whether it opens a table."""
        self._service, self._visitor = service, visitor
        self._knows_secrets, self._counted = knows_secrets, counted
        self._own: dict[str, list[Listing]] = {}
        """The visitor's tables, by their records' ids."""
        self._branches = Counter[str]()

    async def begin(self) -> None:
        service, visitor = self._service, self._visitor
        for each in (*await service.listings(visitor), *await service.deleted_listings(visitor)):
            self._own.setdefault(each.record_id, []).append(each)
            self._branches[each.record_id] += not each.deleted

    async def restore(self, copy: Copy) -> Restored:
        matches = await self._matches(copy)
        if matches and not (copy.setup.hosting.record_id or matches[0].merge.takes_all):
            # With no id it may be another story after all, so it gets a name, but shares no words.
            named = replace(copy, setup=self._as_branch(copy.setup, matches.pop()))
            return Restored("added", await self._add(named, ()))
        home = min((each for each in matches if each.merge.takes_all), key=_distance, default=None)
        if home and home.saved.listing.deleted:
            await self._service.bring_back(home.saved.listing.code, self._visitor)
            self._branches[home.saved.listing.record_id] += 1
        branches = [each for each in matches if each is not home and not each.saved.listing.deleted]
        live = [home, *branches] if home else branches
        merges = [await self._merge_into(it, copy, live, not home or it is home) for it in live]
        code = home.saved.listing.code if home else await self._add(copy, branches)
        outcome = _outcome(home, merges) if home else "branched" if branches else "added"
        return Restored(outcome, code, max((each.contested for each in merges), default=0))

    async def _matches(self, copy: Copy) -> list[_Match]:
        """The tables with the file's id or, if it has none, one that begins as it does."""
        record_id, matches = copy.setup.hosting.record_id, []
        first = _first_choice(copy.game.entries())
        kept = (each for same in self._own.values() for each in same if not each.deleted)
        for listing in self._own.get(record_id, ()) if record_id else kept:
            if listing.game != copy.game.name:
                continue
            with contextlib.suppress(*_UNREADABLE):
                saved = SavedTable(await self._service.store.read(listing.id, even_deleted=True))
                if record_id or _first_choice(saved.decoded()) == first:
                    merge = await self._service.background.call(partial(self._plan, saved, copy))
                    if record_id:
                        matches.append(_Match(saved, merge))
                    elif _is_recognised(listing, merge, copy):
                        return [_Match(saved, merge)]
                    elif merge.parting and not listing.setup.lesson:
                        matches = [_Match(saved, merge)]
        return matches

    def _plan(self, saved: SavedTable, copy: Copy) -> Merge:
        here, file = list(saved.decoded()), copy.game.entries()
        # The start may change a game's options, so a lobby's need not match.
        is_lobby = saved.listing.setup.is_in_lobby and not here
        was_lobby = copy.setup.is_in_lobby and not file
        if saved.terms != terms_of(copy.game) and not (is_lobby or was_lobby):
            return Merge(takes_all=False)
        if is_closed(saved.listing) and not self._knows_secrets:
            # Only the lengths are compared, or the answer would tell what is in the record.
            return Merge(takes_all=len(file) <= len(here), is_ahead=len(file) < len(here))
        if here == file:
            return Merge()
        return policy_for(copy.game.name).merge(here, file, self._seats(saved.listing.setup), True)

    async def _merge_into(
        self, match: _Match, copy: Copy, branches: Sequence[_Match], with_moves: bool
    ) -> Merge:
        if not match.merge.size:
            return match.merge
        live, _ = await self._service.enter(match.saved.listing.code, self._visitor, fresh=True)

        def take(table: Table[Any]) -> Merge:
            merge, policy = match.merge, policy_at(table)
            if table.version != match.saved.version or not with_moves:
                seats = self._seats(table.setup)
                merge = policy.merge(table.game.entries(), copy.game.entries(), seats, with_moves)
            if merge.added and terms_of(table.game) != terms_of(copy.game):
                if table.game.position:  # it has been started meanwhile
                    return Merge(takes_all=False)
                table.replace_game(copy.game.rewound(0))
                policy = policy_at(table)
            policy.take(merge, player := player_at(table, self._visitor))
            if merge.added:
                self._take_notes_of([each for each in branches if each is not match], table)
            check_size(table)
            if merge.added and rules_in(table.game).has_secrets:
                table.setup = _going_on_with(copy.setup, table.setup)
            elif merge.added:
                table.setup = policy.restored(table.setup, table.game, player)
            if copy.played_at:  # a table never grows older
                table.played_at = max(copy.played_at, match.saved.listing.updated)
            return merge

        async def locked() -> Merge:
            async with live.changing() as table:
                return await self._service.background.call(lambda: take(table))

        async with self._counted(match.merge.size, False):
            return await asyncio.shield(locked())  # the lock must outlast a thread

    def _take_notes_of(self, branches: Sequence[_Match], table: Table[Any]) -> None:
        """The other branches may have more, or later, of what follows a table's new entries."""
        policy, seats = policy_at(table), self._seats(table.setup)
        for saved in (each.saved for each in branches if each.saved.terms == terms_of(table.game)):
            merge = policy.merge(table.game.entries(), list(saved.decoded()), seats, False)
            policy.take(merge, player_at(table, self._visitor))

    def _as_branch(self, setup: Setup, of: _Match) -> Setup:
        self._branches[record_id := of.saved.listing.record_id] += 1
        name = (f"branch {self._branches[record_id]}", of.merge.parting)
        return replace(setup, branch=", ".join(filter(None, name)))

    async def _add(self, copy: Copy, branches: Sequence[_Match]) -> str:
        if not copy.setup.hosting.record_id:  # so that it is one story wherever it is opened
            copy = copy.under(hashlib.sha256(copy.game.record().encode()).hexdigest()[:32])
        setup = self._as_branch(copy.setup, branches[0]) if branches else copy.setup

        def opened() -> Table[Any]:
            table = new_table(copy.game, setup)
            self._take_notes_of(branches, table)
            check_size(table)
            table.played_at = copy.played_at
            return table

        async with self._counted(copy.game.position, True):
            return await self._service.add(await self._service.background.call(opened))

    def _seats(self, setup: Setup) -> Seats:
        mine = setup.player_for(self._visitor)
        others = [seat for each in setup.players if each is not mine for seat in each.seats]
        return Seats(mine.seats if mine else (0,), others)


def is_closed(listing: Listing) -> bool:
    """Whether its record holds what its players may not know yet."""
    return listing.has_secrets and not (listing.over or listing.setup.uploaded)


def _distance(match: _Match) -> tuple[bool, int, bool]:
    moves = sum(not isinstance(entry, Note) for entry in match.merge.added)
    return bool(match.saved.listing.deleted), moves, match.merge.is_ahead


def _outcome(home: _Match, merges: Sequence[Merge]) -> Outcome:
    if home.saved.listing.deleted:
        return "brought_back"
    if any(each.size for each in merges):
        return "updated"
    return "behind" if home.merge.is_ahead else "same"


def _going_on_with(file: Setup, here: Setup) -> Setup:
    """The file's seats and bots, with the links and keys that lead here."""
    (old,), (new,), hosting = here.players, file.players, here.hosting
    return replace(
        file,
        players=(replace(new, key_hashes=old.key_hashes, let_in_by=old.let_in_by),),
        branch=here.branch,
        hosting=replace(
            file.hosting, watch_code=hosting.watch_code, invitation_secret=hosting.invitation_secret
        ),
        private=replace(file.private, saves=here.private.saves),
    )


def _first_choice(entries: Iterable[Entry]) -> Entry | None:
    choices = (each for each in entries if not isinstance(each, Note) and maker_of(each) != CHANCE)
    return next(choices, None)


def _is_recognised(listing: Listing, merge: Merge, copy: Copy) -> bool:
    """Whether a file with no id is this story, whose moves it shares as far as both go.

    Lessons and stories with no witch yet begin alike, so those must hold all of the file already.
    """
    begins_alike = listing.setup.lesson or not _first_choice(copy.game.entries())
    return merge.takes_all and not (begins_alike and merge.size)

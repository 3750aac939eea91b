"""A story's page: which part of the journal it shows, and the value of each of its regions."""

from collections.abc import Mapping, Sequence
from types import SimpleNamespace as Shown
from typing import Any, Self

from msgspec.structs import replace

from witchtable.core.game import Game, latest_moves, state_in
from witchtable.games.shroud.exports.manuscript import title_of
from witchtable.games.shroud.journal import paging
from witchtable.games.shroud.journal.excerpts import last_words
from witchtable.games.shroud.rules.moves import Ask, Roll
from witchtable.games.shroud.rules.outlook import still_to_come
from witchtable.games.shroud.rules.view import View
from witchtable.games.shroud.table.policy import StoryInfo, TablePolicy
from witchtable.games.shroud.web import looks
from witchtable.games.shroud.web.journal_regions import Journal
from witchtable.games.shroud.web.list_regions import list_regions
from witchtable.games.shroud.web.rolling import Offers
from witchtable.games.shroud.web.writing_prompts import EPILOGUE, Invitation, invitations
from witchtable.tables.policy import policy_at
from witchtable.tables.snapshot import Snapshot
from witchtable.tables.table import Table
from witchtable.web.drawing.table_page import Region, TablePage, Visit

_CHARACTERS_OFFERED = 4
_UNSETTLED_LISTED = 8
_THREADS_RECALLED = 5


class Page(TablePage):
    looks = looks
    is_slow = True

    @classmethod
    def title_of(cls, game: Game[Any]) -> str:
        return title_of(game)

    @classmethod
    def picture_for(cls, seats: Sequence[int]) -> str:
        return "shroud/art/banner.svg"

    @classmethod
    def look(cls, table: Table[Any], visit: Visit, before: Self | None) -> Self:
        """A page of the journal stands in for the snapshot's history."""
        policy = policy_at(table)
        assert isinstance(policy, TablePolicy)
        part = policy.pager.page(_number_in(visit.query, "at"), before.part if before else None)
        return cls(visit.snapshot(table, since=table.game.position), visit, part, policy)

    def __init__(
        self, snapshot: Snapshot, visit: Visit, part: paging.Page, policy: TablePolicy
    ) -> None:
        super().__init__(snapshot, visit)
        assert isinstance(snapshot.info, StoryInfo)
        self.part, self.at_the_end = part, part.later is None
        # A reader's snapshot lacks the uids by which links find their entries.
        self.story = snapshot.info.story if self.own_seats else policy.story()
        self.info = replace(snapshot.info, story=self.story)
        sights = {sight.seat: sight for sight in snapshot.sights}
        view = snapshot.sights[0].view
        assert isinstance(view, View)
        self.view = view
        wanted = (view.acting, _number_in(visit.query, "witch"))
        self.sight = next(
            (sights[s] for s in wanted if s is not None and s in sights), snapshot.sights[0]
        )
        self.witch = view.witches[int(self.sight.seat) if self.own_seats else view.acting or 0]
        memory = self._memory = policy.memory
        self.book = f"{visit.site.base}/t/{snapshot.code or snapshot.watch_code}/read"
        self._contests = policy.contests.open_to(self.own_seats)
        self._histories = policy.contests.histories() if self.own_seats else {}
        self.journal = Journal(
            part.blocks, self.at_the_end, self.own_seats, self.info, view, memory, self._contests
        )
        self._visions = tuple(memory.waiting_visions(witch.visions) for witch in view.witches)
        self._panel = self._prompt_panel(policy)

    @property
    def title(self) -> str:
        return self.story.title or self.view.witches[0].name or "A new story"

    @property
    def is_shared(self) -> bool:
        return len(self.own_seats) < len(self.view.witches)

    @property
    def my_move(self) -> bool:
        """Alone, it always is; that is not news."""
        return self.is_shared and self.view.acting in self.own_seats and not self.story.closed

    def regions(self) -> dict[str, Region]:
        story, view, witch, turn = self.story, self.view, self.witch, self.sight.turn
        values = {
            "heading": self._heading(),
            "unsettled": self._unsettled(),
            "histories": self._histories,
            "deleted": self.info.deleted,
            "earlier": self.part.earlier,
            "invitations": (witch.seat, self._invitations()),
            "words": self._memory.word_count(),
            "prompt_panel": self._panel,
            "bar": self._panel,
            "strip": Shown(view=view, witch=witch),
            "sheet": Shown(
                view=view, witch=witch, visions=self._visions, seats=self.table.seats, turn=turn
            ),
            "recap": self._recap(),
            "scenes": (story.scenes, tuple(story.scene_titles.values())),
            "settings": self._settings(),
            "oracle": story.left_out,
        }
        named = {name: Region(name, value) for name, value in values.items()}
        others = tuple(seat.seat for seat in self.table.seats if seat.name and not seat.yours)
        lists = list_regions(story, self.own_seats, others, self._contests)
        return super().regions() | named | lists | self.journal.regions(turn)

    def _invitations(self) -> tuple[Invitation, ...]:
        if self.story.closed:
            return (EPILOGUE,)
        if self.table.lesson and self.table.lesson.stage != "strayed":
            return ()
        visions, moments = self._visions[self.witch.seat], self.journal.moments
        return tuple(invitations(self.view, self.witch, visions, moments, self._memory))

    def _heading(self) -> Shown:
        titles = (it for each in self._contests.values() for it in each if it.kind == "title")
        return Shown(title=self.title, branch=self.info.branch, contests=tuple(titles))

    def _unsettled(self) -> Shown:
        story = self.story

        def shown_at(place: int) -> int | None:
            """None for the title of a scene that has been undone."""
            if (title := story.scene_titles.get(place)) is None:
                return place
            return story.scenes[title.scene - 1].place if title.scene <= len(story.scenes) else None

        own = [each[0] for each in self._contests.values() if each[0].is_yours]
        first = tuple((each, shown_at(each.place)) for each in own[:_UNSETTLED_LISTED])
        return Shown(first=first, more=len(own) - len(first))

    def _recap(self) -> Shown | None:
        story, last = self.story, next(self._memory.latest_paragraphs(), None)
        if not story.scenes or story.closed:
            return None
        threads = [(at, thread) for at, thread in story.threads.items() if not thread.resolved]
        return Shown(
            scene=story.scenes[-1],
            in_scene=self.view.in_scene,
            last_words=last_words(last.text) if last else "",
            open_threads=threads[-_THREADS_RECALLED:],
            threads=len(threads),
            visions=self._visions[self.witch.seat],
        )

    def _prompt_panel(self, policy: TablePolicy) -> Shown:
        """What the question in hand and the bar are drawn from."""
        game, acting = policy.table.game, self.view.acting
        offers: Offers = {}
        for offer in zip(self.sight.moves, policy.sets_off(self.sight.moves), strict=False):
            offers.setdefault(str(offer[0].__struct_config__.tag), []).append(offer)
        said = (move for _, move in latest_moves(game) if isinstance(move, Roll | Ask))
        undone = (move for move in game.redoable()[:1] if isinstance(move, Roll))
        return Shown(
            sight=self.sight,
            offers=offers,
            view=self.view,
            witch=self.witch,
            own_seats=tuple(self.own_seats),
            awaited=None if acting is None else self.table.seats[acting],
            links=self.links,
            book=self.book,
            read_on=self.part.later,
            closed=self.story.closed,
            in_lesson=self.table.lesson is not None,
            left_out=self.story.left_out,
            to_come=still_to_come(state_in(game)),
            bonds=self._bonds(),
            visions=self._visions[self.witch.seat] if "prophecy" in self.view.triggered else (),
            undo=self.info.undo,
            last_said=next(said, None),
            redo=self.info.redo,
            undone_roll=next((roll for roll in undone if roll.seat == self.witch.seat), None),
        )

    def _settings(self) -> Shown:
        return Shown(
            seat=self.witch.seat if self.own_seats else None,
            title=self.story.title,
            left_out=self.story.left_out,
            closed=self.story.closed,
            options=self.view.options,
            real_dice=self.info.real_dice,
            has_free_seats=bool(self.free_seats),
            readers=self._readers(),
            links=self.links,
        )

    def _readers(self) -> Shown:
        """Who has agreed to a read-only link, and who has not, by name."""
        agreeing = self.info.agreed_to_readers
        writers = [seat for seat in self.table.seats if seat.name is not None]

        def names(agreed: bool) -> tuple[str, ...]:
            found = (seat for seat in writers if (seat.seat in agreeing) == agreed)
            return tuple(dict.fromkeys("you" if it.yours else it.name or it.title for it in found))

        you_agreed = not set(agreeing).isdisjoint(self.own_seats)
        return Shown(agreed=names(True), awaited=names(False), you_agreed=you_agreed)

    def _bonds(self) -> tuple[str, ...]:
        """The witch's own bonds first, then any that were noted by the others.

        If none has been noted, the latest characters are offered, since any of them may be one.
        """
        everyone = list(self.story.characters.values())
        bonded = [each for each in everyone if each.bond] or everyone[-_CHARACTERS_OFFERED:]
        bonded.sort(key=lambda each: each.seat != self.witch.seat)
        return tuple(dict.fromkeys(each.name for each in bonded))


def _number_in(query: Mapping[str, str], name: str) -> int | None:
    text = query.get(name, "")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None

"""What the journal is drawn from. Each block is a region, so that writing redraws only that one."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from types import SimpleNamespace as Shown
from typing import Literal

from msgspec import Struct

from witchtable.core.rules import Event
from witchtable.games.shroud.journal import topics
from witchtable.games.shroud.journal.contests import Contest
from witchtable.games.shroud.journal.ending import ending_of
from witchtable.games.shroud.journal.gist import steps_of
from witchtable.games.shroud.journal.memory import Memory, Recall, Vision
from witchtable.games.shroud.journal.moments import Block, Moment, Paragraph, card_of
from witchtable.games.shroud.journal.questions import question_for
from witchtable.games.shroud.rules import events as e
from witchtable.games.shroud.rules.oracle import ORACLE, Drawn
from witchtable.games.shroud.rules.view import View
from witchtable.games.shroud.table.policy import StoryInfo
from witchtable.web.drawing.table_page import Region

_MOVES_ON = (e.Created, e.SceneOpened, e.Questioned, e.RollDeclared, e.SceneEnded)

Kind = Literal["character", "place"]


class ShownCard(Struct, frozen=True):
    place: int
    event: Event
    drawn: Drawn
    came_true: int | None
    """Where it did, if it is a vision."""
    redraw_turn: int | None
    invites: Kind | None = None
    recall: Recall | None = None
    foreseen: Vision | None = None
    """If it is a vision that now comes true."""
    question: str = ""


class Journal:
    """One page of the journal, and the notes page, as someone with these seats sees them."""

    def __init__(
        self,
        blocks: list[Block],
        at_the_end: bool,
        own_seats: list[int],
        info: StoryInfo,
        view: View,
        memory: Memory,
        contests: Mapping[int, tuple[Contest, ...]],
    ) -> None:
        self._contests = contests
        self._blocks, self._own_seats, self._at_the_end = blocks, own_seats, at_the_end
        self._info, self._story, self._view, self._memory = info, info.story, view, memory
        self._names = info.story.names
        self._title_places = {each.scene: at for at, each in info.story.scene_titles.items()}
        self.moments = [block for block in blocks if isinstance(block, Moment)]
        is_playing = at_the_end and not info.story.closed
        under_way = _under_way(self.moments) if is_playing else []
        in_hand = _in_hand(under_way)
        if is_playing and len(own_seats) < len(view.witches):
            in_hand = _in_hand(_own_latest(self.moments, own_seats)) + in_hand
        self._in_hand = {moment.place for moment in in_hand}
        self._under_way = {moment.place for moment in under_way} | self._in_hand

    def regions(self, turn: int) -> dict[str, Region]:
        regions = {f"block-{block.place}": self._region(block, turn) for block in self._blocks}
        orders = {"order": list(regions)}
        if self._at_the_end and self._story.closed:
            ending = ending_of(self._story, self._view, self._memory)
            regions["ending"] = Region("ending", ending)
            orders["order"].insert(_start_of_epilogue(self._blocks), "ending")
        for topic in topics.NOTES:
            written = self._memory.written_on(topic)
            notes = {f"block-{each.place}": self._region(each, turn) for each in written}
            regions |= notes
            orders[f"order_{topic}"] = list(notes)
        return regions | {name: Region("order", tuple(order)) for name, order in orders.items()}

    def _region(self, block: Block, turn: int) -> Region:
        witches = self._view.witches
        if isinstance(block, Paragraph):
            mine = block.seat in self._own_seats
            paragraph = Shown(
                paragraph=block,
                names=self._names,
                author=witches[block.seat].name,
                signed=len(witches) > 1,
                mine=mine,
                histories=self._memory.histories_of(block.place) if mine else (),
                contests=self._contests.get(block.place, ()),
            )
            return Region("paragraph", paragraph)
        title_place = self._title_places.get(block.scene or 0, -1)
        moment = Shown(
            scene=self._story.scenes[block.scene - 1] if block.scene else None,
            title_place=title_place,
            contests=self._contests.get(title_place, ()),
            events=block.events,
            cards=tuple(self._cards(block, turn)),
            in_hand=block.place in self._in_hand,  # so its cards are shown large
            steps=steps_of(block.events) if block.place in self._under_way else (),
            writable=bool(self._own_seats),
            signed=len(witches) > 1,
        )
        return Region("moment", moment)

    def _cards(self, moment: Moment, turn: int) -> Iterator[ShownCard]:
        story, memory = self._story, self._memory
        # By place, so that a roll's card that becomes a vision is shown once, as the vision.
        cards = {at: (event, card) for at, event in moment.events if (card := card_of(event))}
        for place, (event, drawn) in cards.items():
            redraws = place in self._info.redrawable and not story.closed
            shown = (place, event, drawn, story.came_true.get(place), turn if redraws else None)
            if isinstance(event, e.CameTrue) and event.foreseen:
                seen = memory.last_draw(drawn.card, place)
                assert seen is not None
                vision = memory.vision(seen)
                asks = moment.place in self._in_hand and not vision.words
                question = self._ask(place, event, drawn) if asks else ""
                yield ShownCard(*shown, foreseen=vision, question=question)
            elif moment.place in self._in_hand:
                recall = memory.recall(drawn.card, place, story)
                is_free = bool(self._own_seats) and not recall.owners
                invites = _invited_by(event, drawn) if is_free else None
                yield ShownCard(*shown, invites, recall, question=self._ask(place, event, drawn))
            else:
                yield ShownCard(*shown)

    def _ask(self, place: int, event: Event, drawn: Drawn) -> str:
        if isinstance(event, e.VisionGained):
            return ""  # the writing line asks what is foreseen
        earlier = self._memory.earlier_falls(drawn.card, place)
        return question_for(event, drawn, earlier, self._story.left_out)


def _moves_on(moment: Moment) -> bool:
    return isinstance(moment.events[0][1], _MOVES_ON)


def _under_way(moments: list[Moment]) -> list[Moment]:
    """The latest scene's opening, question or roll, and all that has come of it."""
    return moments[max((at for at, it in enumerate(moments) if _moves_on(it)), default=0) :]


def _own_latest(moments: list[Moment], seats: list[int]) -> list[Moment]:
    """A writer's last roll or question in this scene, which the others' moves must not shrink."""
    for at in reversed(range(len(moments))):
        first = moments[at].events[0][1]
        if isinstance(first, e.SceneOpened | e.SceneEnded):
            break
        if isinstance(first, e.RollDeclared | e.Questioned) and first.seat in seats:
            return [moments[at], *takewhile(lambda it: not _moves_on(it), moments[at + 1 :])]
    return []


def _in_hand(moments: list[Moment]) -> list[Moment]:
    """Twists fall at once upon whatever called for them, which must not fold before it is seen."""
    hand = [each for each in moments if each.cards][-1:] or moments[:1]
    while hand and _is_twist(hand[0]) and (at := moments.index(hand[0])) and moments[at - 1].cards:
        hand.insert(0, moments[at - 1])
    return hand


def _is_twist(moment: Moment) -> bool:
    first = moment.events[0][1]
    return isinstance(first, e.CardRead) and first.purpose == "twist"


def _invited_by(event: Event, drawn: Drawn) -> Kind | None:
    if isinstance(event, e.CardRead) and event.purpose in ("where", "who"):
        return "place" if event.purpose == "where" else "character"
    return "character" if ORACLE[drawn.card].invites_character else None


def _start_of_epilogue(blocks: Sequence[Block]) -> int:
    start = len(blocks)
    while start and getattr(blocks[start - 1], "topic", "") == topics.EPILOGUE:
        start -= 1
    return start

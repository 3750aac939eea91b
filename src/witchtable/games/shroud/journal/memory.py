"""What a story remembers: where each card fell, and what was written about it.

It only ever adds to its lists of places, and reads what stands at one when it is asked. So an
undo or an edit needs no tidying here, and no answer costs more in a long story than in a short one.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any

from msgspec import Struct

from witchtable.core.game import Game, entry_at, events_at, revisions
from witchtable.core.notes import Write, Wrote
from witchtable.core.revising import wordings_of
from witchtable.core.rules import Event
from witchtable.core.versions import History
from witchtable.games.shroud.journal import topics
from witchtable.games.shroud.journal.excerpts import first_words, words_at
from witchtable.games.shroud.journal.moments import Paragraph, card_of, paragraph_at
from witchtable.games.shroud.journal.paging import Pager
from witchtable.games.shroud.journal.prose import count_words
from witchtable.games.shroud.journal.story import SceneMark, Story
from witchtable.games.shroud.rules import events as e
from witchtable.games.shroud.rules.moves import Act, DrawCard
from witchtable.games.shroud.rules.notes import Subject
from witchtable.games.shroud.rules.oracle import Code, Drawn

_NEARBY = 30
"""How many entries after a card its words are looked for."""
_LONGEST_VISION = 600
_FALLS_RECALLED = 30
_ROLES = {
    "where": "as the where",
    "why": "as the why",
    "who": "as the who",
    "answer": "as an answer",
    "twist": "as a twist",
}


class Fall(Struct, frozen=True):
    place: int
    scene: SceneMark | None
    drawn: Drawn
    role: str
    """Such as "as a twist"."""
    words: str


class Recall(Struct, frozen=True):
    owners: tuple[tuple[int, Subject], ...]
    last: Fall | None


class Vision(Struct, frozen=True):
    place: int
    drawn: Drawn
    words: str
    is_told: bool
    """Whether the words were written for it. Otherwise they are just what was written next."""


class Memory:
    def __init__(self, game: Game[Any], pager: Pager) -> None:
        self._game, self._pager = game, pager
        self._draws: dict[Code, list[int]] = defaultdict(list)
        self._topics: dict[str, list[int]] = defaultdict(list)
        self._victims: dict[str, list[int]] = defaultdict(list)
        self._counts: dict[int, int] = {}
        """The words in each paragraph of the journal."""
        self._histories: dict[int, tuple[Write, tuple[History, ...]]] = {}
        self._words = self._read_until = self._revisions_seen = self._epilogue_edits = 0

    def edition(self) -> int:
        """It rises with every change to the story, except for typing in its epilogue."""
        self._catch_up()
        return self._read_until + self._revisions_seen - self._epilogue_edits

    def word_count(self) -> int:
        self._catch_up()
        return self._words

    def written_on(self, topic: str) -> list[Paragraph]:
        self._catch_up()
        places = self._pager.in_order(self._topics.get(topic, ()))
        return [each for at in places if (each := self._paragraph(at))]

    def latest_paragraphs(self) -> Iterator[Paragraph]:
        """From the end of the story, backwards."""
        self._catch_up()
        places = filter(self._counts.__contains__, self._pager.last_first())
        return filter(None, map(self._paragraph, places))

    def histories_of(self, place: int) -> tuple[History, ...]:
        """That of each wording of a paragraph, from which a page goes on when it saves."""
        entry = self._write_at(place)
        if (known := self._histories.get(place)) is None or known[0] is not entry:
            histories = tuple(each.history for each in wordings_of(entry, "text"))
            known = self._histories[place] = entry, histories
        return known[1]

    def compulsions_on(self, subject: Subject) -> int:
        self._catch_up()
        acts = (
            at for name in {subject.name, *subject.aliases} for at in self._victims.get(name, ())
        )
        return sum(bool(events_at(self._game, at)) for at in acts)

    def recall(self, card: Code, place: int, story: Story) -> Recall:
        """For a card that is turned up at this place."""
        owners = {at: each for at, each in story.subjects.items() if each.card == card}
        if (fell := self.last_draw(card, place)) is None:
            return Recall(tuple(owners.items()), None)
        event, drawn = self._card_at(fell)
        if isinstance(event, e.VisionGained):
            words = self.vision(fell).words or self.fulfilment(fell)
        else:
            words = self.words_after(fell, story, about=frozenset(owners), before=place)
        last = Fall(fell, story.scene_at(fell), drawn, role_of(event), words)
        return Recall(tuple(owners.items()), last)

    def last_draw(self, card: Code, before: int) -> int | None:
        """For a vision that lies on the table, this is where it was foreseen."""
        return next(self._falls(card, before), None)

    def earlier_falls(self, card: Code, before: int) -> list[tuple[Event, Drawn]]:
        return list(map(self._card_at, islice(self._falls(card, before), _FALLS_RECALLED)))

    def _falls(self, card: Code, before: int) -> Iterator[int]:
        """The latest first, leaving out any that were undone."""
        self._catch_up()
        draws = self._draws[card]
        earlier = (draws[index] for index in reversed(range(bisect_left(draws, before))))
        return (at for at in earlier if events_at(self._game, at))

    def waiting_visions(self, cards: tuple[Drawn, ...]) -> tuple[Vision, ...]:
        places = (self.last_draw(each.card, self._game.position) for each in cards)
        return tuple(self.vision(at) for at in places if at is not None)

    def vision(self, place: int) -> Vision:
        drawn = self._card_at(place)[1]
        if told := self.written_on(topics.vision(place)):
            return Vision(place, drawn, first_words(told[0].text, _LONGEST_VISION), True)
        texts = (each.text for each in self._written_after(place) if not each.topic)
        return Vision(place, drawn, next(map(first_words, texts), ""), False)

    def fulfilment(self, place: int) -> str:
        """The words in which the vision at this place came true, if any were written for that."""
        told = self.written_on(topics.fulfilled(place))
        return first_words(told[0].text) if told else ""

    def words_after(
        self,
        place: int,
        story: Story,
        about: frozenset[int] = frozenset(),
        before: int | None = None,
    ) -> str:
        """The first sentence in that scene to name one of these subjects, or else the first."""
        written = self._written_after(place, before)
        told = [each for each in written if topics.is_of_the_scene(each.topic)]
        for each in told if about else ():
            if found := story.names.mentions_of(about, each.text, each.links):
                return words_at(each.text, found[0].start)
        return first_words(told[0].text) if told else ""

    def _written_after(self, place: int, before: int | None = None) -> Iterator[Wrote]:
        for at, event in self._pager.read_after(place, _NEARBY):
            if isinstance(event, e.SceneOpened) or at == before:
                return
            if isinstance(event, Wrote):
                yield event

    def _catch_up(self) -> None:
        game = self._game
        for place in revisions(game)[self._revisions_seen :]:
            if place in self._counts:
                self._count(place)
                topic = getattr(entry_at(game, place), "topic", "")
                self._epilogue_edits += topic == topics.EPILOGUE
        for place, entry in enumerate(game.entries(self._read_until), self._read_until):
            if isinstance(entry, DrawCard):
                self._draws[entry.card].append(place)
            elif isinstance(entry, Act) and entry.on:
                self._victims[entry.on].append(place)
            elif isinstance(entry, Write):
                if entry.topic:
                    self._topics[entry.topic].append(place)
                if entry.topic not in topics.NOTES:
                    self._count(place)
        self._read_until, self._revisions_seen = game.position, len(revisions(game))

    def _count(self, place: int) -> None:
        count = count_words(self._write_at(place).text)
        self._words += count - self._counts.get(place, 0)
        self._counts[place] = count

    def _write_at(self, place: int) -> Write:
        entry = entry_at(self._game, place)
        assert isinstance(entry, Write)
        return entry

    def _paragraph(self, place: int) -> Paragraph | None:
        entry = self._write_at(place)
        return paragraph_at(place, entry.as_event()) if entry.text.strip() else None

    def _card_at(self, place: int) -> tuple[Event, Drawn]:
        """A roll's card that became a vision counts as the vision."""
        return [
            (event, card) for event in events_at(self._game, place) if (card := card_of(event))
        ][-1]


def role_of(event: Event) -> str:
    if isinstance(event, e.CardRead):
        return _ROLES[event.purpose]
    return "in a roll" if isinstance(event, e.Rolled) else "as a vision"

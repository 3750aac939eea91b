"""What the Covens templates need, worked out from a snapshot."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from witchtable.bots.levels import levels
from witchtable.core.limits import LONGEST_REMARK
from witchtable.core.notes import Seated
from witchtable.core.rules import Entry
from witchtable.covens import events as e
from witchtable.covens.cards import KINDS, Card, Cards, card_name, cards_name, full_deck
from witchtable.covens.guide import FOR_HUNTER, FOR_TOWNS
from witchtable.covens.narration import ENDINGS
from witchtable.covens.seats import HUNTER
from witchtable.covens.spells import tiles_of
from witchtable.covens.state import CAPTURES_TO_WIN, RITUALS_TO_WIN, Slot
from witchtable.covens.talk import Proposed, Said, may_talk, proposals
from witchtable.covens.view import View
from witchtable.tables.customs.base import Told
from witchtable.tables.customs.covens import seconds_to_show
from witchtable.tables.hosting.host import PACES
from witchtable.tables.snapshot import SeatSight, Snapshot
from witchtable.web.covens.cues import Cue, cue_for
from witchtable.web.drawing.table_page import TablePage
from witchtable.web.site import Site

_SPELL_ART = {spell.effects: spell.key for t in tiles_of("house") for spell in (t.charm, t.curse)}
_MOST_CARDS_FANNED = 5
_HEARD = frozenset((Said, Proposed, e.RoundBegan, Seated))


class CovensPage(TablePage):
    region_names = ("status", "board", "dock", "talk", "plans", "history", "earlier", "people")

    paces = tuple(PACES)
    captures_to_win, rituals_to_win = CAPTURES_TO_WIN, RITUALS_TO_WIN
    longest_remark, endings = LONGEST_REMARK, ENDINGS
    card_name, cards_name = staticmethod(card_name), staticmethod(cards_name)
    guides = (("As a town", FOR_TOWNS), ("As the Hunter", FOR_HUNTER))

    def __init__(self, snapshot: Snapshot, site: Site, host: str, query: Mapping[str, str]) -> None:
        super().__init__(snapshot, site, host, query)
        self._views = [sight.view for sight in snapshot.sights if isinstance(sight.view, View)]
        # Someone who plays several towns sees each of their hands.
        mine = {view.viewer: view.towns[int(view.viewer) - 1] for view in self._towns_views()}
        first = self._views[0]
        self.view = replace(first, towns=tuple([mine.get(each.seat, each) for each in first.towns]))
        self.levels = levels()
        self.awaited = [seat for seat in snapshot.seats if seat.awaited]
        self.bots = [seat for seat in snapshot.seats if seat.bot]
        self.is_hunter = HUNTER in self.own_seats
        self.talker = self.own_seats[0] if self.own_seats and may_talk(first) else None
        ending = (told.event for told in snapshot.history[-2:])
        self.coven = next((each.town for each in ending if isinstance(each, e.CovenFormed)), None)
        self._round_began = _last_round_began(snapshot.history)

    @property
    def title(self) -> str:
        if self.table.gathering:
            return "Waiting for players"
        return "Game over" if self.table.over else f"Round {self.view.round}"

    @cached_property
    def rounds(self) -> list[tuple[str, list[Told]]]:
        return self.earlier_rounds() + self.this_round

    @cached_property
    def this_round(self) -> list[tuple[str, list[Told]]]:
        """Empty, until something has happened in it."""
        return _by_round(self.table.history[self._round_began :])

    def earlier_rounds(self) -> list[tuple[str, list[Told]]]:
        return _by_round(self.table.history[: self._round_began])

    def grounds(self) -> dict[str, object]:
        table, at_census = self.table, self.view.phase == "census"
        seats = [(s.name, s.bot, s.yours, s.present, s.freeable) for s in table.seats]
        hands = [view.hand for view in self._views] if at_census else None
        return {
            "status": (table.gathering, self.view.round, self.view.phase),
            "talk": (self.talk(), seats),
            "plans": (self.own_seats, self.talker, table.over, hands),
            "earlier": (table.history[: self._round_began], bool(self.this_round)),
            "people": (seats, table.gathering, table.over, table.settings, table.watch_code),
        }

    def cues(self, since: int) -> list[Cue]:
        pace, history = PACES[self.table.settings.pace], self.table.history
        return [
            replace(cue_for(told.event), text=told.text, seconds=seconds_to_show(told.event) * pace)
            for told in history[bisect_left(history, since, key=attrgetter("place")) :]
        ]

    def talk(self) -> list[Told]:
        heard = [told for told in self.table.history if type(told.event) in _HEARD]
        first_round = next((at for at, t in enumerate(heard) if type(t.event) is e.RoundBegan), 0)
        return heard[first_round:]

    def last_words(self, seat: int) -> str | None:
        """The town's latest remark at this Census."""
        if self.view.phase == "census" and (rounds := self.this_round or self.rounds):
            for told in reversed(rounds[-1][1]):
                if isinstance(told.event, (Said, Proposed)) and told.event.seat == seat:
                    return told.event.text
        return None

    def plans(self) -> list[tuple[int, list[Any]]]:
        towns = self._towns_views() if self.view.phase == "census" else []
        return [(int(view.viewer), proposals(view, int(view.viewer))) for view in towns]

    def first_look(self) -> Card | None:
        """The card in the woods, while the Hunter is having the one look that is allowed."""
        if self.view.round > 1:
            return None
        events = (told.event for told in self.table.history)
        return next((event.card for event in events if isinstance(event, e.HidInWoods)), None)

    def full_deck(self) -> list[tuple[Card, int]]:
        return self.stacks(full_deck(self.view.options.rituals))

    def _towns_views(self) -> list[View]:
        return [view for view in self._views if view.viewer in range(1, len(view.towns) + 1)]

    @staticmethod
    def stacks(cards: Cards) -> list[tuple[Card, int]]:
        """A big hand is stacked by kind, so that it still fits a phone."""
        copies = Counter(cards)
        if len(cards) <= _MOST_CARDS_FANNED:
            return [(card, 1) for card in sorted(cards, key=KINDS.index)]
        return [(card, copies[card]) for card in KINDS if card in copies]

    @staticmethod
    def moves(sight: SeatSight, name: str) -> list[Entry]:
        found = [move for move in sight.moves if move.__struct_config__.tag == name]
        return sorted(found, key=lambda move: KINDS.index(getattr(move, "card", KINDS[0])))

    @staticmethod
    def spell_art(slot: Slot) -> str:
        return _SPELL_ART.get(slot.spell.effects, "curse" if slot.cursed else "charm")


def _last_round_began(history: list[Told]) -> int:
    back = reversed(range(len(history)))
    return next((at for at in back if type(history[at].event) is e.RoundBegan), 0)


def _by_round(history: list[Told]) -> list[tuple[str, list[Told]]]:
    rounds: list[tuple[str, list[Told]]] = [("Setting up", [])]
    for told in history:
        if isinstance(told.event, e.RoundBegan):
            rounds.append((f"Round {told.event.round}", []))
        else:
            rounds[-1][1].append(told)
    return [(title, events) for title, events in rounds if events]

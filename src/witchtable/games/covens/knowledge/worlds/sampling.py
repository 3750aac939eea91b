"""Random games that fit a history, from the options and that history alone."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from msgspec import Struct

from witchtable.core.errors import IllegalMove
from witchtable.core.notes import Note
from witchtable.core.rules import Entry, Event, Viewer
from witchtable.games.covens.knowledge.worlds.mixing import Mixer
from witchtable.games.covens.knowledge.worlds.network import Blank, Network, misfit
from witchtable.games.covens.knowledge.worlds.search import Search
from witchtable.games.covens.rules.cards import Card
from witchtable.games.covens.rules.engine import COVENS
from witchtable.games.covens.rules.options import Options
from witchtable.games.covens.rules.rounds import opening
from witchtable.games.covens.rules.state import State

_FIRST_SWEEPS = 4
_FEWEST_FIRST_STEPS = 150
_WORLDS_A_SEARCH = 50
_OLDER_EDGES_A_WORLD = 4


class World(Struct, frozen=True):
    """A game that might be the true one, with every secret open."""

    entries: tuple[Entry, ...]
    """Its moves, and the history's notes in their places."""
    events: tuple[Event, ...]
    state: State


class Sampler:
    """The games whose replay tells a viewer exactly this history. Raises `BadRecord` if none does.

    Making one does all the work that samples can share, so keep it while the history stands.

    Every game that fits has a chance. The aim is the posterior under blind play, where each card
    of a hand is as likely to be passed as any other, as with the `random` bot; nothing is read
    into what a seat chose to do. That aim is met closely, not exactly. A search with a bias of its
    own finds a game, and a short Markov chain, whose stationary law is that posterior, wears the
    bias down. The chain trades two kinds at a time, so where games differ only by a ring of three
    or more kinds, the search's bias between them stays.
    """

    def __init__(self, options: Options, viewer: Viewer, history: Sequence[Event]) -> None:
        start = opening(options)
        network = Network(start, history)
        self._script = network.script
        self._search = Search(network, Counter(chain(*start.deck)))
        self._mixer = Mixer(network, self._search.choices)
        blanks = [line.edge for line in network.script if isinstance(line, Blank)]
        self._open = [edge for edge in blanks if len(self._search.choices[edge]) > 1]
        self._recent = [edge for edge in self._open if edge >= network.recent]
        self._start = start
        self._last: Sequence[tuple[Entry, State, Sequence[Event]]] = ()
        try:
            world = self._replay(self._search.find(random.Random(0)))
        except IllegalMove:
            raise misfit() from None
        told = tuple([event.told_to(viewer) for event in world.events])
        if tuple(history) not in (told, world.events):  # a finished game tells everything
            raise misfit()

    def sample(self, rng: random.Random) -> World:
        """One game, independent of any other sample."""
        return next(self.stream(rng))

    def stream(self, rng: random.Random) -> Iterator[World]:
        """Games without end, each much cheaper than a `sample`, but akin to the one before."""
        sweeps = max(_FIRST_SWEEPS, _FEWEST_FIRST_STEPS // max(10, len(self._open)))
        while True:
            kinds = self._mixer.mixed(self._search.find(rng), self._open * sweeps, rng)
            for _ in range(_WORLDS_A_SEARCH):
                yield self._replay(kinds)
                older = rng.choices(self._open, k=_OLDER_EDGES_A_WORLD) if self._open else []
                kinds = self._mixer.mixed(kinds, older + self._recent, rng)

    def _replay(self, kinds: list[Card]) -> World:
        """Play it on the real rules, from where it parts from the game that was played last."""
        entries = [
            line.move(card=kinds[line.edge]) if isinstance(line, Blank) else line
            for line in self._script
        ]
        last = self._last
        pairs = enumerate(zip(entries, last, strict=False))
        played = [*last[: next((at for at, (new, old) in pairs if new != old[0]), len(last))]]
        state = played[-1][1] if played else self._start
        for entry in entries[len(played) :]:
            if isinstance(entry, Note):
                played.append((entry, state, (entry.as_event(),)))
            else:
                state, events = COVENS.apply(state, entry)
                played.append((entry, state, events))
        self._last = played
        return World(tuple(entries), tuple([e for _, _, events in played for e in events]), state)

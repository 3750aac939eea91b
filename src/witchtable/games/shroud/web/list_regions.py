"""The lists of characters, places and threads, in runs, so that a change redraws only its own."""

from collections.abc import Iterator, Mapping, Sequence
from types import SimpleNamespace as Shown

from witchtable.games.shroud.journal.contests import Contest
from witchtable.games.shroud.journal.story import Story
from witchtable.games.shroud.rules.notes import Subject
from witchtable.web.drawing.table_page import Region

_USUAL_RUN = 61
"""A prime, so that entries which were made at even steps are still cut into runs."""

Listed = list[tuple[int, Subject]]


def list_regions(
    story: Story,
    own_seats: Sequence[int],
    others_seats: tuple[int, ...],
    contests: Mapping[int, tuple[Contest, ...]],
) -> dict[str, Region]:
    lists: dict[str, Listed] = {
        "character": [*story.characters.items()],
        "place": [*story.places.items()],
        "thread": [*sorted(story.threads.items(), key=lambda each: each[1].resolved)],
    }
    regions, namesakes = {}, story.names.namesakes
    for kind, listed in lists.items():
        for number, run in enumerate(_runs(listed)):
            places = dict(run).keys()
            shown = Shown(
                kind=kind,
                is_first=not number,
                subjects=run,
                namesakes=namesakes.intersection(places),
                contests={at: contests[at] for at in contests.keys() & places},
                own_seats=own_seats,
                others_seats=others_seats,
            )
            regions[_name_of(*run[0]) if number else f"{kind}s"] = Region("run", shown)
    return regions | {"order_lists": Region("order", tuple(regions))}


def _name_of(place: int, first: Subject) -> str:
    """A page never moves a region, so a thread that is resolved begins a new one."""
    return f"{'resolved' if getattr(first, 'resolved', False) else 'listed'}-{place}"


def _runs(listed: Listed) -> Iterator[Listed]:
    """They are cut by place and not by count, or deleting one entry would move every later cut."""
    start = 0
    for at in range(_USUAL_RUN, len(listed)):
        if listed[at][0] % _USUAL_RUN == 0:
            yield listed[start:at]
            start = at
    yield listed[start:]

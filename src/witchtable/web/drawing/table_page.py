"""A table's page: named regions, each drawn from one visitor's snapshot."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any, ClassVar

from markupsafe import Markup

from witchtable.tables.snapshot import Snapshot
from witchtable.web.drawing.rendering import templates
from witchtable.web.site import Site, is_loopback


class TablePage:
    """Each game adds what its templates need. A region is a macro in its `regions.html`."""

    region_names: ClassVar[tuple[str, ...]]
    spared: Collection[str] = ()
    """Regions that need not be drawn, since the browser has them already."""

    @classmethod
    def history_from(cls, position: int, query: Mapping[str, str]) -> int:
        """Where the part of the history that the page shows begins."""
        return 0

    def __init__(self, snapshot: Snapshot, site: Site, host: str, query: Mapping[str, str]) -> None:
        self.table = snapshot
        self.macros, self._coach, root, self.links_stay_here = _fixtures(site, snapshot.game, host)
        self.invite_url = f"{root}/t/{snapshot.code}" if snapshot.code else None
        self.watch_url = f"{root}/t/{snapshot.watch_code}" if snapshot.watch_code else None
        self.api = f"{site.base}/api/tables/{snapshot.code or snapshot.watch_code}"
        self.own_seats = snapshot.own_seats
        self.free_seats = [seat for seat in snapshot.seats if seat.free and not snapshot.over]
        self.asked = [sight for sight in snapshot.sights if sight.prompt]

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def my_move(self) -> bool:
        return bool(self.asked)

    def regions(self) -> dict[str, Markup]:
        names = (name for name in self.region_names if name not in self.spared)
        drawn = {name: getattr(self.macros, name)(self) for name in names}
        return drawn | {"coach": self._coach(self) if self.table.lesson else Markup()}

    def grounds(self) -> dict[str, object]:
        """For regions that seldom change: all that each is drawn from, that can change at all."""
        return {}

    def cues(self, since: int) -> list[Any]:
        """What the page should act out before it shows the new regions."""
        return []


@lru_cache(64)
def _fixtures(site: Site, game: str, host: str) -> tuple[Any, Any, str, bool]:
    """The regions' macros, the coach's, where links lead, and whether that is this computer."""
    regions = templates(site).get_template(f"{game}/regions.html").module
    coaching: Any = templates(site).get_template("coach.html").module
    root = site.share_url(host)
    return regions, coaching.coach, root, is_loopback(root.split("/")[2])

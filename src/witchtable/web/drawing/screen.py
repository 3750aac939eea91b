"""What one page is showing, so that it is sent only what has changed."""

from markupsafe import Markup

from witchtable.web.drawing.rendering import templates
from witchtable.web.drawing.table_page import Region, TablePage
from witchtable.web.site import Site

Drawn = dict[str, Markup]


class Screen:
    """Each request or socket has its own, so nothing can pass between seats."""

    def __init__(self, site: Site, game: str) -> None:
        self._macros = templates(site).get_template(f"{game}/regions.html").module
        self._shown: dict[str, Region] = {}
        self._hashes: dict[str, int] = {}
        """That of each region's drawing."""

    def changes(self, page: TablePage) -> Drawn:
        before, self._shown, changed = self._shown, page.regions(), {}
        for name in before.keys() - self._shown.keys():
            del self._hashes[name]
        for name, region in self._shown.items():
            if region != before.get(name):
                html = getattr(self._macros, region.macro)(region.value)
                if hash(html) != self._hashes.get(name):
                    changed[name], self._hashes[name] = html, hash(html)
        return changed

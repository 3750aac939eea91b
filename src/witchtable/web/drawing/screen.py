"""What one page is showing, so that it is sent only what has changed."""

from witchtable.web.drawing.table_page import Grounds, TablePage


class Screen:
    """Each socket has its own, and it holds no markup, so nothing can pass between seats."""

    def __init__(self) -> None:
        self._grounds: Grounds = {}
        self._hashes: dict[str, int] = {}

    def changes(self, page: TablePage) -> dict[str, str]:
        before, grounds, changed = self._grounds, page.grounds(), {}
        for name, each in grounds.items():
            if each is None or each != before.get(name):
                html = page.draw(name)
                if name not in before or hash(html) != self._hashes[name]:
                    changed[name], self._hashes[name] = str(html), hash(html)
        for gone in before.keys() - grounds:
            del self._hashes[gone]
        self._grounds = grounds
        return changed

"""What one page is showing, so that it is sent only what has changed."""

from hashlib import blake2b

from witchtable.web.drawing.table_page import TablePage


class Screen:
    """Each socket has its own, and it holds no markup, so nothing can pass between seats."""

    def __init__(self) -> None:
        self._grounds: dict[str, object] = {}
        self._digests: dict[str, bytes] = {}

    def changes(self, page: TablePage) -> dict[str, str]:
        grounds, digests = page.grounds(), self._digests
        page.spared = {name for name, each in self._grounds.items() if grounds[name] == each}
        drawn = page.regions()
        self._grounds, self._digests = grounds, {name: digests[name] for name in page.spared}
        self._digests |= {name: _digest(html) for name, html in drawn.items()}
        return {
            name: str(html)
            for name, html in drawn.items()
            if self._digests[name] != digests.get(name)
        }


def _digest(html: str) -> bytes:
    return blake2b(html.encode(), digest_size=16).digest()

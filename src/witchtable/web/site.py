"""Where the app is reached, and what it offers."""

import ipaddress
import re
from functools import cached_property, lru_cache
from urllib.parse import urlsplit

from msgspec import Struct

from witchtable.core.catalogue import GAMES
from witchtable.core.errors import BadOptions
from witchtable.tables.setup import Room


class Site(Struct, frozen=True, dict=True):
    loopback_only: bool = True
    public_url: str | None = None
    """The address in front of a proxy, perhaps with a sub-path."""
    network_url: str | None = None
    """The address for other devices in the room."""
    games: tuple[str, ...] = tuple(GAMES)
    on_device: bool = False
    """The app runs inside the player's browser, so others can reach it only through a room."""
    room_notice: str = ""
    """On a device, the sentence that says who learns what when a room is opened or joined."""
    has_network_switch: bool = False
    """Someone at this computer can let its network in, and so set `network_url`."""

    def __post_init__(self) -> None:
        if self.public_url is None:
            return
        try:
            url = urlsplit(self.public_url)
        except ValueError:
            url = urlsplit("")
        if url.scheme not in ("http", "https") or not url.hostname or url.query or url.fragment:
            raise BadOptions("The public URL must look like https://example.org/witchtable.")

    @cached_property
    def base(self) -> str:
        """What every path starts with."""
        return urlsplit(self.public_url or "").path.rstrip("/")

    @cached_property
    def public_origin(self) -> str | None:
        url = urlsplit(self.public_url or "")
        default_port = {"http": ":80", "https": ":443"}.get(url.scheme, "")
        return (
            f"{url.scheme}://{url.netloc.lower().removesuffix(default_port)}"
            if url.netloc
            else None
        )

    def share_url(self, host: str, room: Room | None = None) -> str:
        """The address to give to friends, for a visitor who came by this Host header."""
        if room:  # after the #, nothing reaches the file host's log
            return f"{self.share_url(host)}/join/#{room.id}"
        if self.public_origin:
            return self.public_origin + self.base
        return self.network_url if self.network_url and is_loopback(host) else f"http://{host}"


def is_reachable(url: str) -> bool:
    """From another device."""
    return not is_loopback(urlsplit(url).netloc)


def home_address(url: str) -> str:
    """The home page of a table's link, as it would be typed.

    >>> home_address("https://example.org/t/x"), home_address("http://10.0.0.2:80/a/join?code=B")
    ('example.org', 'http://10.0.0.2:80/a')
    >>> home_address("https://example.org/join/#ROOM/t/x")
    'example.org/join'
    """
    return re.sub(r"/#.*|/(t/|join\?)[^/]*$", "", url).removeprefix("https://")


def hostname(host: str) -> str:
    """
    >>> hostname("[::1]:8000"), hostname("Example.org")
    ('::1', 'example.org')
    """
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


@lru_cache(64)  # every update of every page asks
def is_loopback(host: str) -> bool:
    """For a bare address, or for a Host header."""
    for name in (host, hostname(host)):
        try:
            return name == "localhost" or ipaddress.ip_address(name).is_loopback
        except ValueError:
            continue
    return False

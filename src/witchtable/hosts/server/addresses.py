"""Where a request comes from, for counting it: through trusted proxies, and by IPv6 network.

uvicorn's `proxy_headers` does not recognise a proxy's IPv4 address on an IPv6 listener, passes on
any text as the visitor's address, and silently accepts a mistyped setting.
"""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from witchtable.core.errors import BadOptions
from witchtable.core.shapes import quoted
from witchtable.web.site import hostname

_HOUSEHOLD_PREFIX = 56  # what a provider commonly gives one customer, to use as they please
_LONGEST_HOP = 60
_MOST_HOPS = 10


class Proxies:
    def __init__(self, trusted: str = "") -> None:
        """`trusted` is a list of addresses and networks, with commas between."""
        self._networks = [_network(each) for each in trusted.replace(",", " ").split()]

    def trusts(self, peer: str) -> bool:
        return self._read(peer)[1]

    def origin(self, peer: str, forwarded_for: Iterable[str] = ()) -> str:
        """Each proxy adds to the end of X-Forwarded-For, and anyone can forge its start."""
        address, trusted = self._read(peer)
        if trusted:
            for hop in reversed(",".join(forwarded_for).rsplit(",", _MOST_HOPS)):
                earlier, trusted = self._read(hop.strip()[:_LONGEST_HOP])
                address = earlier or address
                if not trusted:
                    break
        return address or "unknown"

    def _read(self, text: str) -> tuple[str | None, bool]:
        if (address := _address(text)) is None:
            return None, False
        trusted = any(address in network for network in self._networks)
        if address.version == 4:
            return str(address), trusted
        return str(IPv6Network((int(address), _HOUSEHOLD_PREFIX), strict=False)), trusted


def _address(text: str) -> IPv4Address | IPv6Address | None:
    for name in (text, hostname(text)):  # some proxies add the port
        try:
            address = ip_address(name)
        except ValueError:
            continue
        return getattr(address, "ipv4_mapped", None) or address
    return None


def _network(text: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(text, strict=False)
    except ValueError:
        raise BadOptions(
            f"--trusted-proxies takes addresses or networks such as 10.0.0.0/8, not {quoted(text)}."
        ) from None

"""Listening on a port, and finding the address that other devices in the room can use."""

import errno
import ipaddress
import socket

import ifaddr

from witchtable.core.errors import WitchtableError

_EVERYWHERE = ("0.0.0.0", "::")


class CannotListen(WitchtableError):
    pass


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except (OSError, UnicodeError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CannotListen(
                f"Port {port} is taken, perhaps by a Witchtable that is already running. "
                f"Open {url_of(host, port)} to see, or choose another with --port."
            ) from None
        cause = str(getattr(error, "strerror", None) or error).split(" (while")[0].lower()
        raise CannotListen(f"Cannot listen on {host}, port {port}: {cause}.") from None
    # asyncio sets this only on sockets that it made, and without it each reply waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(host: str, port: int) -> str:
    """For a browser on this computer."""
    host = "127.0.0.1" if host in _EVERYWHERE else host
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def network_url(host: str, port: int) -> str | None:
    if host not in _EVERYWHERE:
        return url_of(host, port)
    address = private_address() or next(map(str, _own_addresses()), None)
    return url_of(address, port) if address else None


def private_address() -> str | None:
    """One that the internet cannot reach."""
    usable = [str(ip) for ip in _own_addresses() if ip.is_private]
    # Home networks mostly use the first of these, and containers and VPNs the others.
    usable.sort(key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))
    return usable[0] if usable else None


def _own_addresses() -> list[ipaddress.IPv4Address]:
    found = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    addresses = [ipaddress.IPv4Address(ip) for ip in found if isinstance(ip, str)]
    return [ip for ip in addresses if not (ip.is_loopback or ip.is_link_local or ip.is_unspecified)]

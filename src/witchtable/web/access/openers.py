"""Who may open a table or upload a file, before any passphrase is asked for."""

import enum
from ipaddress import ip_network

from witchtable.core.errors import BadOptions


class Openers(enum.Enum):
    ANYONE = "anyone"
    OWNER = "owner"
    NEARBY = "nearby"
    """The owner, and anyone at a private address."""

    def include(self, address: str, is_owner: bool) -> bool:
        if is_owner or self is Openers.ANYONE:
            return True
        return self is Openers.NEARBY and not _is_on_the_internet(address)


def chosen_openers(setting: str | None, is_public: bool, has_passphrase: bool) -> Openers:
    """A passphrase is the host's way of letting others in, so with one it is the only test."""
    if has_passphrase:
        if setting == Openers.OWNER.value:
            raise BadOptions("A passphrase lets others open tables. Leave out it or --who-opens.")
        return Openers.ANYONE
    if setting:
        return Openers(setting)
    # A tunnel's visitors all come from a private address, so there that proves nothing.
    return Openers.OWNER if is_public else Openers.NEARBY


def _is_on_the_internet(address: str) -> bool:
    try:
        return ip_network(address).network_address.is_global
    except ValueError:
        return True

"""Whom the operator lets do how much."""

from msgspec import Struct, field

from witchtable.web.guards.addresses import Proxies
from witchtable.web.guards.allowances import Allowances
from witchtable.web.guards.passphrase import Passphrase


class Policy(Struct, frozen=True):
    allowances: Allowances = field(default_factory=Allowances)
    proxies: Proxies = field(default_factory=Proxies)
    passphrase: Passphrase | None = None

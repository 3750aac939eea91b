"""Whom the operator lets do how much."""

from msgspec import Struct, field

from witchtable.web.addresses import Proxies
from witchtable.web.allowances import Allowances
from witchtable.web.passphrase import Passphrase


class Policy(Struct, frozen=True):
    allowances: Allowances = field(default_factory=Allowances)
    proxies: Proxies = field(default_factory=Proxies)
    passphrase: Passphrase | None = None

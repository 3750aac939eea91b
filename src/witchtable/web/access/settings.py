"""Whom the operator lets do how much."""

from msgspec import Struct, field

from witchtable.web.access.allowances import Allowances
from witchtable.web.access.expiry import Expiry
from witchtable.web.access.openers import Openers
from witchtable.web.access.pairings import Pairings
from witchtable.web.access.passphrase import Passphrase


class Access(Struct, frozen=True):
    allowances: Allowances = field(default_factory=Allowances)
    passphrase: Passphrase | None = None
    openers: Openers = Openers.ANYONE
    pairings: Pairings = field(default_factory=Pairings)
    expiry: Expiry = field(default_factory=Expiry)

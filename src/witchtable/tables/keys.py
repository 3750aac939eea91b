"""Keys open seats, and codes name tables. Both are random; a key is only ever stored hashed."""

import hashlib
import re
import secrets

from msgspec import Struct

TERMINAL = "terminal"
"""Stands among a player's hashes for whoever is at the computer that holds the saves."""

NEEDS_A_KEY = "That needs a key. Get one from POST /api/keys, and send it as a bearer token."

_KEY = re.compile(r"[\w-]{43}", re.ASCII)
_CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that are easily mistaken for another
_CODE_LENGTH = 20
_INVITATION_SECRET_LENGTH = 12


def new_key() -> str:
    return secrets.token_urlsafe(32)


def is_key(text: str) -> bool:
    return _KEY.fullmatch(text) is not None


def hashed(key: str) -> str:
    """A key's hash. A key has 256 random bits, so it needs neither a salt nor a slow hash."""
    return hashlib.sha256(key.encode()).hexdigest()


def new_code() -> str:
    return _random_letters(_CODE_LENGTH)


def new_invitation_secret() -> str:
    return _random_letters(_INVITATION_SECRET_LENGTH)


def split_invitation(code: str) -> tuple[str, str]:
    """The code of a link's table, and the secret that follows it, if any."""
    if len(code) == _CODE_LENGTH + _INVITATION_SECRET_LENGTH:
        return code[:_CODE_LENGTH], code[_CODE_LENGTH:]
    return code, ""


def _random_letters(count: int) -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(count))


class Visitor(Struct, frozen=True):
    """Whoever is asking, as far as can be told."""

    key_hash: str | None = None
    local: bool = False
    """Whether the games begun at the terminal are theirs."""
    watching: str | None = None
    """The code of the spectators' link that they came by, which never opens a seat."""
    paired: frozenset[str] = frozenset()
    """The hashes of all their devices' keys, past and present. Their seats are this visitor's."""
    invitation_secret: str = ""
    """The secret in the invitation that they came by."""

    @property
    def hashes(self) -> list[str]:
        if self.watching:
            return []
        keys = self.paired or ([self.key_hash] if self.key_hash else [])
        return [*keys, TERMINAL] if self.local else [*keys]

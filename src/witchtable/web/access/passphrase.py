"""The optional passphrase for opening tables. Giving it earns a permit, which goes with one key."""

import hmac
import unicodedata

from witchtable.core.errors import BadOptions, WitchtableError
from witchtable.core.limits import LONGEST_NAME
from witchtable.web.access.meters import Latest


class NeedsPassphrase(WitchtableError):
    pass


class Passphrase:
    def __init__(self, words: str) -> None:
        self._secret = _as_meant(words)
        self.known_to = Latest[bool]()
        """The hashes of keys that have lately shown that they know it, and so are not guessing."""
        if not self._secret:
            raise BadOptions("The passphrase is empty. Give one, or leave the setting out.")
        if len(words.strip()) > LONGEST_NAME:
            raise BadOptions(f"The passphrase can have at most {LONGEST_NAME} characters.")

    def matches(self, typed: str) -> bool:
        given, secret = _as_meant(typed).replace(b" ", b""), self._secret.replace(b" ", b"")
        return hmac.compare_digest(given, secret)

    def permit(self, key_hash: str) -> str:
        """Derived, so that it outlasts a restart, and a new passphrase cancels it."""
        return hmac.new(self._secret, f"permit {key_hash}".encode(), "sha256").hexdigest()

    def honours(self, permit: str, key_hash: str) -> bool:
        return hmac.compare_digest(permit.encode(errors="replace"), self.permit(key_hash).encode())


def _as_meant(words: str) -> bytes:
    """Phones add capitals, spaces and curly apostrophes unasked."""
    plain = unicodedata.normalize("NFKC", words).casefold().replace("\u2019", "'")
    return " ".join(plain.split()).encode(errors="replace")

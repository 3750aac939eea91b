"""The optional passphrase for opening tables. Giving it earns a permit, which goes with one key."""

import hmac
import unicodedata

from witchtable.core.errors import BadOptions, WitchtableError
from witchtable.core.limits import LONGEST_NAME

_MOST_REMEMBERED = 10_000


class NeedsPassphrase(WitchtableError):
    pass


class Passphrase:
    def __init__(self, words: str) -> None:
        self._secret = _as_meant(words)
        self._proven: dict[str, None] = {}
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

    def is_known_to(self, key_hash: str) -> bool:
        """Whether this key has lately shown that it knows the words, and so cannot be guessing."""
        return key_hash in self._proven

    def note_known_to(self, key_hash: str) -> None:
        self._proven[key_hash] = None
        if len(self._proven) > _MOST_REMEMBERED:
            del self._proven[next(iter(self._proven))]


def _as_meant(words: str) -> bytes:
    """Phones add capitals, spaces and curly apostrophes unasked."""
    plain = unicodedata.normalize("NFKC", words).casefold().replace("\u2019", "'")
    return " ".join(plain.split()).encode(errors="replace")

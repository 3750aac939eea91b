"""Codes that people read, write down and type. They use Crockford's base 32."""

import hmac
import secrets
import textwrap
import unicodedata

from witchtable.core.errors import WitchtableError
from witchtable.tables.keys import hashed

PAIRING_LENGTH = 12
RECOVERY_LENGTH = 20  # 100 bits, so like a key it needs neither a salt nor a slow hash
LINK_LENGTH = 24  # nobody types it, and 120 bits need no limit on guessing

_SIGNS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OILU", "011V")
_GROUP = 4


class NotACode(WitchtableError):
    pass


def new_code(length: int) -> str:
    return _written(secrets.token_bytes(length))


def first_code(key: str, made: float) -> str:
    """A recovery code that only the holder of this key can be shown again."""
    digest = hmac.digest(key.encode(), f"recovery code {made!r}".encode(), "sha256")
    return _written(digest[:RECOVERY_LENGTH])


def _written(random_bytes: bytes) -> str:
    signs = "".join(_SIGNS[byte % len(_SIGNS)] for byte in random_bytes)
    return "-".join(textwrap.wrap(signs, _GROUP))


def hash_of(typed: str) -> str:
    return hashed(as_meant(typed))


def is_of_a_link(typed: str) -> bool:
    return len(as_meant(typed)) == LINK_LENGTH


def as_meant(typed: str) -> str:
    """Case, spaces and punctuation do not count, nor does the rest of a pasted link.

    >>> as_meant(" (https://example.org/pair#w1tc-h7ab le0l).")
    'W1TCH7AB1E01'
    """
    plain = unicodedata.normalize("NFKC", typed).rpartition("#")[2].upper()
    code = "".join(filter(str.isalnum, plain)).translate(_LOOKALIKES)
    if len(code) not in (PAIRING_LENGTH, RECOVERY_LENGTH, LINK_LENGTH):
        raise NotACode(
            f"A pairing code has {PAIRING_LENGTH} letters and digits, and a recovery code has "
            f"{RECOVERY_LENGTH}. This has {len(code)}."
        )
    return code

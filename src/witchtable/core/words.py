"""Small helpers for writing sentences."""

import re
import unicodedata
from collections.abc import Iterable

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_SPANS = (("day", 86_400), ("hour", 3_600), ("minute", 60), ("second", 1))

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def number(count: int) -> str:
    return _NUMBERS[count] if 0 <= count < len(_NUMBERS) else str(count)


def counted(count: int, one: str, many: str | None = None) -> str:
    """
    >>> counted(1, "card"), counted(3, "witch", "witches"), counted(0, "card")
    ('one card', 'three witches', 'no cards')
    """
    return f"{number(count)} {one if count == 1 else many or one + 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    """
    >>> listed(["ink", "parchment", "gold"])
    'ink, parchment and gold'
    """
    *rest, final = list(items) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def span(seconds: float) -> str:
    """A length of time in its largest unit, rounded down.

    >>> span(90), span(172_800)
    ('1 minute', '2 days')
    """
    unit, size = next((pair for pair in _SPANS if seconds >= pair[1]), _SPANS[-1])
    count = int(seconds // size)
    return f"{count} {unit}{'' if count == 1 else 's'}"


def sentence(text: str) -> str:
    """The text with a capital first letter, and every other letter as it was."""
    return text[:1].upper() + text[1:]


def folded_name(name: str) -> str:
    """A name without its case, spacing and unprintable characters, for comparing it.

    >>> folded_name("Mary  ANN")
    'maryann'
    """
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(char for char in folded if char.isprintable() and not char.isspace())


def clipped(text: str, most: int = 40) -> str:
    """Someone's input, short enough to quote in a one-line message."""
    return text if len(text) <= most else text[: most - 3] + "..."


def harmless(text: str) -> str:
    r"""Text that cannot steer a terminal: control characters are spelled out.

    >>> print(harmless("\x1b[2JAnn"))
    \x1b[2JAnn
    """
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    return harmless(" ".join(text.splitlines()))


def how_to_install(extra: str) -> str:
    return f'Install Witchtable again as you did before, with ".[{extra}]" in place of the ".".'

"""Plain output, for the commands whose readers may be programs."""

import json
import sys
from pathlib import Path

from witchtable.core.words import one_line


def complain(message: str) -> None:
    sys.stdout.flush()
    print(one_line(message), file=sys.stderr)


def print_json(value: object) -> None:
    """One line of ASCII, which means the same whatever the terminal's encoding."""
    import msgspec

    print(json.dumps(msgspec.to_builtins(value)))


def write_document(text: str, path: Path | None) -> None:
    """To the file, or to standard output; UTF-8 either way."""
    from witchtable.core.files import write_text
    from witchtable.core.words import harmless

    if path:
        write_text(path, text)
    elif sys.stdout.isatty():
        print(harmless(text), end="")
    else:
        sys.stdout.buffer.write(text.encode())

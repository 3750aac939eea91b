"""Telling someone who picked the wrong file what it is, and what to do instead."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from witchtable.core.errors import BadFile
from witchtable.core.words import listed

HEAD = 64_000
"""So many bytes from its start tell a file's kind."""


class Kind(NamedTuple):
    name: str
    use: str = ""
    """What can be done with one."""
    source: str = ""
    """Where to get one."""


RECORD = Kind(
    "a record",
    use='Open it on the home page, with "Open a story from its file" or "Review a game from its '
    'file".',
    source='Use the file that ends in .json, from "The whole story as one file" or "Download the '
    'record".',
)
BACKUP = Kind(
    "a player's backup",
    use='Restore it on the home page, with "Restore from a file".',
    source='Use a file that ends in .json, from "Save everything" or "The whole story as one '
    'file".',
)
SPELL_FILE = Kind(
    "a spell file",
    use='Use it for a new card game: choose "My own" under "Spells", or name it with --spells.',
    source='Use a file that ends in .toml, as "Save as a file" makes.',
)
SERVERS_BACKUP = Kind(
    "a server's backup",
    use="Whoever runs the server can bring it back with the command `witchtable restore`.",
    source="Use a file that `witchtable backup` wrote.",
)
DATABASE = Kind(
    "a database",
    use="If it is Witchtable's, `witchtable serve --database` opens it.",
    source="Name the file in which the games are saved, or a new one.",
)
PLAIN_TEXT = Kind("plain text", source="Write it in a text editor, and save it as UTF-8.")
_NOT_TEXT = Kind("some other program's file")
_OBSIDIAN = Kind(
    "a zipped Obsidian folder",
    use="Unpack it, and open the file in it that ends in .json. "
    "One that is the fiction only has no such file.",
)
_UNPACK = "Unpack it, and use the file that is inside."
_ONLY_TO_READ = f"An export is only for reading. {RECORD.source}"

_BY_FIRST_BYTES = {
    rb"SQLite format 3\0.{52}Wtch": SERVERS_BACKUP,
    rb"SQLite format 3\0": DATABASE,
    rb"PK\x03\x04.{6}\0\0!\0.{16}[^/]+/(Scenes/)?[^/]+\.md": _OBSIDIAN,  # ours are dated 1980
    rb"PK\x03\x04.{26}(\[Content_Types]|_rels/|word/|mimetype)|\xd0\xcf\x11\xe0": Kind(
        "a document"
    ),
    rb"PK(\x03\x04|\x05\x06)": Kind("a zip file", use=_UNPACK),
    rb"\x1f\x8b|7z\xbc\xaf|Rar!": Kind("a compressed file", use=_UNPACK),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|.{4}ftyp(hei|mif1|avif)": Kind("a picture"),
    rb"%PDF-": Kind("a PDF"),
    rb"\{\\rtf": Kind("rich text", use="Save it again as plain text."),
}
_BY_TEXT = {
    r'\{\s*"puzzle_results"|\{.*"kind"\s*:\s*"witchtable backup"': BACKUP,
    r'\{.*"(game|moves)"\s*:': RECORD,
    r"(<\?xml[^>]*>\s*)?<svg": Kind("a picture"),
    r"(?i:<!doctype html|<html)": Kind("a web page", use=_ONLY_TO_READ),
    r"---\s+title:": Kind("a Markdown or Lonelog export", use=_ONLY_TO_READ),
    r"```": Kind("text in a Markdown code fence", use="Delete the two lines that have ```."),
    r"(.*[\n\r])?\[\[tiles]]": SPELL_FILE,
    r".*[\0-\x08]": _NOT_TEXT,
}


def kind_of(data: bytes | str) -> Kind | None:
    """A guess, so it only explains a refusal and never causes one.

    >>> kind_of(b"%PDF-1.7").name, kind_of(b"Dear Nell")
    ('a PDF', None)
    """
    head = data[:HEAD]
    if isinstance(head, bytes):
        for mark, kind in _BY_FIRST_BYTES.items():
            if re.match(mark, head, re.DOTALL):
                return kind
        head = head.decode(json.detect_encoding(head), "replace")
    text = head.lstrip("\ufeff").lstrip()
    return next((kind for mark, kind in _BY_TEXT.items() if re.match(mark, text, re.DOTALL)), None)


def wrong_kind(data: bytes | str, *wanted: Kind) -> str | None:
    """The refusal, if the file is known to be of none of these kinds."""
    if (found := kind_of(data)) is None or found in wanted:
        return None
    if found is _NOT_TEXT and wanted[0] in (SERVERS_BACKUP, DATABASE):  # it may be a damaged one
        return None
    names = listed((kind.name for kind in wanted), "or")
    return f"That is {found.name}, not {names}. {found.use or wanted[0].source}"


@contextmanager
def expecting(data: bytes | str, *wanted: Kind, refusal: type[BadFile] = BadFile) -> Iterator[None]:
    """If reading fails because the file is something else, that is said in place of the fault."""
    try:
        yield
    except BadFile:
        if message := wrong_kind(data, *wanted):
            raise refusal(message) from None
        raise

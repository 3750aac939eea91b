"""The YAML at the head of a Markdown file."""

import json
import re
from collections.abc import Mapping

# Some tools end the front matter at any three dashes, and others take it for part of the page.
_RISKY = re.compile(r"-(?=--)|[<`]|(?<=\])\(")


def front_matter(fields: Mapping[str, object]) -> str:
    """JSON's strings, numbers and lists are YAML's too. Empty values are left out."""
    given = {key: value for key, value in fields.items() if value not in ("", [], None)}
    lines = (f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in given.items())
    return "\n".join(["---", *(_RISKY.sub(_hex, line) for line in lines), "---"])


def _hex(found: re.Match[str]) -> str:
    return f"\\x{ord(found[0]):02x}"

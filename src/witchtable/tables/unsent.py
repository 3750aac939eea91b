"""Putting into one file the paragraphs that a browser could not save, as on a full disk.

Each gets the identity that its save will give it, so the file and the save double nothing.
"""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct

from witchtable.core.errors import WitchtableError
from witchtable.tables.acting import act
from witchtable.tables.keys import Visitor
from witchtable.tables.policy import policy_at
from witchtable.tables.table import Table


class Unsent(Struct, frozen=True):
    code: str
    action: dict[str, Any]
    """Still unread, so that one that is too long, say, does not cost the others."""


def add_unsent(copy: Table[Any], visitor: Visitor, unsent: Iterable[Unsent]) -> int:
    """Changes a table that is never to be saved, and returns how many it had to leave out."""
    if (kind := policy_at(copy).unsent_type) is None:
        return len(list(unsent))
    copy.is_for_a_file, left_out = True, 0
    for each in unsent:
        try:
            act(copy, visitor, msgspec.convert(each.action, kind), frozenset())
        except (WitchtableError, msgspec.ValidationError):
            copy.roll_back()
            left_out += 1
        else:
            copy.mark_saved(copy.id)  # so that a later refusal does not take it back
    return left_out

"""A finished game as text to paste into a forum."""

from witchtable.core.words import one_line
from witchtable.covens.events import RoundBegan
from witchtable.games import GAMES
from witchtable.tables.errors import NotAllowed
from witchtable.tables.snapshot import Snapshot


def forum_text(table: Snapshot) -> str:
    """Fenced, and with nobody's words at the start of a line, so that none become markup."""
    if not table.over:
        raise NotAllowed("A game can be told in full only once it is over.")
    rules = GAMES[table.game]
    lines = [f"{rules.title}, played on Witchtable", ""]
    for told in table.history:
        if isinstance(told.event, RoundBegan):
            lines.append("")
        text = rules.narrate(told.event, "spectator")
        lines += [f"- {one_line(line)}" for line in text.splitlines()]
    return "\n".join(["```text", *lines, "```", ""])

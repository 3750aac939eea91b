"""A player's prose in the terminal, as the page shows it."""

from rich.style import Style
from rich.text import Text

from witchtable.games.shroud.journal.prose import Passage, passages_of
from witchtable.games.shroud.journal.topics import ANOTHER_VERSION
from witchtable.terminal.screen import Screen

_INDENT = 4
# Prose is set in italics, so its emphasis is upright.
_STYLES = {"em": Style(italic=False), "strong": Style(bold=True), "s": Style(strike=True)}


def show_prose(screen: Screen, text: str, other_wordings: tuple[str, ...] = ()) -> None:
    _show(screen, passages_of(text), _INDENT)
    for other in other_wordings:
        screen.say(ANOTHER_VERSION if other.strip() else "Deleted in another copy", "dim")
        _show(screen, passages_of(other), _INDENT)


def _show(screen: Screen, passages: list[Passage], indent: int) -> None:
    for number, passage in enumerate(passages):
        if number:
            screen.say()
        if passage.kind == "quote":
            _show(screen, passage.quoted, indent + _INDENT)
        else:
            screen.write(_text(passage), indent)


def _text(passage: Passage) -> Text:
    if passage.kind == "scene_break":
        return Text("* * *")
    text = Text(passage.code, "bold" if passage.kind == "heading" else "italic")
    opened = []
    for span in passage.spans:
        if span.nesting > 0:
            opened.append((len(text), span.attrs.get("href")))
        elif span.nesting < 0:
            start, address = opened.pop()
            text.stylize(_STYLES.get(span.tag, ""), start)
            if address and address != text.plain[start:]:
                text.append(f" ({address})", "dim")
        else:
            text.append("\n" if span.tag == "br" else span.content)
    return text

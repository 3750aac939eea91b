"""A story in Lonelog 1.7, Roberto Bisceglie's notation for solo play."""

import re
from collections.abc import Iterator

from witchtable.games.shroud.exports.escaping import literal
from witchtable.games.shroud.exports.front_matter import front_matter
from witchtable.games.shroud.exports.manuscript import Manuscript, Play, Prose, distinct
from witchtable.games.shroud.exports.markdown import document
from witchtable.games.shroud.exports.notation import Notation, category, tag
from witchtable.games.shroud.exports.prose_markdown import prose_markdown
from witchtable.games.shroud.journal.moments import Moment
from witchtable.games.shroud.journal.story import SceneMark
from witchtable.games.shroud.rules.engine import SHROUD

# Some tools read notation outside the fences too. A backslash hides it and changes no rendering.
_NOTATION = re.compile(
    r"""@(?<!\S@) | \?(?<!\S\?) | >(?<=[-=]>) | \[\\?\#?[A-Za-z]++:
    | :(?:(?<=(?<!\S)d:)|(?<=(?<!\S)tbl:)|(?<=(?<!\S)gen:))""",
    re.VERBOSE,
)
_SCENE_LINE = re.compile(r"^([ \t]*+(?:T\d+-)?)S(?=\d)", re.MULTILINE)


def as_lonelog(story: Manuscript) -> str:
    return document(_parts(story))


def _parts(story: Manuscript) -> Iterator[str]:
    yield _front_matter(story)
    yield f"# {_text(story.title)}"
    yield "## Session 1"  # a record has no dates, and some tools find scenes only in a session
    notation = Notation(story.names)
    for block in story.blocks:
        match block:
            case SceneMark(number=number, cards=cards, title=title):
                context = _text(title) or ", ".join(card.meaning for card in cards)
                yield f"### S{number}{context and f' *{context}*'}"
            case Prose():
                yield "**Epilogue**" * block.opens_epilogue
                yield from _prose(block)
            case Play(moments):
                yield _fenced("\n\n".join(_moment(moment, notation) for moment in moments))
    yield _fenced("\n".join(_lists(story)))
    for heading, paragraphs in story.notes.items():
        yield f"**Notes: {heading}**"
        yield from (part for each in paragraphs for part in _prose(each))
    if story.closed:
        yield "*The end*"


def _prose(prose: Prose) -> Iterator[str]:
    yield prose.by and f"*Told by {_text(prose.by)}:*"
    yield prose.label and f"*{_text(prose.label)}*"
    yield _not_notation(prose_markdown(prose.text))


def _front_matter(story: Manuscript) -> str:
    """Pandoc reads each value as Markdown, and some tools find tags in it."""
    fields = {"title": _text(story.title)}
    if story.credit:
        fields["ruleset"] = SHROUD.title
        fields["pcs"] = ", ".join(_text(witch.name) for witch in story.witches)
        fields["tools"] = "Witchtable"
        fields["notes"] = SHROUD.credit
    return front_matter(fields)


def _lists(story: Manuscript) -> Iterator[str]:
    """A tag's name is its identity, so namesakes are numbered."""
    for kind, subjects in zip(("N", "L", "Thread"), story.lists.values(), strict=True):
        for name, one in zip(distinct(it.name for it in subjects), subjects, strict=True):
            about = {None: category("about", one.about), True: "Closed", False: "Open"}
            card, bond = f"card:{one.card.name}" if one.card else "", category("bond", one.bond)
            aliases = category("also called", "; ".join(one.aliases))
            yield tag(kind, name, about[one.resolved], card, bond, aliases)


def _moment(moment: Moment, notation: Notation) -> str:
    lines = (line for _, event in moment.events for line in notation.lines(event))
    return "\n".join(lines)


def _fenced(notation: str) -> str:
    return notation and f"```lonelog\n{notation}\n```"


def _text(text: str) -> str:
    return _not_notation(literal(text))


def _not_notation(markdown: str) -> str:
    hidden = _NOTATION.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", markdown)
    return _SCENE_LINE.sub(r"\1&#83;", hidden)

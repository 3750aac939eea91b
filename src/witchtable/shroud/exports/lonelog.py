"""A story in Lonelog 1.6, Roberto Bisceglie's notation for solo play."""

import json
import re
from collections.abc import Iterator

from witchtable.shroud.exports.escaping import contained, flat, literal
from witchtable.shroud.exports.manuscript import Manuscript, Play, Prose
from witchtable.shroud.exports.notation import category, notate, tag
from witchtable.shroud.journal import Moment
from witchtable.shroud.rules import SHROUD
from witchtable.shroud.story import SceneMark

# Some tools read notation outside the fences too. A backslash hides it and changes no rendering.
_NOTATION = re.compile(
    r"^[ \t]*+(?:(?=[@?]|[-=]>)|(?:d|tbl|gen)(?=:))|\[#?[A-Za-z]++(?=:)", re.MULTILINE
)
_SCENE_LINE = re.compile(r"^([ \t]*+(?:T\d+-)?)S(?=\d)", re.MULTILINE)
# Some tools end the front matter at any three dashes, and others render it as Markdown.
_RISKY_IN_YAML = re.compile(r"-(?=--)|[<`]|(?<=\])\(|!(?=\[)")


def as_lonelog(story: Manuscript) -> str:
    return "\n\n".join(filter(None, _parts(story))) + "\n"


def _parts(story: Manuscript) -> Iterator[str]:
    yield _front_matter(story)
    yield f"# {_not_notation(literal(story.title))}"
    several = len(story.witches) > 1
    for block in story.blocks:
        match block:
            case SceneMark(number=number, cards=cards):
                context = ", ".join(card.meaning for card in cards)
                yield f"### S{number}{context and f' *{context}*'}"
            case Prose(text, by):
                yield by and f"*Told by {_not_notation(literal(by))}:*"
                yield _not_notation(contained(text))
            case Play(moments):
                yield _fenced("\n\n".join(_moment(moment, several) for moment in moments))
    yield _fenced("\n".join(_lists(story)))
    if story.closed:
        yield "*The end*"


def _front_matter(story: Manuscript) -> str:
    fields = {"title": story.title}
    if story.credit:
        fields["ruleset"] = SHROUD.title
        fields["pcs"] = ", ".join(tag("PC", witch.name) for witch in story.witches)
        fields["tools"] = "Witchtable"
        fields["notes"] = SHROUD.credit
    # A JSON string is a YAML string.
    lines = (f"{key}: {json.dumps(flat(text), ensure_ascii=False)}" for key, text in fields.items())
    return "\n".join(["---", *(_RISKY_IN_YAML.sub(_hex, line) for line in lines), "---"])


def _hex(found: re.Match[str]) -> str:
    return f"\\x{ord(found[0]):02x}"


def _lists(story: Manuscript) -> Iterator[str]:
    for person in story.characters:
        card = f"card:{person.card.name}" if person.card else ""
        yield tag(
            "N", person.name, category("about", person.about), card, category("bond", person.bond)
        )
    for thread in story.threads:
        yield tag("Thread", thread.text, "Closed" if thread.resolved else "Open")


def _moment(moment: Moment, name_actors: bool) -> str:
    lines = (line for _, event in moment.events for line in notate(event, name_actors=name_actors))
    return "\n".join(lines)


def _fenced(notation: str) -> str:
    return notation and f"```\n{notation}\n```"


def _not_notation(markdown: str) -> str:
    return _SCENE_LINE.sub(r"\1&#83;", _NOTATION.sub(r"\g<0>\\", markdown))

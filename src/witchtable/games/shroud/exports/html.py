"""A story as one page that needs nothing else: its style and its cards are inside it."""

import hashlib
from base64 import b64encode
from collections.abc import Callable, Iterable
from functools import cache
from importlib import resources

import jinja2
from markupsafe import Markup
from msgspec import Struct

from witchtable.core.words import listed
from witchtable.games.shroud.exports.escaping import flat
from witchtable.games.shroud.exports.manuscript import Manuscript, Play, Prose
from witchtable.games.shroud.exports.telling import Telling, tellings
from witchtable.games.shroud.exports.typesetting import typeset
from witchtable.games.shroud.journal.moments import card_of
from witchtable.games.shroud.journal.prose import prose_html
from witchtable.games.shroud.journal.story import SceneMark
from witchtable.games.shroud.rules import events as e
from witchtable.games.shroud.rules.oracle import Drawn
from witchtable.games.shroud.rules.scene import SCENE_CARDS

_PICTURED = ("Characters", "Places")


class Row(Struct):
    """A part of a moment: at most one card, and what is said beside it."""

    card: Drawn | None = None
    told: list[Telling] = []


class Aside(Struct):
    spread: list[e.CardRead]
    rows: list[Row]


def as_html(story: Manuscript, art: Callable[[str], bytes]) -> str:
    codes = {one.card.code for one in story.witches if one.card}
    codes |= {one.card.code for key in _PICTURED for one in story.lists[key] if one.card}
    blocks: list[SceneMark | Prose | Aside] = []
    for block in story.blocks:
        if isinstance(block, Play):
            blocks += (_aside(tellings(moment, block.signed)) for moment in block.moments)
            codes |= {card.card for moment in block.moments for card in moment.cards}
        else:
            blocks.append(block)
    style = resources.files(__package__).joinpath("story.css").read_text("utf-8")
    return _template().render(
        story=story,
        blocks=blocks,
        pictured=_PICTURED,
        seen_at={came: seen for seen, came in story.came_true.items()},
        prose=lambda text: Markup(prose_html(text, typeset)),
        pictures={code: b64encode(art(code)).decode() for code in sorted(codes)},
        style=Markup(style),
        style_hash=b64encode(hashlib.sha256(style.encode()).digest()).decode(),
    )


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(flat=flat, listed=listed)
    environment.tests["scene"] = lambda block: isinstance(block, SceneMark)
    environment.tests["prose"] = lambda block: isinstance(block, Prose)
    return environment.get_template("story.html")


def _aside(told: Iterable[Telling]) -> Aside:
    spread, rows = [], [Row()]
    for each in told:
        if isinstance(each.event, e.CardRead) and each.event.purpose in SCENE_CARDS:
            spread.append(each.event)
            continue
        if each.event and (card := card_of(each.event)):
            if rows[-1].card not in (None, card):
                rows.append(Row())
            rows[-1].card = card
        rows[-1].told.append(each)
    return Aside(spread, [row for row in rows if row.told])

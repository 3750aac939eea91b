"""A story as Markdown, with the cards and rolls as quotations between the paragraphs."""

from collections.abc import Callable, Iterable, Iterator

from witchtable.core.words import listed
from witchtable.games.shroud.exports.escaping import literal
from witchtable.games.shroud.exports.front_matter import front_matter
from witchtable.games.shroud.exports.manuscript import (
    Listing,
    Manuscript,
    Play,
    Portrait,
    Prose,
)
from witchtable.games.shroud.exports.prose_markdown import prose_markdown
from witchtable.games.shroud.exports.telling import Telling, tellings
from witchtable.games.shroud.journal.names import Links
from witchtable.games.shroud.journal.prose import Pass
from witchtable.games.shroud.journal.story import SceneMark
from witchtable.games.shroud.rules.engine import SHROUD


def as_markdown(story: Manuscript) -> str:
    return document(_parts(story))


def document(parts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, parts)) + "\n"


def _parts(story: Manuscript) -> Iterator[str]:
    yield front_matter(facts_of(story))
    yield from head(story)
    for block in story.blocks:
        if isinstance(block, SceneMark):
            yield f"## {literal(block.heading)}"
        else:
            yield "## Epilogue" * (isinstance(block, Prose) and block.opens_epilogue)
            yield from written(block)
    for heading, subjects in story.lists.items():
        yield from section(heading, map(_listing, subjects))
    yield from section("Visions", story.visions)
    yield from notes(story)
    if story.closed:
        yield "*The end*"


def facts_of(story: Manuscript) -> dict[str, object]:
    """Pandoc reads each value as Markdown."""
    facts = {"title": literal(story.title), "scenes": len(story.scenes), "words": story.words}
    if not story.credit:
        return facts
    witches = [literal(witch.name) for witch in story.witches]
    return facts | {"game": SHROUD.title, "witches": witches, "ended": story.closed}


def head(story: Manuscript) -> Iterator[str]:
    yield f"# {literal(story.title)}"
    yield story.credit and f"*{story.credit}*"
    yield from map(_witch, story.witches)


def written(block: Prose | Play, linker: Callable[[Links], Pass] | None = None) -> Iterator[str]:
    if isinstance(block, Play):
        lines = (" ".join(map(_telling, tellings(each, block.signed))) for each in block.moments)
        yield "\n>\n".join(f"> {line}" for line in lines if line)
    else:
        yield block.by and f"*Told by {literal(block.by)}:*"
        yield block.label and f"*{block.label}*"
        yield prose_markdown(block.text, *([linker(block.links)] if linker else []))


def section(heading: str, items: Iterable[str]) -> Iterator[str]:
    if lines := "\n".join(f"- {item}" for item in items):
        yield from (f"## {heading}", lines)


def notes(story: Manuscript, linker: Callable[[Links], Pass] | None = None) -> Iterator[str]:
    for heading, paragraphs in story.notes.items():
        yield f"## Notes: {heading}"
        yield from (part for each in paragraphs for part in written(each, linker))


def _telling(told: Telling) -> str:
    return f"{told.verdict and f'**{told.verdict}** '}{literal(told.text)}"


def _witch(witch: Portrait) -> str:
    facts = " ".join(f"{label}: {literal(value)}." for label, value in witch.facts)
    return f"**{literal(witch.name)}** — {facts}"


def _listing(one: Listing) -> str:
    facts = (
        f"card: {one.card.name}" if one.card else "",
        one.bond and f"a bond with {literal(one.bond)}",
        f"also called {literal(listed(one.aliases))}" if one.aliases else "",
    )
    name, about, aside = literal(one.name), literal(one.about), "; ".join(filter(None, facts))
    lead = {None: f"**{name}**", True: f"Resolved: {name}", False: f"Open: {name}"}[one.resolved]
    return lead + (aside and f" ({aside})") + (about and f" — {about}")

"""A story as a zipped Obsidian folder: a note for each scene, character, place and thread."""

import hashlib
import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from markdown_it.token import Token

from witchtable.games.shroud.exports import markdown
from witchtable.games.shroud.exports.escaping import flat, literal
from witchtable.games.shroud.exports.front_matter import front_matter
from witchtable.games.shroud.exports.manuscript import (
    HEADINGS,
    Listing,
    Manuscript,
    Play,
    Prose,
    numbered,
)
from witchtable.games.shroud.exports.prose_markdown import prose_markdown
from witchtable.games.shroud.journal.folding import composed
from witchtable.games.shroud.journal.names import Links
from witchtable.games.shroud.journal.prose import Pass
from witchtable.games.shroud.journal.spans import without_loose_names, words_of
from witchtable.games.shroud.journal.story import SceneMark
from witchtable.games.shroud.rules.scene import SCENE_CARDS

_LONGEST_NAME = 60  # a file's name has 255 bytes, and a letter may take four
# What some file system refuses, or what Obsidian reads as markup within a link.
_UNFIT = re.compile(r'[\\/:*?"<>|#^\[\]`%$]')
_UNFIT_TO_SHOW = re.compile(r"[\\|\[\]<>`%$]")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", re.IGNORECASE)


class _Chapter(NamedTuple):
    path: str
    heading: str
    scene: SceneMark | None
    blocks: list[Prose | Play]


def as_obsidian(story: Manuscript, record: str, story_id: str | None) -> bytes:
    """With a record, the story can be played on from the folder."""
    folder, packed = _Folder(story, story_id), io.BytesIO()
    files = {f"{path}.md": markdown.document(parts) for path, parts in folder.notes()}
    if record:
        files[f"{folder.name}.json"] = record
    with zipfile.ZipFile(packed, "w") as archive:
        for path, text in files.items():
            entry = zipfile.ZipInfo(f"{folder.root}/{path}")
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, text, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


class _Folder:
    def __init__(self, story: Manuscript, story_id: str | None) -> None:
        self._story, self._subjects, self._uses = story, story.subjects, dict[str, int]()
        self.name = self._path("", story.title)
        # Two stories can have one title, and a folder that was renamed would lose its links.
        self.root = f"{self.name} ({_mark(story_id)})" if story_id else self.name
        self._paths = {at: self._path(it.heading, it.name) for at, it in self._subjects.items()}
        self._chapters = self._divided()
        self._appearances: dict[int, dict[str, None]] = defaultdict(dict)
        """For each subject, links to the notes that have been seen to name it."""

    def notes(self) -> Iterator[tuple[str, list[str]]]:
        """Subjects come last, when all of their appearances are known."""
        for number, chapter in enumerate(self._chapters):
            yield chapter.path, list(self._chapter(number))
        yield self.name, list(self._contents())
        for place, subject in self._subjects.items():
            yield self._paths[place], list(self._subject(place, subject))

    def _divided(self) -> list[_Chapter]:
        chapters, digits = list[_Chapter](), max(len(str(len(self._story.scenes))), 2)

        def begin(name: str, heading: str, scene: SceneMark | None = None) -> None:
            chapters.append(_Chapter(self._path("Scenes", name), heading, scene, []))

        for block in self._story.blocks:
            if isinstance(block, SceneMark):
                begin(f"{block.number:0{digits}} {block.title or 'Scene'}", block.heading, block)
                continue
            if isinstance(block, Prose) and block.opens_epilogue:
                begin("Epilogue", "Epilogue")
            elif not chapters:
                begin(f"{0:0{digits}} The beginning", "The beginning")
            chapters[-1].blocks.append(block)
        return chapters

    def _chapter(self, number: int) -> Iterator[str]:
        path, heading, scene, blocks = self._chapters[number]
        facts: dict[str, object] = {"type": "scene"}
        if scene:
            facts["scene"] = scene.number
            facts.update(zip(SCENE_CARDS, (card.meaning for card in scene.cards), strict=False))
        yield front_matter(facts)
        yield f"# {literal(heading)}"
        own_link = self._link(path, heading)
        for block in blocks:
            yield from markdown.written(block, partial(self._linker, own_link))
        before = self._chapters[max(number - 1, 0) : number]
        after = self._chapters[number + 1 : number + 2]
        contents = self._link(self.name, self._story.title)
        yield " · ".join([*self._links(before), contents, *self._links(after)])

    def _contents(self) -> Iterator[str]:
        story, own_link = self._story, self._link(self.name, self._story.title)
        yield front_matter(markdown.facts_of(story))
        yield from markdown.head(story)
        yield from markdown.section("Scenes", self._links(self._chapters))
        for heading in HEADINGS.values():
            listed = ((at, each) for at, each in self._subjects.items() if each.heading == heading)
            links = (self._link(self._paths[at], each.name) for at, each in listed)
            yield from markdown.section(heading, links)
        yield from markdown.section("Visions", story.visions)
        yield from markdown.notes(story, partial(self._linker, own_link))
        yield "*The end*" * story.closed

    def _subject(self, place: int, subject: Listing) -> Iterator[str]:
        facts = {
            "type": subject.heading.lower().removesuffix("s"),
            "aliases": list(map(_fit, subject.aliases)),
            "card": subject.card and subject.card.name,
            "bond": _fit(subject.bond),
            "resolved": subject.resolved,
        }
        yield front_matter(facts)
        yield f"# {literal(subject.name)}"
        yield prose_markdown(subject.about, self._linker(None))
        yield from markdown.section("Appears in", self._appearances[place])
        yield self._link(self.name, self._story.title)

    def _linker(self, source: str | None, links: Links = ()) -> Pass:
        """A link's words are plain, since Obsidian reads no markup in them."""

        def linked(spans: list[Token]) -> list[Token]:
            done: list[Token] = []
            opened = 0
            for span in without_loose_names(self._story.mentioned.linker(links)(spans)):
                if span.type == "name_open":
                    opened = len(done)
                if span.type != "name_close":
                    done.append(span)
                    continue
                place = done[opened].meta["place"]
                link = self._link(self._paths[place], words_of(done[opened:]))
                done[opened:] = [Token("wikilink", "", 0, content=link)]
                if source:
                    self._appearances[place][source] = None
            return done

        return linked

    def _link(self, path: str, shown: str) -> str:
        """A path starts at the vault's root, where other stories have notes of the same names.

        What is shown keeps its punctuation, but nothing that could end the link or open a tag.
        """
        words = " ".join(_UNFIT_TO_SHOW.sub(" ", flat(shown)).split())
        return f"[[{self.root}/{path}|{words or path.rpartition('/')[2]}]]"

    def _links(self, chapters: Iterable[_Chapter]) -> list[str]:
        return [self._link(chapter.path, chapter.heading) for chapter in chapters]

    def _path(self, folder: str, name: str) -> str:
        """Many file systems take no notice of case."""
        stem = _fit(name)[:_LONGEST_NAME].strip(". ") or "Untitled"
        stem = f"{folder}/{'_' * bool(_WINDOWS_DEVICE.match(stem))}{stem}".lstrip("/")
        return numbered(stem, " ", self._uses)


def _mark(story_id: str) -> str:
    """Other programs' ids may all begin alike."""
    return hashlib.sha256(story_id.encode()).hexdigest()[:6]


def _fit(text: str) -> str:
    return " ".join(_UNFIT.sub(" ", composed(flat(text))).split())

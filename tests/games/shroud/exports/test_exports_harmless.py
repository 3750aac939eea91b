"""Markup in anyone's text, as a renderer that allows raw HTML would read the export."""

import io
import re
import zipfile
from html.parser import HTMLParser

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.support.shroud import TRAITS, unmade
from witchtable.games.shroud.exports import export, export_folder
from witchtable.games.shroud.exports.escaping import flat, literal
from witchtable.games.shroud.exports.prose_markdown import prose_markdown

TRUSTING = MarkdownIt("commonmark", {"html": True}).enable(["table", "strikethrough"])
TRUSTING.validateLink = lambda url: True

HEADINGS = ["h1", *["h2"] * 6]
HOSTILE = [
    "<script>alert(1)</script>",
    "<img src=x onerror=alert(1)>",
    "\\<b> \\\\<b> `<b>",
    "<!-- never closed",
    "<?php",
    "[a](javascript:alert(1)) [b]( JAVASCRIPT:x) [c](<java&#115;cript:x>) <javascript:x>",
    "![a](https://example.com/a.png) \\\\![a](https://example.com/a.png)",
    "`<https://a`![a](https://example.com/a.png)>",
    "```\nnever closed",
    "~~~\nnever closed",
    "- > ```\n  > nested",
    "```\n@ Fake\n```",
    "[Fuel]: javascript:x\n[a\nb]: https://example.com\n\n[Fuel]",
    "## Scene 9\n### S9 *fake*\n> # quoted\n1. # listed",
    "Scene 9\n---\nScene 10\n===\nScene 11\n-",
    '"\n---\ntitle: other\n...',
    "a] [N:Fake|x] -> Win => b d: 12 @ c ? d (note: e)",
    "\x00\x1b[2J\x85\u2028# a\r# b\u202e\uffff",
]
PIECES = [
    *"<>[]()!\\`*_-+=#:|&~\"' \t\n\r\x00\u2028\xa0a1@?.",
    *("```", "~~~", "---", "\n\n", "    ", "> ", "- ", "1. ", "# ", "<b>", "<!--", "](", "]:"),
    *("![", "javascript:x", "https://a.b", "&#35;", "->", "=>", " d:", "[N:", "S2"),
]
texts = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)
seeded = settings(derandomize=True, database=None, deadline=None)


def story_full_of(text):
    """Every field holds the text. An x keeps it from being blank."""
    nell, field = unmade(), f"{text}x"
    nell.create(field, **dict.fromkeys(TRAITS, field))
    nell.throw(3)
    nell.draw("CJ")
    nell.assign((5, 4, 3, 2), "SA")
    nell.do("title", text=field)
    nell.do("write", text=text)
    nell.do("write", text=text)
    nell.scene("C6", "C7", "C8")
    nell.do("ask", question=field)
    nell.draw("D7")
    nell.roll(5, 4, "D10", want=field, fuel=1)
    nell.do("correct", figure="fuel", value=6)
    nell.do("write", text=text)
    nell.do("character", name=field, about=field, bond=True)
    nell.do("thread", text=field)
    nell.do("place", name=field, about=field, aliases=[field])
    nell.do("scene_title", scene=1, text=field)
    nell.do("write", text=f"![[{field}]] {field}", topic="world")
    nell.do("close", closed=True)
    return nell.game


def written(text, form):
    return export(story_full_of(text), form, fiction_only=False, art=str.encode)


def outline(markdown):
    """The headings and fences, once all else is seen to be harmless."""
    assert not re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u202e]", markdown)
    found = {}
    blocks = TRUSTING.parse(markdown, found)
    assert not found.get("references")
    for token in (each for block in blocks for each in (block, *(block.children or ()))):
        assert token.type not in ("html_block", "html_inline", "image")
        if token.type == "link_open":
            assert token.attrs["href"].startswith(("https://", "mailto:"))
    assert TRUSTING.render(markdown).splitlines()[-1] == "<p><em>The end</em></p>"
    headings = [block.tag for block in blocks if block.type == "heading_open"]
    return headings, [block.content for block in blocks if block.type == "fence"]


def signs(fences):
    """The notation of each line, without its words."""
    sign = r"[\[\]|`]|[-=]>|(?<!\S)(?:[@?]|d:|tbl:)|\(\w+:"
    return [[re.findall(sign, line) for line in fence.splitlines()] for fence in fences]


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found = []
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))


def check(text):
    _, front, body = written(text, "markdown").split("---", 2)
    assert list(yaml.safe_load(front)) == ["title", "scenes", "words", "game", "witches", "ended"]
    assert "<" not in front
    assert outline(body) == (HEADINGS, [])

    folder = zipfile.ZipFile(io.BytesIO(export_folder(story_full_of(text), fiction_only=False)))
    for path in folder.namelist():
        assert re.fullmatch(
            r'[^\\/:*?"<>|.][^\\/:*?"<>|]*(/[^\\/:*?"<>|.][^\\/:*?"<>|]*){1,2}', path
        )
        if path.endswith(".md"):
            _, front, body = folder.read(path).decode().split("---", 2)
            assert yaml.safe_load(front)
            assert outline(f"{body}\n*The end*")[1] == []
            assert not re.search(r"(?<!\\)!\[\[", body)

    _, front, body = written(text, "lonelog").split("---", 2)
    fields = yaml.safe_load(front)
    assert list(fields) == ["title", "ruleset", "pcs", "tools", "notes"]
    title = TRUSTING.parseInline(fields["title"])[0].children  # as Pandoc reads it
    assert [(each.type, each.content) for each in title] == [("text", flat(f"{text}x"))]
    assert "<" not in front
    headings, fences = outline(body)
    assert headings == ["h1", "h2", "h3"]
    plain = outline(written("a" if text.strip() else "", "lonelog").split("---", 2)[2])[1]
    assert signs(fences) == signs(plain)

    tags = Tags(written(text, "html")).found
    assert [tag for tag, _ in tags if re.fullmatch(r"h\d", tag)] == HEADINGS
    assert not {"script", "img"} & {tag for tag, _ in tags}
    assert not any(attrs.get("href", "").lower().startswith("javascript:") for _, attrs in tags)


@pytest.mark.parametrize("text", HOSTILE)
def test_markup_is_harmless_in_every_field_and_format(text):
    check(text)


@settings(seeded, max_examples=40)
@given(texts)
def test_any_text_is_harmless_in_every_field_and_format(text):
    check(text)


@settings(seeded, max_examples=300)
@given(texts, texts)
def test_any_prose_stays_inside_itself(first, second):
    assert outline(f"{prose_markdown(first)}\n\n{prose_markdown(second)}\n\n*The end*") == ([], [])


@settings(seeded, max_examples=300)
@given(texts)
def test_a_name_reads_as_it_was_typed(text):
    for margin in ("# ", "> "):
        inline = [token for token in TRUSTING.parse(margin + literal(text)) if token.children]
        read = [(child.type, child.content) for token in inline for child in token.children]
        assert read == ([("text", flat(text))] if flat(text) else [])


@pytest.mark.parametrize(
    "prose",
    [
        'She\'s *late*, **very** late & 1 < 2 <3. "Go!" (sic) ~~no~~ `code` snake_case #1',
        "> Come before the frost.  \n> Bring nothing.\n\n***\n\n-- Wren",
        "[The map](https://example.com/map) and <https://example.com>",
    ],
)
def test_ordinary_prose_is_left_as_it_was_typed(prose):
    assert f"\n\n{prose}\n\n" in written(prose, "markdown")
    assert f"\n\n{prose}\n\n" in written(prose, "lonelog")


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("## The letter ##\nIt came.", "**The letter**\n\nIt came."),
        ("A map:\n```\nX . .\n```", "A map:\n\n    X . ."),
        ("One.\n---\nTwo.", "One.\n\n***\n\nTwo."),
        ("- one\n  - two\n1. [sic]", "\\- one  \n&nbsp;&nbsp;- two  \n1\\. \\[sic\\]"),
        ("<b>bold</b>", "&lt;b>bold&lt;/b>"),
    ],
)
def test_what_is_changed_stays_readable(typed, kept):
    assert prose_markdown(typed) == kept


def test_prose_cannot_pass_for_lonelog():
    log = written("@ Win\nd: 12\n=> Rich [PC:Nell|Fuel+6]\nS9 *fake*", "lonelog")
    lines = (r"\@ Win", r"d\: 12", r"\=\> Rich \[PC\:Nell|Fuel+6\]", "&#83;9 *fake*")
    assert "  \n".join(lines) in log
    assert r"Qui \? Go -\> on" in written("Qui ? Go -> on", "lonelog")

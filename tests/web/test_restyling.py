"""Keeps out a kind of selector that makes every tap slow.

Chromium keeps one list of what a change to any `:has()` may restyle. If a rule styles something
after a `:has()` without naming it, as `> *` does, each change restyles the whole page.
"""

import re
from pathlib import Path

import pytest

import witchtable

_NAMED = re.compile(r"[\w.#\[]")


def split(selector, separators):
    """Only outside brackets."""
    parts, depth = [""], 0
    for letter in selector:
        depth += (letter in "([") - (letter in ")]")
        if not depth and letter in separators:
            parts.append("")
        else:
            parts[-1] += letter
    return [part.strip() for part in parts if part.strip()]


def is_named(compound):
    lists = (re.fullmatch(r"(?:is|where)\((.*)\)", part) for part in split(compound, ":"))
    return bool(_NAMED.match(compound)) or any(
        all(is_named(split(each, " >+~")[-1]) for each in split(found[1], ","))
        for found in lists
        if found
    )


def restyles_everything(selector):
    *before, subject = split(selector, " >+~\n")
    return ":has(" in "".join(before) and not is_named(subject)


@pytest.mark.parametrize(
    ("selector", "is_slow"),
    [
        (".a:has(.b) > *", True),
        (".a:not(:has(.b)) :first-child", True),
        (".a:has(.b) :is(h2, .c > :not(#d))", True),
        (".a:has(.b) > :not(#c):where(.d, [e])", False),
        (".a > :has(.b)", False),
    ],
)
def test_such_selectors_are_told_from_others(selector, is_slow):
    assert restyles_everything(selector) == is_slow


def test_no_stylesheet_has_one():
    sheets = Path(witchtable.__file__).parent.rglob("*.css")
    text = re.sub(r"(?s)/\*.*?\*/", "", "".join(each.read_text("utf-8") for each in sheets))
    selectors = [each for rule in re.findall(r"([^{};]+)\{", text) for each in split(rule, ",")]
    assert selectors
    assert list(filter(restyles_everything, selectors)) == []

"""The files beside this one are the public surface. A release may add to them, but never take."""

from pathlib import Path

import pytest

import witchtable
from tests.support import surface


@pytest.fixture
def check(tmp_path):
    def check(name, lines):
        kept, found = Path(__file__).with_name(name), tmp_path / name
        found.write_text("".join(f"{line}\n" for line in lines), "utf-8")
        advice = f"If that only adds to the surface, document it, and copy {found} to {kept}"
        assert found.read_text("utf-8") == kept.read_text("utf-8"), advice

    return check


def test_the_library(check):
    check("library.txt", surface.library())


def test_the_library_shows_no_other_names():
    assert [name for name in dir(witchtable) if name[0] != "_"] == sorted(witchtable.__all__)


def test_moves_views_events_and_printed_json(check):
    check("values.txt", surface.values())


def test_the_commands(check):
    check("commands.txt", surface.commands())


def test_the_api(check, http):
    check("api.txt", surface.api(http.get("/api/openapi.json").json()))


def test_the_research_adapters():
    from witchtable.lab import openspiel, pettingzoo

    assert (openspiel.__all__, pettingzoo.__all__) == ([], ["env"])
    assert surface.signature(pettingzoo.env) == "(*, towns=4, rituals=2, render_mode=None)"
    game = openspiel.pyspiel.load_game("witchtable_covens")
    assert game.get_parameters() == {"towns": 4, "rituals": 2}
